"""What the lobby says, and what the people at one screen may do in it."""
