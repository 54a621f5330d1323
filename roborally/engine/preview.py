"""What a program would do if its robot had the board to itself."""

from itertools import takewhile
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from roborally.engine.cards import HIDDEN
from roborally.engine.events import Event
from roborally.engine.game import Game
from roborally.engine.race import run_unasked
from roborally.engine.rounds import phase
from roborally.engine.state import Mark, Pair, Registers, Robot
from roborally.engine.view import View

Happening = TypeVar("Happening", bound=Event)


class Leg(NamedTuple):
    """One register's part of the way."""

    number: int  # from 1
    events: tuple[Event, ...]
    robot: Robot  # once the phase is over

    def all(self, kind: type[Happening]) -> list[Happening]:
        return [event for event in self.events if isinstance(event, kind)]


def preview(
    view: View, registers: Registers, pairs: tuple[Pair, ...] = (), switched_on: tuple[str, ...] = ()
) -> list[Leg]:
    """Goes as far as the first empty register, or until the robot is destroyed or home.

    Standing orders are followed, a prompt gets its default, and nothing that hangs on a coin happens.
    """
    robots = tuple(replace(each, on_board=each.seat == view.seat) for each in view.state.robots)
    # Damage would fill an empty register from the deck, which a view does not have.
    padded = tuple(card or HIDDEN for card in registers)
    state = replace(view.state, robots=robots).with_robot(
        view.seat,
        registers=padded,
        pairs=view.robot.pairs + pairs,
        marks=view.robot.marks + tuple(map(Mark, switched_on)),
    )
    game, legs = Game.foreseen(view.board, view.settings, state), []
    for number, _card in enumerate(takewhile(bool, registers), 1):
        events = tuple(moment.event for moment in run_unasked(game, phase(game, number)))
        legs.append(Leg(number, events, robot := game.robot(view.seat)))
        if robot.finished or not robot.on_board:
            break
    return legs
