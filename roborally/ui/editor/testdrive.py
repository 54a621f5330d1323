"""A test drive: a race on the course as it stands, which leaves no saved game and no best time."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from msgspec.structs import replace
from pygame import Rect

from roborally.courses.course import Course
from roborally.presenter.text.courses import fewest_players
from roborally.table.plans import usual_settings
from roborally.table.table import Plan, Table
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.widgets import Button, link
from roborally.ui.state.app_state import AppState, Screen
from roborally.words import _

KEY = pygame.K_F5
STRIP = 28


class TestDrives:
    """Starts test drives, and keeps their records in a temporary folder until the editor closes."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._records: TemporaryDirectory[str] | None = None
        self._count = 0

    def start(self, course: Course) -> None:
        """The user races alone, unless the course's rules need more robots."""
        self._records = self._records or TemporaryDirectory(prefix="roborally-", ignore_cleanup_errors=True)
        self._count += 1
        preferences = replace(
            self._app_state.table_preferences, record=Path(self._records.name, f"{self._count}.jsonl")
        )
        bots = ("normal",) * (fewest_players(course.board) - 1)
        plan = Plan(course, usual_settings(False, course.timer), bots, start_at=1)
        self._app_state.sit(partial(Table.local, plan, preferences), on_network=False)

    def close(self) -> None:
        if self._records:
            self._records.cleanup()


def draw_test_drive(ui: Ui, app_state: AppState, race: Screen) -> None:
    """Draws the race a little less tall, above a strip with the link back to the editor."""
    window = ui.surface
    ui.use(window, spare=round(STRIP * ui.scale))
    race.draw(ui)
    strip = Rect(0, ui.area.h, ui.area.w, int(window.height / ui.scale) - ui.area.h)
    ui.area.h = strip.bottom
    window.fill(theme.mix(theme.WINDOW, theme.GOLD, 0.14), ui.pixels(strip).inflate(4, 0))
    ui.sprite("icon-edit", (24, strip.centery), 14, theme.GOLD)
    ui.text(_("Test drive"), (40, strip.centery), bold(14), theme.GOLD)
    back = Button("end-drive", _("Back to the editor"), app_state.leave, KEY, "main")
    link(ui, (strip.right - 16, strip.centery), back, "midright")
