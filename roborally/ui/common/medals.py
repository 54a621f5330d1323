"""Medals and trophies, wherever they are shown."""

from collections.abc import Mapping
from datetime import date

from pygame import Rect
from pygame.typing import Point

from roborally.presenter.solo.medals import Medal
from roborally.presenter.solo.progress import Progress
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import Canvas, columns
from roborally.ui.kit.fonts import bold, plain

MEDAL_COLORS: dict[Medal, theme.Color] = {"bronze": "#d4834a", "silver": "#c9d3e0", "gold": theme.GOLD}


def draw_medal(ui: Canvas, medal: Medal | None, center: Point, size: float) -> None:
    ui.sprite(f"medal-{medal or 'none'}", center, size)


def draw_trophy(ui: Canvas, trophy: Medal | None, center: Point, size: float) -> None:
    ui.sprite(f"trophy-{trophy or 'none'}", center, size)


def draw_week(ui: Canvas, rect: Rect, week: Mapping[date, str], progress: Progress) -> None:
    """Each day's medal over its name. The last day is marked."""
    for cell, (day, name) in zip(columns(rect, len(week)), week.items(), strict=True):
        size, is_last = min(32, cell.w - 6), day == max(week)
        center = (cell.centerx, cell.y + 19)
        if is_last:
            ui.disc(center, size + 6, None, theme.TEXT)
        if is_last or day in progress.days:
            draw_medal(ui, progress.medal_on(day), center, size)
        else:
            ui.disc(center, 6, theme.CHOSEN)
        style, color = (bold(12), theme.TEXT) if is_last else (plain(12), theme.MUTED)
        ui.text(name, (cell.centerx, cell.bottom - 8), style, color, "center", cell.w)
