"""The small round signs that stand by a robot, on the board and in the roster."""

from pygame.typing import Point

from roborally.presenter.text.tokens import Token
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui


def draw_token(ui: Ui, center: Point, size: float, token: Token) -> None:
    if token.tone:
        ui.disc(center, round(size), color_of(token.tone))
    ui.sprite(token.icon, center, size * (0.7 if token.tone else 1), theme.INK if token.tone else theme.GOOD)


def draw_power_mark(ui: Ui, center: Point, size: int, color: theme.Color) -> None:
    ui.disc(center, size, theme.INK)
    ui.sprite("icon-power", center, size * 0.75, color)
