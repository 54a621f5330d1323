"""Lays out what a guest's presenter says as the blocks that the page draws."""
