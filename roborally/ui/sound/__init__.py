"""Sound effects, which the game synthesises itself."""
