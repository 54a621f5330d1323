"""How far a screen has got in showing a race."""
