"""The sentences, by subject."""
