"""Draws each kind of prompt, and turns gestures into answers."""
