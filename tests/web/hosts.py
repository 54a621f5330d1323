"""Stands in for a `PageHost`, for a guest who is driven with no server. It reviews no race."""

from types import SimpleNamespace

NO_REVIEWS = SimpleNamespace(request=lambda race: None, is_under_way=lambda race: False, of=lambda race: None)
HOST = SimpleNamespace(url="http://127.0.0.1:8420/", reviews=NO_REVIEWS)
