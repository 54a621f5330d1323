"""Every sentence that a player reads passes through here, whole and with named placeholders.

A program has a default language, which is English until the window chooses another. Code that works for one
of several screens does so inside `speaking`, with that screen's language.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import TypeVar

Words = TypeVar("Words")

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "nb": "Norsk bokmål"}

_default = ENGLISH
_of_screen: ContextVar[str | None] = ContextVar("language", default=None)


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def language() -> str:
    return _of_screen.get() or _default


def speak(code: str) -> None:
    """Sets the default language."""
    global _default
    _default = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Another language for the length of a block. Other threads and tasks keep their own."""
    token = _of_screen.set(code)
    try:
        yield
    finally:
        _of_screen.reset(token)


def per_language(make: Callable[[], Words]) -> Callable[[], Words]:
    """Gives what `make` returns for the language that is being spoken, and makes that only once."""
    made_in = cache(lambda _language: make())
    return lambda: made_in(language())


def best_language(wanted: list[str]) -> str:
    """The first that the game speaks. Whoever reads any Norwegian reads bokmål."""
    codes = ("nb" if each in ("no", "nn") else each for each in wanted)
    return next((each for each in codes if each in LANGUAGES), ENGLISH)


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    import polib  # English needs none of it

    source = files("roborally.assets").joinpath("translations", f"{code}.po").read_text("utf-8")
    return GNUTranslations(BytesIO(polib.pofile(source).to_binary()))
