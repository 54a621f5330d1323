"""The start of one round, in which only the player's program is still open."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from roborally.engine.board import Board
from roborally.engine.cards import ALL_CARDS, REGISTERS, Card
from roborally.engine.state import Held, Robot, Seat, State

PLAYER: Seat = 0


class Rival(NamedTuple):
    program: tuple[Card, ...] = ()  # with none, it is powered down
    damage: int = 0


class Position(NamedTuple):
    """The player is on dock 1, and the rivals are on the docks after it."""

    board: Board
    hand: tuple[Card, ...]
    rivals: tuple[Rival, ...] = ()
    damage: int = 0
    locked: tuple[Card, ...] = ()  # in the player's last registers
    options: tuple[str, ...] = ()  # the player's

    def dealt(self) -> State:
        """Just after the deal. A rival holds the cards of its program, in their order."""
        player = replace(
            self._holding(PLAYER, self.hand, self.locked, self.damage), options=tuple(map(Held, self.options))
        )
        robots = (player, *(self._rival(seat, rival) for seat, rival in enumerate(self.rivals, 1)))
        held = {card for robot in robots for card in robot.cards}
        return State(robots, round=1, deck=tuple(card for card in ALL_CARDS if card not in held))

    def programmed(self, program: Iterable[Card]) -> State:
        """Just before the first phase."""
        state = self.dealt().with_robot(PLAYER, hand=(), registers=(*program, *self.locked))
        for seat, rival in enumerate(self.rivals, 1):
            if rival.program:
                state = state.with_robot(seat, hand=(), registers=rival.program)
        return state

    def _rival(self, seat: Seat, rival: Rival) -> Robot:
        free = REGISTERS - len(self._holding(seat, (), (), rival.damage).locked)
        robot = self._holding(seat, rival.program[:free], rival.program[free:], rival.damage)
        return replace(robot, powered_down=not rival.program)

    def _holding(self, seat: Seat, hand: tuple[Card, ...], locked: tuple[Card, ...], damage: int) -> Robot:
        dock = self.board.docks[seat]
        registers = (None,) * (REGISTERS - len(locked)) + locked
        robot = Robot(seat, seat + 1, dock.square, dock.facing, archive=dock.square, lives=None)
        return replace(robot, hand=hand, registers=registers, damage=damage)
