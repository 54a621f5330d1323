"""A table before a race: who sits at it, and how it is set up."""
