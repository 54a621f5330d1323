"""The tour with which a race opens: its flags, one after another."""

from collections.abc import Sequence

from roborally.engine.board import Board
from roborally.engine.events import Dealt, PhaseBegan
from roborally.engine.game import flag_squares
from roborally.engine.geometry import Square
from roborally.engine.race import Moment
from roborally.presenter.playback.durations import TOUR_END_MS, TOUR_STOP_MS


class Tour:
    """It starts as the first round is dealt, and holds nothing up: the cards can be played meanwhile."""

    def __init__(self) -> None:
        self.flags: Sequence[Square] = ()  # none, unless it is under way
        self._has_begun = False
        self._ms = 0.0

    @property
    def reached(self) -> float:
        """How many flags it has come to, and the share of the way to the next."""
        return min(len(self.flags), self._ms / TOUR_STOP_MS)

    @property
    def stop(self) -> int:
        """The number of the flag that it is showing."""
        return min(len(self.flags), int(self.reached) + 1)

    @property
    def progress(self) -> float:
        return self._ms / (len(self.flags) * TOUR_STOP_MS + TOUR_END_MS)

    def hear(self, board: Board, moment: Moment) -> None:
        """A lesson or a puzzle starts with its cards in hand, and so has no tour."""
        event, state = moment
        if isinstance(event, Dealt) and state.round == 1 and not self._has_begun:
            self.flags, self._has_begun = [*filter(None, flag_squares(board, state))], True
        elif isinstance(event, PhaseBegan):
            self.skip()

    def advance(self, elapsed_ms: float) -> bool:
        """Returns whether the picture changed."""
        if not self.flags:
            return False
        self._ms += elapsed_ms
        if self.progress >= 1:
            self.skip()
        return elapsed_ms > 0

    def skip(self) -> None:
        self.flags = ()
