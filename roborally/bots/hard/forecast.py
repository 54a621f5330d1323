"""Every program that a robot might play, and what each would be worth were it alone on the board."""

from collections.abc import Sequence

import numpy as np

from roborally.bots.atlas import SAMPLES
from roborally.bots.hard.grid import IDLE, KIND_NUMBER, KINDS, Numbers
from roborally.bots.hard.hands import bag_of_each_program, bags_in
from roborally.bots.hard.lots import after_phase, lots_of
from roborally.bots.hard.outlook import Outlook
from roborally.bots.search import cards_for
from roborally.engine.cards import Card
from roborally.engine.settings import Settings
from roborally.engine.state import Registers, Robot


class Forecast:
    """A program's number has a digit for each open register: the kind of card in it."""

    def __init__(self, outlook: Outlook, settings: Settings, robot: Robot) -> None:
        self._robot, grid = robot, outlook.grid
        choices = [_kinds_for(robot, card) for card in robot.registers]
        self.open = sum(len(kinds) > 1 for kinds in choices)
        lots = lots_of(grid, settings, [robot])
        for register, kinds in enumerate(choices):
            step = (register, np.array(kinds), lots.pose[:, np.newaxis])
            lots = lots.take(np.arange(len(lots.pose)).repeat(len(kinds)))
            lots = after_phase(grid, lots, register, grid.leads_to[step].ravel(), grid.damage[step].ravel())
        self.lots = lots
        self.rounds_left = outlook.rounds_left(lots)

    def playable(self, hand: Sequence[Card]) -> Numbers:
        """The best first."""
        programs = np.flatnonzero(bags_in(hand)[bag_of_each_program(self.open)])
        return programs[self.rounds_left[programs].argsort(kind="stable")]

    def loaded(self, programs: Sequence[int], hand: Sequence[Card]) -> list[Registers]:
        """The registers that each program would give. Locked ones always come last."""
        locked = self._robot.registers[self.open :]
        return [
            (*cards_for([SAMPLES[kind] for kind in kinds], hand, self.open), *locked)
            for kinds in self.kinds(np.array(programs)).tolist()
        ]

    def kinds(self, programs: Numbers) -> Numbers:
        return programs[:, np.newaxis] // KINDS ** np.arange(self.open)[::-1] % KINDS


def _kinds_for(robot: Robot, card: Card | None) -> Sequence[int]:
    if not robot.running:
        return [IDLE]
    return [KIND_NUMBER[card]] if card else range(KINDS)
