"""The small signs of a review: a verdict, and rounds gained or lost."""

from pygame import Rect
from pygame.typing import Point

from roborally.coach.findings import Verdict
from roborally.presenter.review.figures import Figure
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import Color, mix

# A colour, with an icon or a text
VERDICTS: dict[Verdict, tuple[Color, str]] = {
    "best": (theme.GOOD, "icon-best"),
    "fine": (theme.MUTED, "icon-ready"),
    "mistake": (theme.DAMAGE, "?"),
    "blunder": (theme.DANGER, "??"),
    "excused": (theme.FAINT, "icon-bot"),
    "no_choice": (theme.FAINT, "icon-less"),
}


def draw_verdict(ui: Ui, center: Point, size: int, verdict: Verdict) -> None:
    color, sign = VERDICTS[verdict]
    ui.disc(center, size, color)
    if sign.startswith("icon-"):
        ui.sprite(sign, center, size * 0.64, theme.INK)
    else:
        ui.text(sign, center, bold(max(12, size // 2)), theme.INK, "center")


def draw_figure(ui: Ui, rect: Rect, figure: Figure, size: int) -> Rect:
    """In the middle of `rect`, behind an arrow that points up for a gain. Returns where the number is."""
    color, arrow = color_of(figure.tone), 0 if figure.is_nothing else size * 0.75
    left = rect.centerx - (arrow + ui.measure(figure.text, bold(size))) / 2
    if arrow:
        ui.sprite(
            "icon-play", (left + arrow / 2 - 1, rect.centery + 1), arrow, color, 1 if figure.lost > 0 else -1
        )
    return ui.text(figure.text, (left + arrow, rect.centery), bold(size), color)


def draw_cell(ui: Ui, rect: Rect, figure: Figure) -> None:
    """The larger the figure, the stronger its tint."""
    strength = 0 if figure.is_nothing else min(0.24, 0.06 + abs(figure.lost) * 0.15)
    ui.box(rect, mix(theme.ROW, color_of(figure.tone), round(strength, 2)), 5)
    if not figure.is_nothing:
        draw_figure(ui, rect, figure, 12)
