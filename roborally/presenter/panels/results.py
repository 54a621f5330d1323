"""How each robot did in a race that has ended, measured by the course's own goal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from roborally.engine.objectives import counts_flags_in_order, is_carrying, place_of
from roborally.engine.state import Result, Robot, Seat, State
from roborally.engine.variants.capture_the_flag import CaptureTheFlag, FlagPickedUp, Tagged
from roborally.engine.variants.flag_control import FlagClaimed, FlagControl
from roborally.engine.variants.teams import BLOCKER, TeamRelay
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Tone
from roborally.presenter.scores import figures_of
from roborally.presenter.text.courses import your_best
from roborally.presenter.text.names import verdict
from roborally.table.score import finishing_order
from roborally.table.views import RaceView
from roborally.words import _, ngettext


class Column(NamedTuple):
    title: str
    meaning: str
    values: Sequence[object]  # in seat order
    tone: Tone = Tone.PLAIN


class ResultRow(NamedTuple):
    seat: Seat
    place: int
    outcome: str
    has_won: bool
    remark: str = ""


class Results:
    """The end of a race: who won, the places, a few figures for each robot, and the table's score."""

    def __init__(self, context: RaceContext) -> None:
        assert context.state.result
        self.context = context
        self.winners = context.state.result.winners
        self._figures = figures_of(context.race)

    @property
    def verdict(self) -> str:
        return verdict(self.context)

    @property
    def summary(self) -> str:
        rounds = self.context.state.round
        summary = ngettext("{course} · {count} round", "{course} · {count} rounds", rounds)
        return summary.format(course=self.context.race.course.name, count=rounds)

    def rows(self) -> list[ResultRow]:
        """The winner first."""
        race, state = self.context.race, self.context.state
        order = finishing_order(state)
        reordered = replace(state, result=Result(order, self.winners))
        rows = (
            ResultRow(
                seat,
                place_of(reordered, seat),
                _outcome(race, state, state.robots[seat]),
                seat in self.winners,
                _("Mostly driven by a bot") if race.seats[seat].left_to_bot else "",
            )
            for seat in order
        )
        return sorted(rows, key=lambda row: row.place)

    def columns(self) -> list[Column]:
        """The table's score comes last."""
        race, figures, races = self.context.race, self._figures, self.context.race.races_scored
        score = ngettext(
            "The table’s score, after {count} race: a point for each robot beaten, and one for a win.",
            "The table’s score, after {count} races: a point for each robot beaten, and one for a win.",
            races,
        )
        points = ["–" if each.points is None else each.points for each in race.seats]
        return [
            *_goal_columns(race, self.context.state),
            Column(_("Driven"), _("Squares driven by its own cards."), [each.driven for each in figures]),
            Column(_("Pushes"), _("Squares that it pushed other robots."), [each.pushes for each in figures]),
            Column(_("Hits"), _("Times that its laser hit a robot."), [each.hits for each in figures]),
            Column(_("Wrecks"), _("Times that it was destroyed."), [each.wrecks for each in figures]),
            Column(_("Score"), score.format(count=races), points, Tone.NOTICE),
        ]


def _goal_columns(race: RaceView, state: State) -> Iterator[Column]:
    def tally(seats: Iterator[Seat]) -> list[int]:
        counts = Counter(seats)
        return [counts[robot.seat] for robot in state.robots]

    happened, flags = [moment.event for moment in race.moments], len(race.board.flags)
    if CaptureTheFlag.name in race.board.rules:
        grabs = tally(each.seat for each in happened if isinstance(each, FlagPickedUp))
        yield Column(_("Grabs"), _("Times that it picked up the enemy flag."), grabs)
        tags = tally(each.by for each in happened if isinstance(each, Tagged))
        yield Column(_("Tags"), _("Enemies that it tagged."), tags)
    elif FlagControl.name in race.board.rules:
        claims = tally(each.seat for each in happened if isinstance(each, FlagClaimed))
        yield Column(_("Claims"), _("Times that it claimed a flag."), claims)
    elif flags:
        touched = ["–" if each.marked(BLOCKER) else f"{each.flags}/{flags}" for each in state.robots]
        yield Column(_("Flags"), _("Flags touched."), touched)
    elif race.settings.lives:
        yield Column(_("Lives"), _("Lives that it had left."), [each.lives for each in state.robots])


def _outcome(race: RaceView, state: State, robot: Robot) -> str:
    if robot.finished:
        sentence = _("Home in round {round}, phase {phase}")
    elif robot.retired:
        sentence = _("Retired")
    elif robot.lives == 0:
        sentence = _("Out of lives")
    elif is_carrying(state, robot):
        sentence = _("Has the flag")
    elif robot.marked(BLOCKER) or not counts_flags_in_order(race.board):
        sentence = _("Still in the game")
    elif robot.flags and TeamRelay.name in race.board.rules:
        sentence = _("The team reached flag {flag}")
    elif robot.flags:
        sentence = _("Touched flag {flag} in round {round}")
    else:
        sentence = _("Touched no flag")
    return sentence.format(round=robot.last_touch[0], phase=robot.last_touch[1], flag=robot.flags)


def best_note(earlier: int | None, own: int | None) -> str | None:
    """From the fewest rounds that this course has taken the player before, and those that it took now."""
    if own and (not earlier or own < earlier):
        return ngettext("A new best: {count} round", "A new best: {count} rounds", own).format(count=own)
    return your_best(earlier) if earlier else None
