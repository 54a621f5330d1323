"""What a review finds, as plain data. All costs are in rounds lost, so a gain is negative."""

from typing import Literal, NamedTuple

from roborally.coach.detours import Detour
from roborally.coach.traces import Trace
from roborally.engine.amendments import COURSE_RULES
from roborally.engine.board import Board
from roborally.engine.cards import Card
from roborally.engine.state import Seat
from roborally.engine.variants.teams import TeamRace

AS_GOOD = 0.05  # shows as no loss at all
MARGIN = 0.2  # the coach's own error, within which it calls nothing a mistake
BLUNDER = 0.6

Chooser = Literal["person", "timer", "bot"]
Verdict = Literal["best", "fine", "mistake", "blunder", "excused", "no_choice"]


def can_judge(board: Board) -> bool:
    """Whether each robot races to the flags itself, whether or not it is on a team."""
    goals = {name for name in board.rules if COURSE_RULES[name].decides_winner}
    return bool(board.flags) and goals <= {TeamRace.name}


class Line(NamedTuple):
    """One way for a round to go."""

    trace: Trace
    to_go: float  # rounds, from where it ends
    announces: bool = False  # a power down for the next round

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
    chooser: Chooser = "person"

    @property
    def throws_race_away(self) -> bool:
        """Its plan costs its last life, and another would not."""
        return self.planned.trace.end.lives == 0 != self.best.trace.end.lives

    @property
    def verdict(self) -> Verdict:
        """On the choices alone."""
        lost = self.costs.choice
        if lost >= MARGIN or self.throws_race_away:
            if self.chooser != "person":
                return "excused"
            return "blunder" if lost >= BLUNDER or self.throws_race_away else "mistake"
        start = self.planned.trace.start
        if lost >= AS_GOOD:
            return "fine"
        return "best" if start.running and len(start.locked) < len(start.registers) else "no_choice"


class RobotReview(NamedTuple):
    """The rounds of one robot, until it got home or was out."""

    seat: Seat
    rounds: tuple[RobotRound, ...]

    @property
    def totals(self) -> Costs:
        return Costs(*map(sum, zip(*(each.costs for each in self.rounds), strict=True)))
