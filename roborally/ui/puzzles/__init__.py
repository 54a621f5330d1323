"""The puzzles: their list, their tile on the solo page, and the screen on which one is solved."""
