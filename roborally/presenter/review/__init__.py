"""The coach's review of a finished race, in words, and a round of it that is tried again."""
