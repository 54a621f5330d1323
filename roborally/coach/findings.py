"""What a review finds, as plain data. All costs are in rounds lost, so a gain is negative."""

from typing import Literal, NamedTuple

from roborally.coach.detours import Detour
from roborally.coach.traces import Trace
from roborally.engine.amendments import COURSE_RULES
from roborally.engine.board import Board
from roborally.engine.cards import Card
from roborally.engine.state import Seat
from roborally.engine.variants.teams import TeamRace

AS_GOOD = 0.05  # a smaller loss shows as none
MARGIN = 0.2  # the coach's own error, within which it calls nothing a mistake
BLUNDER = 0.6

Chooser = Literal["person", "timer", "bot", "nobody"]  # with nobody, the rules drew the cards
Verdict = Literal["best", "fine", "mistake", "blunder", "excused", "no_choice"]


def can_judge(board: Board) -> bool:
    """Whether each robot races to the flags itself, whether or not it is on a team."""
    goals = {name for name in board.rules if COURSE_RULES[name].decides_winner}
    return bool(board.flags) and goals <= {TeamRace.name}


class Outlook(NamedTuple):
    """What a robot's next hand can be expected to do for it."""

    takes_flag: float  # the chance
    steps_left: float  # on foot to that flag, or 0 where it is taken


class Line(NamedTuple):
    """One way for a round to go."""

    trace: Trace
    to_go: float  # rounds, from where it ends
    announces: bool = False  # a power down for the next round
    steps_left: int | None = None  # on foot to its next flag, if it is on the board and there is a way
    outlook: Outlook | None = None  # only where it tells a plan from a better program

    @property
    def program(self) -> tuple[Card, ...]:
        """Empty if the robot is powered down, or off the board."""
        start = self.trace.start
        return tuple(filter(None, start.registers)) if start.running else ()


class Costs(NamedTuple):
    luck: float = 0
    choice: float = 0
    rivals: float = 0


class RobotRound(NamedTuple):
    """One robot's round. `before` plus the three costs, less `after`, is one round."""

    round: int
    seat: Seat
    before: float  # rounds to go, before the deal
    after: float
    costs: Costs
    planned: Line
    real: Line
    best: Line
    detour: Detour | None
    # The parts of `choice` that are not the cards'
    announcing: float  # a power down, or not doing so
    cleaning_up: float  # the re-entry, or staying down or not
    wakes: bool  # it runs in the next round
    is_doomed: bool  # every program is a wreck
    chooser: Chooser = "person"

    @property
    def had_cards(self) -> bool:
        """Whether it had a register to fill."""
        start = self.planned.trace.start
        return start.running and len(start.locked) < len(start.registers)

    @property
    def by_cards(self) -> float:
        """The part of `choice` that is the program's."""
        return self.costs.choice - self.announcing - self.cleaning_up

    @property
    def has_better_plan(self) -> bool:
        return max(self.by_cards, self.announcing) >= AS_GOOD or self.throws_race_away

    @property
    def throws_race_away(self) -> bool:
        """Whether its plan costs its last life, and another would not."""
        return self.planned.trace.end.lives == 0 != self.best.trace.end.lives

    @property
    def verdict(self) -> Verdict:
        """On the choices alone."""
        lost = self.costs.choice
        if lost >= MARGIN or self.throws_race_away:
            if self.chooser != "person":
                return "excused"
            return "blunder" if lost >= BLUNDER or self.throws_race_away else "mistake"
        if lost >= AS_GOOD:
            return "fine"
        return "best" if self.had_cards else "no_choice"

    @property
    def is_mistake(self) -> bool:
        return self.verdict in ("mistake", "blunder")


class RobotReview(NamedTuple):
    """The rounds of one robot, until it got home or was out."""

    seat: Seat
    rounds: tuple[RobotRound, ...]

    @property
    def totals(self) -> Costs:
        return Costs(*map(sum, zip(*(each.costs for each in self.rounds), strict=True)))
