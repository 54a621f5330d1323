"""How each robot did in a race that has ended, measured by the course's own goal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from roborally.engine.cards import REGISTERS
from roborally.engine.objectives import counts_flags_in_order, is_carrying, place_of
from roborally.engine.state import Result, Robot, Seat, State
from roborally.engine.variants.capture_the_flag import CaptureTheFlag, FlagPickedUp, Tagged, is_at_home
from roborally.engine.variants.flag_control import FlagClaimed, FlagControl
from roborally.engine.variants.teams import BLOCKER, TeamRelay
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Note, Tone
from roborally.presenter.panels.awards import Award, awards_of
from roborally.presenter.solo.medals import rounds_taken
from roborally.presenter.statistics.routes import Route, routes_of
from roborally.presenter.statistics.scores import figures_of, lone_rounds, lone_seat
from roborally.presenter.text.courses import your_best
from roborally.presenter.text.names import listed, side_of, verdict
from roborally.table.score import finishing_order
from roborally.table.views import RaceView
from roborally.words import _, language, ngettext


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


class Step(NamedTuple):
    """One step of the podium. A team shares one, and so do joint winners."""

    place: int
    seats: tuple[Seat, ...]
    name: str
    outcome: str


class Results:
    """The end of a race: the podium, the places, each robot's figures and route, and the table's score."""

    def __init__(self, context: RaceContext) -> None:
        assert context.state.result
        self.context = context
        self.winners = context.state.result.winners
        self._figures = figures_of(context.race)
        self._awards: dict[str, list[Award]] = {}  # by language

    @property
    def verdict(self) -> str:
        return verdict(self.context)

    @property
    def summary(self) -> str:
        """Beside a par it counts the player's own rounds, since the race can go on after they are home."""
        race = self.context.race
        rounds = rounds_taken(race) if race.challenge else self.context.state.round
        if rounds is None:
            return race.course.name
        summary = ngettext("{course} · {count} round", "{course} · {count} rounds", rounds)
        return summary.format(course=race.course.name, count=rounds)

    @property
    def deed(self) -> str:
        """Who won a team game for their team, and how. It is empty for other races."""
        context, state = self.context, self.context.state
        winners = [state.robots[seat] for seat in self.winners]
        if not winners or side_of(context, winners[0].seat) == context.name(winners[0].seat):
            return ""
        claims = [event.seat for event, _state in context.race.moments if isinstance(event, FlagClaimed)]
        if claims and all(flag.team == winners[0].team for flag in state.flags):
            return _("{name} claimed the last flag").format(name=context.name(claims[-1]))
        if captors := [each.seat for each in winners if _has_captured(context.race, state, each)]:
            return _("{name} captured the flag").format(name=context.name(captors[0]))
        home = [context.name(each.seat) for each in winners if each.finished]
        return _("{name} touched the last flag").format(name=listed(home)) if home else ""

    def podium(self) -> list[Step]:
        """The first three places, from the top. With no winner there is none."""
        steps = []
        for place, rows in groupby(self.rows() if self.winners else [], key=lambda row: row.place):
            seats = tuple(row.seat for row in rows)
            racers = (seat for seat in seats if not self.context.state.robots[seat].marked(BLOCKER))
            sides = list(dict.fromkeys(side_of(self.context, seat) for seat in racers))
            steps.append(Step(place, seats, listed(sides), self._on_the_step(seats)))
        return [step for step in steps if step.place <= 3]

    def _on_the_step(self, seats: Sequence[Seat]) -> str:
        """A team's members, or else a shorter form of the outcome."""
        context, robot = self.context, self.context.state.robots[seats[0]]
        if side_of(context, robot.seat) != context.name(robot.seat):
            return listed([context.name(seat) for seat in seats])
        if robot.finished:
            return _("Home in round {round}").format(round=robot.last_touch[0])
        return _("{count} of {flags} flags").format(count=robot.flags, flags=len(context.race.board.flags))

    @cached_property
    def routes(self) -> list[Route]:
        return routes_of(self.context.race)

    def awards(self) -> list[Award]:
        if language() not in self._awards:
            self._awards[language()] = awards_of(self.context.race)
        return self._awards[language()]

    def figures_in_words(self, seat: Seat) -> str:
        return " · ".join(f"{each.title}\xa0{each.values[seat]}" for each in self.columns()[:-1])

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
            Column(_("Wrecked"), _("Times that it was destroyed."), [each.wrecks for each in figures]),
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


def _has_captured(race: RaceView, state: State, robot: Robot) -> bool:
    is_home = is_carrying(state, robot) and is_at_home(race.board, state, robot)
    return is_home and state.phase == REGISTERS


def _outcome(race: RaceView, state: State, robot: Robot) -> str:
    if robot.finished:
        sentence = _("Home in round {round}, phase {phase}")
    elif robot.retired:
        sentence = _("Retired")
    elif robot.lives == 0:
        sentence = _("Out of lives")
    elif _has_captured(race, state, robot):
        sentence = _("Captured the flag")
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


def best_note(race: RaceView, earlier: int | None) -> Note | None:
    """`earlier` is the fewest rounds that this course has taken the player before."""
    own, seat = lone_rounds(race), lone_seat(race)
    if own and (not earlier or own < earlier):
        sentence = ngettext("A new best: {count} round", "A new best: {count} rounds", own)
        return Note(sentence.format(count=own), Tone.GOOD)
    if not own and seat is not None and race.moments[-1].state.robots[seat].finished:
        if race.is_deal_known:
            return Note(_("Same deal again, so this is no best."))
        return Note(_("A bot helped, so this is no best."))
    return Note(your_best(earlier)) if earlier else None
