"""What the screens of the window share."""
