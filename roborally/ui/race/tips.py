"""Explanations for whatever the pointer rests on, or the focus has reached."""

from collections.abc import Callable, Hashable

from pygame import Rect

from roborally.presenter.context import RaceContext
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.widgets import focus_ring

DWELL_MS = 350  # a pointer that only passes by is not asking


def has_settled(ui: Ui, name: str, pointed: Hashable | None) -> bool:
    """Whether the pointer has been on the same thing for a moment."""
    return ui.lasted((name, pointed), DWELL_MS) if pointed is not None else False


def explain(ui: Ui, context: RaceContext, name: str, rect: Rect, text: Callable[[], str]) -> None:
    if context.playback.running:  # a tip could cover the board
        return
    if ui.inspecting and name not in ui.controls:
        ui.add(Control(name, rect))
        focus_ring(ui, name, rect)
    if ui.inspecting and ui.focus == name:
        ui.tip = (rect.copy(), text())
    elif ui.hovers(rect) and has_settled(ui, "panel", name):
        ui.explain(rect, text())
