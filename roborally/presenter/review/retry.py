"""Tries at one round of a review, each with the coach's verdict."""

from collections.abc import Callable
from concurrent.futures import Future

from roborally.coach.findings import AS_GOOD, RobotRound
from roborally.presenter.context import ScreenHooks
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.panels.heading import Heading
from roborally.presenter.practice.attempt import Attempt
from roborally.presenter.race import RacePresenter
from roborally.presenter.review.browser import ReviewBrowser
from roborally.presenter.review.figures import tenths
from roborally.presenter.review.retry_table import RetryTable
from roborally.presenter.review.round_words import explanation
from roborally.table.review_job import ReviewJob
from roborally.words import _


class Retry:
    """The round that a review shows, with the same hand in the same position. It changes no record."""

    def __init__(
        self, browser: ReviewBrowser, job: ReviewJob, screen: ScreenHooks, go_back: Callable[[], object]
    ) -> None:
        self._first, self._race = browser.round, browser.context.race
        self._start = browser.review.starts[self._first.round]
        self._job, self._screen, self._go_back = job, screen, go_back
        self.begin()

    @property
    def race(self) -> RacePresenter:
        return self._attempt.race

    def begin(self) -> None:
        table = RetryTable(self._race, self._start, self._first.seat)
        self._attempt = Attempt(table, self._screen, self._go_back)
        self._judging: Future[RobotRound] | None = None
        self._judged: Future[RobotRound] | None = None  # as of the latest update

    def update(self, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show."""
        table, changed = self._attempt.table, self._attempt.update(elapsed_ms, speed)
        if table.is_over and not self._judging:
            self._judging = self._job.judge_again(table.moments, table.seat)
        if self._judging and self._judging.done() and not self._judged:
            self._judged, changed = self._judging, True
        return changed

    def goal(self) -> Message:
        text = _("The same hand in the same place. It changes nothing in the race.")
        if len(self._race.seats) > 1:
            text = _("The same hand in the same place, and the others play what they played.")
        return Message(_("Round {round}, again").format(round=self._first.round), text, icon="icon-replay")

    def heading(self) -> Heading:
        return self._attempt.heading()

    def back_action(self) -> Action:
        """In place of the race's menu."""
        return Action("menu", _("Back to the review"), self._go_back, icon="icon-close")

    def verdict(self) -> Message | None:
        """In place of the cards, once the round has been shown."""
        if not (self._judged and self._attempt.shows_verdict):
            return None
        again, back = (
            Action("retry", _("Try again"), self.begin),
            Action("to-review", _("Back to the review"), self._go_back),
        )
        if error := self._judged.exception():
            return Message(_("The round is over"), str(error), (again, back))
        played = self._judged.result()
        text, saved = explanation(self.race.context, played), self._first.costs.choice - played.costs.choice
        if played.verdict == "best":
            return Message(_("That is the best program"), text, (again, back), "icon-best", Tone.GOOD)
        if abs(saved) < AS_GOOD:
            return Message(_("As good as the first time"), text, (again, back), "icon-replay")
        title = (
            _("{rounds} rounds better than before") if saved > 0 else _("{rounds} rounds worse than before")
        )
        icon, tone = ("icon-ready", Tone.GOOD) if saved > 0 else ("icon-replay", Tone.WARNING)
        return Message(title.format(rounds=tenths(abs(saved))), text, (again, back), icon, tone)
