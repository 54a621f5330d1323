"""The page of the cups and the daily race."""
