"""Where a puzzle comes from: the collection, or the search in a worker process."""

from concurrent.futures import Future
from functools import partial

from roborally.presenter.puzzles.progress import Place
from roborally.puzzles.collection import kept_puzzle
from roborally.puzzles.puzzle import Puzzle
from roborally.puzzles.search import new_puzzle
from roborally.ui.state.worker import Worker


class PuzzleSupply:
    """Fetches the puzzle that is wanted, and the next one while that is being solved."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._ordered: dict[Place, Future[Puzzle]] = {}

    def order(self, place: Place, following: Place) -> Future[Puzzle]:
        if not (ahead := self._ordered.get(place)):
            self.cancel()
        self._ordered = {place: ahead or self._fetch(place), following: self._fetch(following)}
        return self._ordered[place]

    def cancel(self) -> None:
        """Also ends a search that has begun, or the next puzzle would wait for it."""
        if not all(each.done() for each in self._ordered.values()):
            self._worker.stop()
        self._ordered = {}

    def _fetch(self, place: Place) -> Future[Puzzle]:
        if not place.is_kept:
            return self._worker.start(partial(new_puzzle, *place))
        at_hand = Future[Puzzle]()
        at_hand.set_result(kept_puzzle(*place))
        return at_hand
