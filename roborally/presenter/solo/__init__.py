"""What a lone player comes back for: the cups and the daily race, with their medals."""
