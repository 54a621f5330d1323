"""What has been agreed so far in a race, as the people at this screen may see it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import repeat
from typing import overload

from net.peer import Shown
from roborally.engine.cards import REGISTERS
from roborally.engine.events import Docked
from roborally.engine.race import Checkpoint, Moment
from roborally.engine.state import Seat, State
from roborally.engine.view import visible_event, visible_state
from roborally.table.views import Milestone, RoundPlayed

LIVE_STEPS = 4  # more than this at once is catching up, which is not worth watching


class Moments(Sequence[Moment]):
    """Each is cleared of secrets when it is first read, so that the first need not wait for the rest."""

    def __init__(self, read: Callable[[int], Moment], places: range) -> None:
        self._read, self._places = read, places

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Moment]:
        return map(self._read, self._places)

    @overload
    def __getitem__(self, at: int) -> Moment: ...

    @overload
    def __getitem__(self, at: slice) -> "Moments": ...

    def __getitem__(self, at: int | slice) -> "Moment | Moments":
        return (
            Moments(self._read, self._places[at]) if isinstance(at, slice) else self._read(self._places[at])
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return len(self)


class Story:
    def __init__(self) -> None:
        self._told: list[tuple[Moment, Seat | None]] = []  # each with its viewer; only ever added to
        self._read = cache(partial(_visible, self._told))
        self.moments = Moments(self._read, range(0))
        self.live_from = 0
        self.milestones: tuple[Milestone, ...] = ()
        self.latest = Checkpoint((), State())  # unfiltered, for asking questions
        self._phase_hashes: list[str] = []

    def tell(self, news: list[Shown[Checkpoint]], viewer: Seat | None, is_history: bool) -> None:
        for shown in news:
            for checkpoint, checksum in zip(shown.checkpoints, shown.hashes, strict=True):
                self._told += zip(_moments(checkpoint, shown.reproduced), repeat(viewer))
                self._count(checkpoint, checksum)
        if len(self._told) > len(self.moments):
            self.moments = Moments(self._read, range(len(self._told)))
        if is_history or len(news) > LIVE_STEPS:
            self.live_from = len(self.moments)

    def note(self, milestone: Milestone) -> None:
        self.milestones += (milestone,)

    def _count(self, checkpoint: Checkpoint, checksum: str) -> None:
        if checkpoint.phase:
            self._phase_hashes.append(checksum)
        elif self._phase_hashes and (self.latest.phase == REGISTERS or checkpoint.state.result):
            self.note(RoundPlayed(self.latest.state.round, tuple(self._phase_hashes)))
            self._phase_hashes = []
        self.latest = checkpoint


def _visible(told: Sequence[tuple[Moment, Seat | None]], at: int) -> Moment:
    (event, state), viewer = told[at]
    return Moment(visible_event(event, viewer), visible_state(state, viewer))


def _moments(checkpoint: Checkpoint, reproduced: bool) -> tuple[Moment, ...]:
    """Where the rules have changed since, the robots are simply put where the record has them."""
    if checkpoint.moments or reproduced:
        return checkpoint.moments
    return (Moment(Docked(visible_state(checkpoint.state, None).robots), checkpoint.state),)
