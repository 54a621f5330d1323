"""One round from a set position, which can be tried again and again: what lessons and puzzles share."""
