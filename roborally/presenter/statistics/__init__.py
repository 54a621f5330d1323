"""What the events of a race add up to, as plain data with no words."""
