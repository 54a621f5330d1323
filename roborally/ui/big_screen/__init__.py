"""A window with no person, laid out to be read from a sofa."""
