"""Finding tables, and being found."""
