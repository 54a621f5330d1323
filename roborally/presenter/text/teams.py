"""The names of the teams."""

from roborally.words import _


def team_name(number: int) -> str:
    """Teams are numbered from 0."""
    return (_("Team Circle"), _("Team Triangle"), _("Team Diamond"), _("Team Star"))[number]
