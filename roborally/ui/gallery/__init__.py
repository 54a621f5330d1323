"""Choosing a course, for the lobby or the editor: from all that there are, or made to order."""
