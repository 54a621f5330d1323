"""The screen of one lesson."""

from roborally.presenter.tutorial.attempt import LessonPresenter
from roborally.presenter.tutorial.coaching import script
from roborally.presenter.tutorial.lessons import Lesson
from roborally.ui.common.presenting import as_button
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.widgets import Button
from roborally.ui.practice.view import Brief, PracticeView, own_player
from roborally.ui.race.screen import window_hooks
from roborally.ui.rules.screen import RulesPage
from roborally.ui.state.app_state import AppState
from roborally.words import _


class LessonScreen:
    """Draws one lesson, and remembers that it has been solved."""

    def __init__(self, app_state: AppState, lesson: Lesson, go_on: Action, go_back: Action) -> None:
        self.lesson = lesson
        self.presenter = LessonPresenter(
            lesson, own_player(app_state), window_hooks(app_state), go_on, go_back
        )
        self._app_state = app_state
        self._view = PracticeView(app_state)

    def update(self, elapsed_ms: int) -> bool:
        app_state, done = self._app_state, self._app_state.preferences.lessons_done
        changed = self.presenter.attempt.update(elapsed_ms, app_state.preferences.speed)
        self._view.play_sounds(self.presenter.attempt)
        if self.presenter.is_solved and self.lesson.name not in done:
            app_state.remember(lessons_done=(*done, self.lesson.name))
        return changed

    def draw(self, ui: Ui) -> None:
        lesson, words = self.presenter, script(self.lesson)
        links = as_button(lesson.skip_action()), Button("rule", _("Read the rule"), self._read_the_rule)
        brief = Brief(lesson.number, words.title, words.goal, lesson.hint, links)
        self._view.draw(ui, lesson.attempt, brief, lesson.verdict(), lesson.back_action())

    def _read_the_rule(self) -> None:
        entry = next(iter(self.lesson.options), "")
        self._app_state.show(RulesPage(self._app_state, self.lesson.topic, entry))
