"""The means of drawing and of input, which know nothing of the game."""
