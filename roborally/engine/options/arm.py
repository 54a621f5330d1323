"""The Mechanical Arm, with which a robot touches one square next to it as well as its own."""

from collections.abc import Sequence
from functools import lru_cache

from roborally.engine.amendments import Option, Service
from roborally.engine.board import Board
from roborally.engine.cleanup import service_at
from roborally.engine.deciding import by_order, decide
from roborally.engine.events import Repaired
from roborally.engine.flags import wanted_flags
from roborally.engine.game import Finding, Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.holding import draw_option
from roborally.engine.option_events import Marked, OptionDrawn, OptionUsed, Unmarked
from roborally.engine.questions import AskOption, Pick
from roborally.engine.reasons import WithinReach
from roborally.engine.state import Mark, Robot


class MechanicalArm(Option):
    """Touches one flag or site on the eight squares around the robot, unless walls are between.

    If its player picks another square than the best, a mark holds that square's place in `reach`.
    """

    name = "mechanical_arm"
    orders = ("best", "ask")

    def reach(self, game: Game, robot: Robot) -> Sequence[Square]:
        return _around(game.board, robot.square)

    def before_touching(self, game: Game, robot: Robot) -> Rule:
        if robot.marked(self.name):
            yield Unmarked(robot.seat, self.name)
        squares = self._worth_touching(game, robot)
        if (square := (yield from self._choose(game, robot, squares))) and square != squares[0]:
            yield Marked(robot.seat, Mark(self.name, number=self.reach(game, robot).index(square)))

    def touches(self, game: Game, robot: Robot) -> Sequence[Square]:
        if mark := robot.marked(self.name):
            return [self.reach(game, robot)[mark.number]]
        return self._worth_touching(game, robot)[:1]

    def extra_service(self, game: Game, robot: Robot) -> Rule:
        """Sites that would do the same for the robot are one choice."""
        sites, offers = game.sites(), dict[Service, Square]()
        for each in self.reach(game, robot):
            if each in sites:
                offers.setdefault(gain_at(game, robot, each), each)
        offers.pop(Service(repairs=0, options=0), None)
        squares = [offers[each] for each in sorted(offers, key=lambda each: -each.options)]
        if square := (yield from self._choose(game, robot, squares)):
            gain = gain_at(game, robot, square)
            yield OptionUsed(robot.seat, self.name)
            if gain.repairs:
                yield game.because(Repaired(robot.seat, gain.repairs), WithinReach())
            for _ in range(gain.options):
                yield from game.explaining(draw_option(game, robot.seat), OptionDrawn, WithinReach())

    def _worth_touching(self, game: Game, robot: Robot) -> list[Square]:
        """The best first. A robot that stands on a site has its archive there, and needs no other."""
        reach, wanted, sites = self.reach(game, robot), wanted_flags(game, robot), game.sites()
        archives = [] if robot.square in sites else [each for each in reach if each in sites]
        return list(dict.fromkeys([*(each for each in reach if each in wanted), *archives]))

    def _choose(self, game: Game, robot: Robot, squares: Sequence[Square]) -> Finding[Square | None]:
        if not (picks := tuple(Pick(self.name, square=each) for each in squares)):
            return None
        question = AskOption(robot.seat, self.name, picks, picks[:1], fewest=1)
        picked = yield from decide(game, [by_order(game, question)])
        return picked[robot.seat][0].square if picked else None


def gain_at(game: Game, robot: Robot, site: Square) -> Service:
    """As much of that site's service as the robot's damage and the deck of Options allow."""
    service = service_at(game, site)
    return Service(min(service.repairs, robot.damage), min(service.options, len(game.state.option_deck)))


@lru_cache(maxsize=1024)
def _around(board: Board, here: Square) -> Sequence[Square]:
    """Clockwise from the north. A corner takes either of its two routes."""
    is_walled, squares = board.has_wall, []
    for side in Direction:
        right = side.turned(1)
        if not is_walled(here, side):
            squares.append(here.step(side))
        routes = ((side, right), (right, side))
        if any(not (is_walled(here, first) or is_walled(here.step(first), then)) for first, then in routes):
            squares.append(here.step(side).step(right))
    return squares
