"""What the screens of lessons and puzzles share."""
