"""One step of a game: seal, open, apply and check."""
