"""The screen of the coach's review."""
