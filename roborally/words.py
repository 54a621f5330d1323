"""Every sentence that a player reads passes through here, whole and with named placeholders.

It is English until the window chooses another language, so the command line stays English.
"""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "nb": "Norsk bokmål"}

_language = ENGLISH


def _(message: str) -> str:
    return _catalogue(_language).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_language).ngettext(singular, plural, count)


def language() -> str:
    return _language


def speak(code: str) -> None:
    global _language
    _language = code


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
