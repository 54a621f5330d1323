"""Stored games: listing them, playing them again and printing them."""
