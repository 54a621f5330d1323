"""What a board looks like, as the names of its art."""
