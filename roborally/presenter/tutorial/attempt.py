"""A learner's tries at one lesson, with its hints and its verdict."""

from collections.abc import Callable

from roborally.presenter.context import ScreenHooks
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.panels.heading import Heading
from roborally.presenter.race import RacePresenter
from roborally.presenter.text.cards import card_name
from roborally.presenter.tutorial.coaching import script, what_went_wrong
from roborally.presenter.tutorial.lessons import LESSONS, Lesson
from roborally.presenter.tutorial.practice import PracticeTable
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
        self._misses = 0
        self.begin()

    def begin(self) -> None:
        self.table = PracticeTable(self.lesson, script(self.lesson).title, self._learner)
        self.race = RacePresenter(self.table, self.table.view, self._screen, self._go_on)
        self._is_judged = False
        self._earlier_misses = self._misses

    @property
    def is_solved(self) -> bool:
        return self._is_judged and self.table.solved

    @property
    def number(self) -> str:
        return _("Lesson {number} of {count}").format(
            number=LESSONS.index(self.lesson) + 1, count=len(LESSONS)
        )

    @property
    def hint(self) -> str:
        """For the try that is under way. The first has none."""
        return self._hint_after(self._earlier_misses) if self._earlier_misses else ""

    def update(self, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show."""
        table, context = self.table, self.race.context
        changed = table.race is not context.race
        changed |= self.race.update(table.view, elapsed_ms, speed)
        if self._is_judged or not (table.over and context.playback.shown == len(table.race.moments)):
            return changed
        self._is_judged = True
        self._misses += not table.solved
        return True

    def heading(self) -> Heading:
        return self.race.heading(_("The round is over") if self.verdict() else "")

    def verdict(self) -> Message | None:
        """In place of the cards, once the round has been shown."""
        if not self._is_judged or self.race.rewatch.context or self.race.menu.page:
            return None
        back = Action("lessons", _("All lessons"), self._go_back)
        if self.table.solved:
            label = _("Finish") if self.lesson is LESSONS[-1] else _("Next lesson")
            on = Action("next-lesson", label, self._go_on, "main")
            again = Action("retry", _("Play it again"), self.begin)
            return Message(
                _("Solved!"), script(self.lesson).moral, (on, again, back), "icon-ready", Tone.GOOD
            )
        again = Action("retry", _("Try again"), self.begin, "main")
        title = what_went_wrong(self.lesson, self.table.race.moments)
        return Message(title, self._hint_after(self._misses), (again, back), "icon-replay")

    def back_action(self) -> Action:
        """In place of the race's menu."""
        return Action("menu", _("All lessons"), self._go_back, icon="icon-menu")

    def skip_action(self) -> Action:
        return Action("skip-lesson", _("Skip"), self._go_on)

    def _hint_after(self, misses: int) -> str:
        hint = _("Hint: {hint}").format(hint=script(self.lesson).hint)
        if misses < MISSES_BEFORE_THE_ANSWER:
            return hint
        cards = ", ".join(map(card_name, self.lesson.solution))
        return "\n".join((hint, _("One program that works: {cards}.").format(cards=cards)))
