"""Puzzles: one position and one hand with one solution, and the search that finds them."""
