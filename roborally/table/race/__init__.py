"""A table during a race."""
