"""The tutorial and the rules page."""
