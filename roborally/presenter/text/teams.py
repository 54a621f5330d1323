"""The teams' names."""

from roborally.words import _


def team_name(number: int) -> str:
    """Teams are numbered from 0, as in `SeatView.team`."""
    return (_("Team Circle"), _("Team Triangle"), _("Team Diamond"), _("Team Star"))[number]
