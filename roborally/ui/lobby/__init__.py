"""The lobby, and the list of courses."""
