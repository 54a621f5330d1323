"""The words on the big screen that never change."""

from functools import cache

from roborally.words import _, language


class BigScreenWords:
    """All of them, in the language that was spoken when this was made."""

    def __init__(self) -> None:
        self.just_joined = _("Just joined")
        self.free_seat = _("Free seat")
        self.course = _("Course")
        self.add_bot = _("Add bot")
        self.start = _("Start")
        self.flags = _("Flags")
        self.score = _("Score")


def big_screen_words() -> BigScreenWords:
    return _words_in(language())


@cache
def _words_in(_language: str) -> BigScreenWords:
    return BigScreenWords()
