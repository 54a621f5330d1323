"""Pieces of the game that several screens draw."""
