"""One round that can be tried again and again: what lessons, puzzles and the review share."""
