"""The review of one record, from the wait for the coach to the last round that is tried again."""

import weakref
from collections.abc import Callable, Sequence
from pathlib import Path

from roborally import Refusal
from roborally.engine.state import Seat
from roborally.presenter.context import ScreenHooks
from roborally.presenter.messages import Action, Message
from roborally.presenter.review.browser import ReviewBrowser
from roborally.presenter.review.retry import Retry
from roborally.table.review_job import ReviewJob
from roborally.words import _


class ReviewPresenter:
    """Decides what a screen shows of a review: `retry`, else `browser`, else `message`."""

    def __init__(
        self, record: Path, own_seats: Sequence[Seat], screen: ScreenHooks, go_back: Callable[[], object]
    ) -> None:
        self.browser: ReviewBrowser | None = None
        self.retry: Retry | None = None
        self.progress: float | None = 0  # None once the coach has refused
        self._own_seats, self._screen, self._go_back = own_seats, screen, go_back
        self._job = ReviewJob(record)
        self._refusal = ""
        self.close = weakref.finalize(self, self._job.close)  # a screen can be dropped without a word

    def update(self, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show."""
        if self.retry:
            return self.retry.update(elapsed_ms, speed)
        if self.browser or self._refusal:
            return False
        if not self._job.outcome.done():
            before, self.progress = self.progress, self._job.progress
            return before != self.progress
        try:
            review = self._job.outcome.result()
        except Refusal as refusal:
            self._refusal, self.progress = str(refusal), None
            self.close()
        else:
            self.browser = ReviewBrowser(review, self._own_seats, self._try_again)
        return True

    def message(self) -> Message:
        if self._refusal:
            return Message(_("There is no review of this race"), self._refusal, (self.back_action(),))
        text = _(
            "The coach works out what each position on this course is worth, and then replays every hand."
        )
        return Message(_("Reviewing the race…"), text, (self.back_action(),), "icon-review")

    def back_action(self) -> Action:
        return Action("back", _("Back"), self._leave)

    def _leave(self) -> None:
        self.close()
        self._go_back()

    def _try_again(self) -> None:
        assert self.browser
        self.retry = Retry(self.browser, self._job, self._screen, self._stop_trying)

    def _stop_trying(self) -> None:
        self.retry = None
