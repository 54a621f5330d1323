"""The headings of the results."""

from roborally.words import _, ngettext


def routes() -> str:
    return _("Routes")


def awards() -> str:
    return _("Awards")


def no_awards() -> str:
    return _("Nobody stood out this time.")


def races_scored(races: int) -> str:
    return ngettext("After {count} race", "After {count} races", races).format(count=races)
