"""The page from which guests play in a browser. `host.PageHost` is the way in."""
