"""The tutorial: its lessons with a tick for each that is solved, and the way on to a first race."""

from functools import partial

import pygame
from pygame import Rect

from roborally.presenter.tutorial.coaching import script
from roborally.presenter.tutorial.lessons import LESSONS, Lesson
from roborally.ui.board.floor import thumbnail
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, button_face, draw_button, keycap
from roborally.ui.rules.screen import RulesPage
from roborally.ui.state.app_state import AppState
from roborally.ui.state.table_setup import race_the_bots
from roborally.ui.tutorial.lesson import LessonScreen
from roborally.words import _

ACROSS, DOWN = 4, 3  # for the lessons, and then the rules


class Learn:
    """The tutorial's screen: the list of lessons, or the lesson that is open."""

    def __init__(self, app_state: AppState) -> None:
        self.attempt: LessonScreen | None = None
        self._app_state = app_state
        self._at_the_end = False

    def update(self, elapsed_ms: int) -> bool:
        return self.attempt.update(elapsed_ms) if self.attempt else False

    def draw(self, ui: Ui) -> None:
        if self.attempt:
            self.attempt.draw(ui)
            return
        area = around(ui.area.center, min(ui.area.w - 64, 1080), min(ui.area.h - 40, 660))
        due = None if self._at_the_end else next((each for each in LESSONS if not self._is_done(each)), None)
        ui.text(_("Learn to play") if due else _("Ready to race"), cut(area, "top", 44).midleft, bold(32))
        if due:
            lead = _("The first seven take five minutes, and are all that you need. Skip any that you like.")
        else:
            lead = _(
                "In a race, you and your rivals all do this at once. The first to touch every flag wins."
            )
        ui.text(lead, cut(area, "top", 28, PAD).midleft, plain(16), theme.MUTED, width=area.w)
        footer = cut(area, "bottom", 48, 20)
        cells = [cell for row in rows(area, DOWN, PAD) for cell in columns(row, ACROSS, PAD)]
        self._draw_footer(ui, footer, due)
        for number, lesson in enumerate(LESSONS, 1):
            self._draw_lesson(ui, cells[number - 1], number, lesson, lesson is due)
        self._draw_rules_tile(ui, cells[-1])

    def _is_done(self, lesson: Lesson) -> bool:
        return lesson.name in self._app_state.preferences.lessons_done

    def _draw_lesson(self, ui: Ui, cell: Rect, number: int, lesson: Lesson, due: bool) -> None:
        title = script(lesson).title
        key = pygame.K_0 + number if number < 10 else None
        tile = Button(f"lesson:{lesson.name}", title, partial(self._open, lesson), key)
        room = _draw_tile(ui, cell, tile)
        ui.place(thumbnail(lesson.board, ui.pixels(room).size), room.center)
        if due:
            ui.box(cell, None, edge=theme.GOLD, line=2)
        if self._is_done(lesson):
            corner = (cell.right - 22, cell.y + 22)
            ui.disc(corner, 32, theme.GOOD, theme.INK)
            ui.sprite("icon-ready", corner, 18, theme.INK)

    def _draw_rules_tile(self, ui: Ui, cell: Rect) -> None:
        tile = Button("rules", _("All the rules"), self._read_the_rules, pygame.K_r)
        ui.sprite("icon-learn", _draw_tile(ui, cell, tile).center, 72, theme.MUTED)

    def _draw_footer(self, ui: Ui, footer: Rect, due: Lesson | None) -> None:
        label, race = _("Race the bots"), partial(race_the_bots, self._app_state)
        if due:
            start = _("Start lesson {number}").format(number=LESSONS.index(due) + 1)
            main = Button("start", start, partial(self._open, due), pygame.K_RETURN, "main")
        else:
            main = Button("first-race", label, race, pygame.K_RETURN, "main", "icon-play")
        draw_button(ui, cut(footer, "right", 320, GAP), main, 18)
        if due:
            draw_button(ui, cut(footer, "right", 220), Button("first-race", label, race))
        draw_button(
            ui, cut(footer, "left", 140), Button("back", _("Back"), self._app_state.back, pygame.K_ESCAPE)
        )

    def _open(self, lesson: Lesson) -> None:
        following = LESSONS[LESSONS.index(lesson) + 1 :]
        on = partial(self._open, following[0]) if following else partial(self._close, at_the_end=True)
        self.attempt = LessonScreen(self._app_state, lesson, on, partial(self._close, at_the_end=False))

    def _close(self, at_the_end: bool) -> None:
        self.attempt, self._at_the_end = None, at_the_end

    def _read_the_rules(self) -> None:
        self._app_state.show(RulesPage(self._app_state))


def _draw_tile(ui: Ui, cell: Rect, button: Button) -> Rect:
    """Returns the room for its picture."""
    ink, inner = button_face(ui, cell, button), cell.inflate(-2 * PAD, -2 * GAP)
    label = cut(inner, "bottom", 32, 4)
    left = keycap(ui, button.key, label.midleft, "midleft").right + GAP if button.key else label.x
    ui.text(button.label, (left, label.centery), bold(16), ink, width=label.right - left)
    return inner.inflate(0, -GAP)
