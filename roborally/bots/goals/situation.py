"""What the goals need to know about the race, all of it from one seat's view."""

from collections.abc import Iterable
from functools import cache, cached_property

from roborally.bots.goals.goal import Squares
from roborally.bots.move_table import MOTION_OF, SAMPLES, STILL, Pose, move_table_of
from roborally.bots.walking import walk
from roborally.engine.amendments import Service
from roborally.engine.cards import KIND_OF, REGISTERS, Kind
from roborally.engine.cleanup import service_at
from roborally.engine.game import Game
from roborally.engine.geometry import Square
from roborally.engine.state import Robot
from roborally.engine.view import View

USUAL_MOTIONS = [MOTION_OF[card] for card in SAMPLES if KIND_OF[card] in (Kind.LEFT, Kind.RIGHT, Kind.MOVE_1)]


class Situation:
    """The race as one seat sees it: teams, distances, sites and where the others are likely to go."""

    def __init__(self, view: View, register: int = 0) -> None:
        self.game = Game(view.board, view.settings, view.state)
        self.board, self.state, self.move_table = view.board, view.state, move_table_of(view.board)
        self.register = register  # the next to run
        self.likely_path = cache(self._likely_path)

    @cached_property
    def sites(self) -> dict[Square, Service]:
        return {each: service_at(self.game, each) for each in sorted(filter(None, self.game.sites()))}

    def team(self, robot: Robot) -> list[Robot]:
        """Those still in the game, itself among them."""
        return [each for each in self.state.robots if each.racing and each.sides_with(robot)]

    def enemies(self, robot: Robot) -> list[Robot]:
        return [each for each in self.state.robots if each.racing and not each.sides_with(robot)]

    def next_flag(self, robot: Robot) -> Squares:
        """Empty for a robot that earns none."""
        earns = all(rule.earns_flags(robot) for rule in self.game.rules)
        flags = self.game.flag_squares()[robot.flags : robot.flags + earns]
        return tuple(square or self.board.flags[robot.flags] for square in flags)

    def steps(self, robot: Robot, *goals: Square) -> int:
        return self.move_table.distances(goals).get(square_of(robot), self.board.width * self.board.height)

    def nearest(self, robots: Iterable[Robot], *goals: Square) -> Robot:
        return min(robots, key=lambda robot: self.steps(robot, *goals))

    def _likely_path(self, robot: Robot, toward: Squares = ()) -> list[Pose]:
        """A guess at where it will be as each register begins, and at the end. It stops short at a fall."""
        toward = toward or self.next_flag(robot)
        poses = [Pose(robot.square, robot.facing)] * (self.register + 1)
        for at in range(self.register, REGISTERS):
            free = USUAL_MOTIONS if toward and robot.running else [STILL]
            motions = [MOTION_OF[card]] if (card := robot.registers[at]) else free
            outcomes = (self.move_table.after_phase(poses[-1], motion, at + 1, False) for motion in motions)
            if not (ends := [each.pose for each in outcomes if each]):
                break
            poses.append(
                min(ends, key=lambda pose: walk(self.move_table, pose, toward)) if toward else ends[0]
            )
        return poses


def square_of(robot: Robot) -> Square:
    """A wreck will come back at its archive."""
    return robot.square if robot.on_board else robot.archive
