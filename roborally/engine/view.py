"""What one seat may know: never the deck, another hand, or a program before it is revealed."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from roborally.engine.board import Board
from roborally.engine.cards import HIDDEN
from roborally.engine.events import Event, Programmed, Shuffled
from roborally.engine.settings import Settings
from roborally.engine.state import Robot, Seat, State


class View(Struct, frozen=True):
    board: Board
    settings: Settings
    state: State
    seat: Seat

    @property
    def robot(self) -> Robot:
        return self.state.robots[self.seat]


def visible_state(state: State, seat: Seat | None) -> State:
    """A seat of None is a spectator."""
    robots = tuple(robot if robot.seat == seat else _from_outside(robot) for robot in state.robots)
    return replace(state, robots=robots, deck=(), discards=())


@lru_cache(maxsize=64)  # an event changes a robot or two, and leaves the rest
def _from_outside(robot: Robot) -> Robot:
    registers = tuple(HIDDEN if at in robot.face_down else card for at, card in enumerate(robot.registers))
    return replace(robot, hand=(HIDDEN,) * len(robot.hand), registers=registers)


def visible_event(event: Event, seat: Seat | None) -> Event:
    match event:
        case Shuffled():
            return Shuffled(())
        case Programmed() if event.seat != seat:
            return Programmed(event.seat, (HIDDEN,) * len(event.registers))
    return event
