"""The headings of the results, and a result in a list of races."""

from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.text.names import listed
from roborally.presenter.text.teams import team_name
from roborally.table.views import SavedGame
from roborally.words import _, ngettext


def routes() -> str:
    return _("Routes")


def awards() -> str:
    return _("Awards")


def no_awards() -> str:
    return _("Nobody stood out this time.")


def races_scored(races: int) -> str:
    return ngettext("After {count} race", "After {count} races", races).format(count=races)


def who_won(saved: SavedGame) -> str:
    if not saved.winners:
        return _("nobody won")
    team = saved.winning_team
    is_a_team = team is not None and 0 <= team < MAX_ROBOTS // 2  # a record may hold any number
    return _("{name} won").format(name=team_name(team or 0) if is_a_team else listed(saved.winners))
