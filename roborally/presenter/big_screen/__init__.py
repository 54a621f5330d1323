"""What a screen with no person says to a whole room."""
