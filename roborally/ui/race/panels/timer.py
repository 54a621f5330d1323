"""Who is on the clock, and for how much longer."""

from functools import lru_cache
from math import tau

import pygame
from pygame import Rect, Surface, Vector2

from roborally.table.race.timers import GIFT
from roborally.table.views import Clock
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.widgets import Button
from roborally.ui.race.context import Show
from roborally.words import _

URGENT, LAST_SECONDS = 10, 5
RING, SMOOTHING = 48, 3


def own_clock(show: Show) -> Clock | None:
    return next((clock for clock in show.race.clocks if clock.seats[0] in show.people), None)


def shown_clocks(show: Show) -> tuple[Clock, ...]:
    """Ahead of the playback, a clock would give away who is to be asked, and so who is destroyed."""
    if show.playback.caught_up:
        return show.race.clocks
    return (clock,) if (clock := own_clock(show)) and clock.running else ()


def time_left(show: Show, clock: Clock) -> str:
    text = _("{name} has {seconds} s left.") if clock.running else _("{name} has {seconds} s, on hold.")
    return text.format(name=show.name(clock.seats[0]), seconds=clock.seconds)


def gift_button(show: Show) -> list[Button]:
    label = _("Give {seconds} s more").format(seconds=GIFT)
    return [Button("give-time", label, show.table.give_time, pygame.K_m)] if show.race.can_give_time else []


class Alarm:
    """Sounds once as one's own time gets short, and then for each of the last seconds."""

    def __init__(self, show: Show) -> None:
        self._show = show
        self._seconds: int | None = None

    def update(self) -> None:
        clock, before = own_clock(self._show), self._seconds
        self._seconds = clock.seconds if clock and clock.running else None
        if self._seconds is None or before is None or self._seconds >= before:
            return
        if self._seconds <= LAST_SECONDS:
            self._show.app_state.sounds.play("tick")
        elif self._seconds <= URGENT < before:
            self._show.app_state.sounds.play("waiting")


def draw_clock(ui: Ui, panel: Rect, show: Show) -> None:
    """One's own, or else the one that runs out first, with the robot of whoever it times."""
    if not (clocks := shown_clocks(show)):
        return
    clock = own_clock(show) or min(clocks, key=lambda each: (not each.running, each.seconds))
    is_urgent = clock.running and clock.seconds <= min(URGENT, clock.total // 2)
    color = theme.DANGER if is_urgent else theme.GOLD if clock.running else theme.MUTED
    ui.box(panel, theme.mix(theme.PANEL, theme.DANGER, 0.25 * is_urgent), edge=color if is_urgent else None)
    ui.place(_ring(round(RING * ui.scale), min(1, clock.seconds / clock.total), color), panel.center)
    ui.text(str(clock.seconds), panel.center, bold(22 if is_urgent else 18), theme.TEXT, "center", RING - 14)
    ui.sprite(f"robot-{show.model(clock.seats[0])}", (panel.right - 12, panel.bottom - 12), 22)
    if not clock.running:
        ui.sprite("icon-pause", (panel.x + 9, panel.bottom - 10), 10, theme.MUTED)
    ui.explain(panel, "\n".join(time_left(show, each) for each in clocks))


@lru_cache(4)
def _ring(pixels: int, share: float, color: theme.Color) -> Surface:
    radius = pixels * SMOOTHING // 2
    picture, middle = Surface((2 * radius, 2 * radius), pygame.SRCALPHA), Vector2(radius)
    pygame.draw.circle(picture, theme.LINE, middle, radius, radius // 6)
    rays = [Vector2(0, -radius).rotate_rad(tau * share * step / 48) for step in range(49)]
    outline = [*(middle + ray for ray in rays), *(middle + ray * 5 / 6 for ray in reversed(rays))]
    pygame.draw.polygon(picture, color, outline)
    return pygame.transform.smoothscale(picture, (pixels, pixels))
