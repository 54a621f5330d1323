"""A lesson on the race screen, with its goal above the board and a verdict in place of the cards."""

import pygame
from pygame import Rect

from roborally.presenter.tutorial.attempt import LessonPresenter
from roborally.presenter.tutorial.coaching import script
from roborally.presenter.tutorial.lessons import Lesson
from roborally.table.players import MODELS, Player
from roborally.ui.common.presenting import as_box, as_button
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, link
from roborally.ui.race.screen import Guide, RaceScreen, window_hooks
from roborally.ui.race.sounds import play_sounds
from roborally.ui.rules.screen import RulesPage
from roborally.ui.state.app_state import AppState
from roborally.words import _


class LessonScreen:
    """Draws one lesson, and remembers that it has been solved."""

    def __init__(self, app_state: AppState, lesson: Lesson, go_on: Action, go_back: Action) -> None:
        learner = Player(app_state.name, app_state.preferences.model or MODELS[0])
        self.lesson = lesson
        self.presenter = LessonPresenter(lesson, learner, window_hooks(app_state), go_on, go_back)
        self.race: RaceScreen | None = None
        self._app_state = app_state
        self._links = Rect()

    def update(self, elapsed_ms: int) -> bool:
        app_state, done = self._app_state, self._app_state.preferences.lessons_done
        changed = self.presenter.update(elapsed_ms, app_state.preferences.speed)
        play_sounds(self.presenter.race.shown.playback, app_state.sounds)
        if self.presenter.is_solved and self.lesson.topic not in done:
            app_state.remember(lessons_done=(*done, self.lesson.topic))
        return changed

    def draw(self, ui: Ui) -> None:
        lesson = self.presenter
        if not self.race or self.race.presenter is not lesson.race:
            self.race = RaceScreen(self._app_state, lesson.race)
            ui.focus = None  # or a second Enter on Skip would skip this one too
        keys = {"next-lesson" if lesson.is_solved else "retry": pygame.K_RETURN, "lessons": pygame.K_ESCAPE}
        verdict = as_box(message, keys) if (message := lesson.verdict()) else None
        self.race.draw(ui, Guide(self._draw_goal, lesson.heading(), verdict, lesson.back_action()))
        # After the race's own controls, so that Tab comes to the cards first.
        skip = link(ui, self._links.midright, as_button(lesson.skip_action()), "midright")
        rule = Button("rule", _("Read the rule"), self._read_the_rule)
        link(ui, (skip.x - 20, skip.centery), rule, "midright")

    def _draw_goal(self, ui: Ui, area: Rect) -> None:
        words, hint, width = script(self.lesson), self.presenter.hint, area.w - 2 * PAD
        goal_height = ui.paragraph_height(words.goal, plain(16), width)
        hint_height = ui.paragraph_height(hint, plain(14), width) + GAP if hint else 0
        panel = cut(area, "top", 80 + goal_height + hint_height, GAP)
        ui.box(panel, theme.PANEL, edge=theme.mix(theme.PANEL, theme.GOLD, 0.6), line=1.5)
        inner = panel.inflate(-2 * PAD, -2 * GAP)
        top = cut(inner, "top", 28)
        self._links = cut(top, "right", top.w * 6 // 10)
        ui.caption(self.presenter.number, top.midleft, theme.GOLD, top.w)
        ui.text(words.title, cut(inner, "top", 30, 2).midleft, bold(22), width=inner.w)
        ui.paragraph(words.goal, cut(inner, "top", goal_height, GAP), plain(16), theme.TEXT)
        ui.paragraph(hint, inner, plain(14), theme.GOLD)

    def _read_the_rule(self) -> None:
        self._app_state.show(RulesPage(self._app_state, self.lesson.topic))
