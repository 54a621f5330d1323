"""All that a screen says and asks, with no drawing."""
