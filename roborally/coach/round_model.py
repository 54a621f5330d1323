"""One round on an empty board, as arrays: where programs lead, and which flags they touch on the way."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from roborally.bots.hard.grid import FACINGS, Numbers, grid_of
from roborally.engine.board import Board
from roborally.engine.cards import REGISTERS
from roborally.engine.cleanup import service_at
from roborally.engine.dealing import may_power_down_with
from roborally.engine.game import Game
from roborally.engine.geometry import Square
from roborally.engine.race import run_unasked
from roborally.engine.rounds import phase
from roborally.engine.settings import Settings
from roborally.engine.state import FATAL_DAMAGE, Flag, State
from roborally.engine.variants.hardships import SlowReentry

NOWHERE = -1


class Positions(NamedTuple):
    """Many positions of a robot. It indexes a table of values."""

    flags: Numbers
    damage: Numbers
    pose: Numbers

    def take(self, which: Numbers) -> "Positions":
        return Positions(*(field.take(which) for field in self))


class RoundModel:
    """The rules that matter to a lone robot without Options, in a round that starts with these flags."""

    def __init__(self, board: Board, settings: Settings, flags: tuple[Flag, ...]) -> None:
        self.board, self.settings = board, settings
        self.grid = grid = grid_of(board)
        game = Game.foreseen(board, settings, State(flags=flags))
        self.may_power_down = np.array([may_power_down_with(game, each) for each in range(FATAL_DAMAGE)])
        self.rounds_out = int(SlowReentry.name in board.rules)  # those that a wrecked robot misses
        # The square to touch, by register and by the flags that a robot has.
        self.next_flag = np.full((REGISTERS, len(board.flags) + 1), NOWHERE)
        for register in range(REGISTERS):
            deque(run_unasked(game, phase(game, register + 1)), maxlen=0)
            for number, square in enumerate(game.flag_squares()):
                self.next_flag[register, number] = grid.square_number(square) if square else NOWHERE
        self.flags_afterward = game.state.flags
        self.repairs = np.zeros(grid.wreck + 1, np.intp)
        for site in filter(None, game.sites()):
            self.repairs[grid.poses_on(site)] = service_at(game, site).repairs

    def after_phase(self, before: Positions, register: int, motion: Numbers | int, had: int) -> Positions:
        """`had` is the number of flags with which the robot began the round."""
        grid = self.grid
        damage = before.damage + grid.damage[register, motion, before.pose]
        pose = np.where(damage < FATAL_DAMAGE, grid.leads_to[register, motion, before.pose], grid.wreck)
        touches = pose // FACINGS == self.next_flag[register, before.flags]
        if self.settings.flags_per_round == "one":
            touches &= before.flags == had
        return Positions(before.flags + touches, np.minimum(damage, FATAL_DAMAGE - 1), pose)

    def flag_at_end(self, flags: int) -> Square:
        """Where the next flag is as the round ends, for a robot that has taken `flags`."""
        moved = self.flags_afterward[flags].square if self.flags_afterward else None
        return moved or self.board.flags[flags]

    def is_wreck(self, positions: Positions) -> Numbers:
        """A robot that got home before it was destroyed does not count."""
        wrecked: Numbers = (positions.pose == self.grid.wreck) & (positions.flags < len(self.board.flags))
        return wrecked


@lru_cache(maxsize=64)
def round_model(board: Board, settings: Settings, flags: tuple[Flag, ...]) -> RoundModel:
    return RoundModel(board, settings, flags)
