"""Who may come to a table: the guest list, and those who knock."""
