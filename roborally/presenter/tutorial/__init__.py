"""The lessons, and what the tutorial says about them."""
