"""Options that change how a robot moves."""

from msgspec.structs import replace

from roborally.engine.amendments import Effect, Hit, Motion, Option
from roborally.engine.cards import Kind
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction
from roborally.engine.option_events import Marked, OptionUsed, Unmarked
from roborally.engine.questions import AskProgram, Program
from roborally.engine.state import Mark, Robot


class _Gearing(Option):
    """An Option with which one kind of card may go another distance."""

    orders = ("never", "always", "ask")
    kind: Kind
    squares: int

    def alternative(self, kind: Kind) -> Motion | None:
        return replace(Motion.of(kind), squares=self.squares) if kind is self.kind else None


class Brakes(_Gearing):
    name = "brakes"
    kind, squares = Kind.MOVE_1, 0


class FourthGear(_Gearing):
    name = "fourth_gear"
    kind, squares = Kind.MOVE_3, 4


class ReverseGear(_Gearing):
    name = "reverse_gear"
    kind, squares = Kind.BACK_UP, 2


class _Pairing(Option):
    """An Option with which a turn card may share a register with a move card."""

    def offer(self, game: Game, robot: Robot, question: AskProgram) -> AskProgram:
        return replace(question, pairings=(*question.pairings, self.name))


class CrabLegs(_Pairing):
    """A Move 1 paired with a left or right turn steps to that side, without turning."""

    name = "crab_legs"

    def paired(self, move: Kind, turn: Kind) -> Motion | None:
        is_legal = move is Kind.MOVE_1 and turn in (Kind.LEFT, Kind.RIGHT)
        return Motion(squares=1, heading=turn.quarters) if is_legal else None


class DualProcessor(_Pairing):
    """A move paired with a turn goes a square less for each quarter turn, and then turns."""

    name = "dual_processor"

    def paired(self, move: Kind, turn: Kind) -> Motion | None:
        if not (move.squares and turn.quarters):
            return None
        squares = max(0, abs(move.squares) - abs(turn.quarters))
        return replace(Motion.of(move), squares=squares, turn=turn.quarters)


class GyroscopicStabilizer(Option):
    """While it is switched on for the round, gears and belts do not turn the robot."""

    name = "gyroscopic_stabilizer"

    def offer(self, game: Game, robot: Robot, question: AskProgram) -> AskProgram:
        return replace(question, switches=(*question.switches, self.name))

    def after_programs(self, game: Game, robot: Robot, program: Program) -> Rule:
        if self.name in program.switched_on:
            yield Marked(robot.seat, Mark(self.name))

    def holds_steady(self, robot: Robot) -> bool:
        return robot.marked(self.name) is not None


class RammingGear(Option):
    """A robot that its owner drives into takes a point of damage."""

    name = "ramming_gear"

    def before_step(self, game: Game, robot: Robot, toward: Direction) -> Rule:
        other = game.occupants().get(robot.square.step(toward))
        if other and not other.marked(Rammed.name) and not game.board.has_wall(robot.square, toward):
            yield OptionUsed(robot.seat, self.name)
            yield Marked(other.seat, Mark(Rammed.name, robot.seat, toward=toward))


class Rammed(Effect):
    """The point of damage from Ramming Gear, which lands with this phase's lasers."""

    name = "rammed"

    def before_damage(self, game: Game, robot: Robot, hits: list[Hit]) -> Rule:
        hits += [Hit(robot.seat, 1, mark.toward) for mark in robot.marks if mark.name == self.name]
        yield Unmarked(robot.seat, self.name)
