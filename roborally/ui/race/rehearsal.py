"""Draws unseen what the player may do next, so that its path, words and art are ready when they do."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat

from roborally.ui.kit.controls import PIECES_A_LULL, Ui
from roborally.ui.kit.sheet import Sheet

Take = Callable[[Ui], None]


class Rehearsal:
    def __init__(self) -> None:
        self._for: object = None
        self._work: Iterator[object] = iter(())

    def offer(self, ui: Ui, situation: object, takes: Iterable[Take]) -> None:
        """`takes` is gone through once for each situation, in frames that have nothing to draw."""
        if isinstance(sheet := ui.surface, Sheet):
            if self._for != (situation, ui.scale):
                self._for, self._work = (situation, ui.scale), _unseen(sheet, takes)
            ui.spare_work = chain(self._work, ui.spare_work)


def _unseen(sheet: Sheet, takes: Iterable[Take]) -> Iterator[object]:
    for take in takes:
        take(ui := Ui(sheet.blank()))
        ui.begin_modal()  # its controls refer back to it, which would leave it all to the collector
        yield from repeat(None, PIECES_A_LULL)  # one is enough for a lull
