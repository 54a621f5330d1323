"""The record of a game: its entries, its files, and catching up with it."""
