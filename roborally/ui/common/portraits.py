"""A robot's picture beside its player's name."""

from pygame import Rect

from roborally.table.players import Model
from roborally.ui.board.robots import ASLEEP
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui


def draw_portrait(ui: Ui, rect: Rect, model: Model, awake: bool = True) -> None:
    ui.box(rect, theme.mix(theme.PANEL, theme.ROBOT_COLORS[model], 0.3 if awake else 0.1), 7)
    ui.sprite(f"robot-{model}", rect.center, rect.h * 0.92, None if awake else ASLEEP)
