"""The three medals: what each asks for, and which one a race has earned."""

from collections.abc import Iterable
from typing import Literal

from roborally.courses.course import Course
from roborally.presenter.statistics.scores import lone_seat, result_of
from roborally.presenter.text.courses import kind_of
from roborally.table.views import RaceView
from roborally.words import _, ngettext

Medal = Literal["bronze", "silver", "gold"]
MEDALS: tuple[Medal, ...] = ("bronze", "silver", "gold")


def worth(medal: Medal | None) -> int:
    return MEDALS.index(medal) + 1 if medal else 0


def best_of(medals: Iterable[Medal | None]) -> Medal | None:
    return max(medals, key=worth, default=None)


def medal_name(medal: Medal | None) -> str:
    names = {"bronze": _("Bronze medal"), "silver": _("Silver medal"), "gold": _("Gold medal")}
    return names[medal] if medal else _("No medal")


def goals(course: Course, par: int) -> dict[Medal, str]:
    """In a team game the race ends with the win, so nobody else can get home."""
    return {
        "bronze": _("Last to the end") if kind_of(course) == "teams" else _("Get home"),
        "silver": _("Win"),
        "gold": ngettext("Win in {count} round", "Win in {count} rounds", par).format(count=par),
    }


def rounds_taken(race: RaceView) -> int | None:
    """By the lone player, to get home or to see a team game decided. None if they did not."""
    if (seat := lone_seat(race)) is None or not (result := result_of(race)):
        return None
    state = race.moments[-1].state
    robot = state.robots[seat]
    if robot.finished:
        return robot.last_touch[0]
    is_in_at_the_end = robot.racing or seat in result.winners  # a team wins with those who are out, too
    return state.round if robot.team is not None and is_in_at_the_end and not state.last_round else None


def medal_earned(race: RaceView) -> Medal | None:
    rounds, result = rounds_taken(race), result_of(race)
    if not (race.challenge and rounds and result) or race.was_helped:
        return None
    if lone_seat(race) not in result.winners:
        return "bronze"
    return "gold" if rounds <= race.challenge.par else "silver"
