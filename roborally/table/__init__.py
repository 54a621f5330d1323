"""The engine as a lockstep game: people and bots as sources of answers, the lobby, and records on disk."""
