"""The screens before and after a race."""
