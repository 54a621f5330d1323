"""Options that change how a robot moves."""

from msgspec.structs import replace

from roborally.engine.amendments import Effect, Hit, Motion, Option
from roborally.engine.cards import Kind
from roborally.engine.damage import Struck, strike
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction
from roborally.engine.option_events import Marked, OptionUsed, Unmarked
from roborally.engine.questions import AskProgram, Program
from roborally.engine.state import Mark, Robot


class _Gearing(Option):
    """An Option with which one kind of card may go another distance."""

    orders = ("never", "always", "ask", "if_controlled")
    order_for_people = "if_controlled"  # they could not plan for a card that another robot chose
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
        return self.paired_with_motion(Motion.of(move), turn) if move.squares and turn.quarters else None

    def paired_with_motion(self, motion: Motion, turn: Kind) -> Motion:
        return replace(motion, squares=max(0, motion.squares - abs(turn.quarters)), turn=turn.quarters)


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
    """A robot that its owner drives into takes a point of damage at once, but only once in a phase."""

    name = "ramming_gear"

    def before_step(self, game: Game, robot: Robot, toward: Direction) -> Rule:
        other = game.occupants().get(robot.square.step(toward))
        if other and not other.marked(Struck.name) and not game.board.has_wall(robot.square, toward):
            yield OptionUsed(robot.seat, self.name)
            yield Marked(other.seat, Mark(Rammed.name, robot.seat, toward=toward))

    def after_step(self, game: Game, robot: Robot) -> Rule:
        for other in game.on_board():
            if mark := other.marked(Rammed.name):
                yield from strike(game, Hit(other.seat, 1, mark.toward), by=robot.seat)
                yield Unmarked(other.seat, Rammed.name)


class Rammed(Effect):
    """What Ramming Gear leaves on a robot for the length of one step. The damage follows the push."""

    name = "rammed"
