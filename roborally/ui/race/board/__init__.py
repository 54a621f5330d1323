"""What stands and happens on the board in a race."""
