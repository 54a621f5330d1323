"""Has a record reviewed in a process of its own, so that no screen waits for it."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import Future
from functools import lru_cache, partial
from pathlib import Path
from threading import Thread

from roborally import Refusal, words
from roborally.coach.findings import RobotRound
from roborally.engine.race import Moment
from roborally.engine.state import Seat
from roborally.table.records.review import Review, Reviewer
from roborally.table.workers import WorkerPool
from roborally.words import _


class ReviewJob:
    """A review under way. Its process lasts until `close`, to judge any round that is tried again."""

    def __init__(self, record: Path) -> None:
        self.progress = 0.0  # the share that is done
        self.outcome = Future[Review]()  # it fails with a `Refusal` if the race cannot be reviewed
        self._record, self._language = record, words.language()
        self._pool = WorkerPool(1)
        self._is_closed = False
        Thread(target=self._run, name="review", daemon=True).start()

    def judge_again(self, moments: Sequence[Moment], seat: Seat) -> Future[RobotRound]:
        return self._pool.submit(partial(_judge_again, self._record, moments, seat))

    def close(self) -> None:
        self._is_closed = True
        self._pool.close()

    def _run(self) -> None:
        try:
            while self.progress < 1:
                self.progress = self._pool.submit(partial(_advance, self._record, self._language)).result()
            self.outcome.set_result(self._pool.submit(partial(_review, self._record)).result())
        except Refusal as refusal:
            self.outcome.set_exception(refusal)
        except Exception:  # it must not cost the player their table
            if not self._is_closed:
                logging.getLogger(__name__).exception("The coach has met an unexpected error")
            with words.speaking(self._language):
                self.outcome.set_exception(Refusal(_("The coach has met an unexpected error.")))


# These run in the worker, which keeps its reviewer from one task to the next.
_reviewer = lru_cache(maxsize=1)(Reviewer)


def _advance(record: Path, language: str) -> float:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on arrays this small, more threads are slower
    words.speak(language)
    return next(_reviewer(record).progress, 1)


def _review(record: Path) -> Review:
    return _reviewer(record).review()


def _judge_again(record: Path, moments: Sequence[Moment], seat: Seat) -> RobotRound:
    return _reviewer(record).judge_again(moments, seat)
