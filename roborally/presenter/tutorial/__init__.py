"""The lessons, and the table that they are played at."""
