"""A learner's tries at one lesson, with its hints and its verdict."""

from collections.abc import Callable

from roborally.presenter.context import ScreenHooks
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.practice.attempt import Attempt
from roborally.presenter.practice.position_table import PositionTable
from roborally.presenter.tutorial.coaching import script, solution_in_words, what_went_wrong
from roborally.presenter.tutorial.lessons import LESSONS, Lesson
from roborally.table.players import Player
from roborally.words import _

MISSES_BEFORE_THE_ANSWER = 2


class LessonPresenter:
    """One lesson as a race of one round, which can be tried again and again."""

    def __init__(
        self,
        lesson: Lesson,
        learner: Player,
        screen: ScreenHooks,
        go_on: Callable[[], object],
        go_back: Callable[[], object],
    ) -> None:
        self.lesson = lesson
        self._learner, self._screen = learner, screen
        self._go_on, self._go_back = go_on, go_back
        self._misses = 0  # before the try that is under way
        self.begin()

    def begin(self) -> None:
        table = PositionTable(
            self.lesson.position, script(self.lesson).title, self._learner, self.lesson.asks
        )
        self.attempt = Attempt(table, self._screen, self._go_on)

    def try_again(self) -> None:
        self._misses += 1
        self.begin()

    @property
    def is_solved(self) -> bool:
        return self.attempt.has_ended and self.lesson.is_solved_at(self.attempt.table.state)

    @property
    def number(self) -> str:
        return _("Lesson {number} of {count}").format(
            number=LESSONS.index(self.lesson) + 1, count=len(LESSONS)
        )

    @property
    def hint(self) -> str:
        """For the try that is under way. The first has none."""
        return self._hint_after(self._misses) if self._misses else ""

    def verdict(self) -> Message | None:
        """In place of the cards, once the round has been shown."""
        if not self.attempt.shows_verdict:
            return None
        back = Action("lessons", _("All lessons"), self._go_back)
        if self.is_solved:
            label = _("Finish") if self.lesson is LESSONS[-1] else _("Next lesson")
            on = Action("next-lesson", label, self._go_on, "main")
            again = Action("retry", _("Play it again"), self.begin)
            return Message(
                _("Solved!"), script(self.lesson).moral, (on, again, back), "icon-ready", Tone.GOOD
            )
        again = Action("retry", _("Try again"), self.try_again, "main")
        title = what_went_wrong(self.lesson, self.attempt.table.race.moments)
        return Message(title, self._hint_after(self._misses + 1), (again, back), "icon-replay")

    def back_action(self) -> Action:
        """In place of the race's menu."""
        return Action("menu", _("All lessons"), self._go_back, icon="icon-menu")

    def skip_action(self) -> Action:
        return Action("skip-lesson", _("Skip"), self._go_on)

    def _hint_after(self, misses: int) -> str:
        hint = _("Hint: {hint}").format(hint=script(self.lesson).hint)
        if misses < MISSES_BEFORE_THE_ANSWER:
            return hint
        cards = solution_in_words(self.lesson)
        return "\n".join((hint, _("One program that works: {cards}.").format(cards=cards)))
