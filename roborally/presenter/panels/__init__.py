"""What each panel of a race says, and what can be done there."""
