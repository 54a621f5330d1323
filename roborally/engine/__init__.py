"""The rules. No I/O, clock, float or set order, so that every computer gets the same result."""
