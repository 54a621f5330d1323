"""The words on the big screen that never change."""

from roborally.words import _, per_language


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


big_screen_words = per_language(BigScreenWords)
