"""What `net` needs of a game, and how it runs one."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from net.hashing import Hash, digest, encode
from net.identity import Key
from net.record.entries import Json, Openings, Step

# A point in a game at which the peers compare hashes. What it holds is up to the game.
Checkpoint = TypeVar("Checkpoint", covariant=True)


class Outcome(NamedTuple, Generic[Checkpoint]):
    """What a game makes of one step."""

    checkpoints: Sequence[Checkpoint]  # at least one
    encodings: Sequence[bytes]  # for each checkpoint, all that the peers must agree on
    snapshot: Json | None = None  # a state from which the game can be taken up after this step
    over: bool = False


class Game(Protocol[Checkpoint]):
    """A deterministic game. All its chance must come from the seeds."""

    def advance(self, answers: Sequence[str | None], seed: bytes) -> Outcome[Checkpoint]:
        """Runs to the next question. A missing or illegal answer counts as the default."""

    def standing(self) -> Checkpoint:
        """Returns where a game that was taken up from a snapshot stands."""


NewGame = Callable[[Json | None], Game[Checkpoint]]  # from a snapshot, or from the beginning


class Trial(NamedTuple, Generic[Checkpoint]):
    """A step as this peer has played it, before the others have confirmed it."""

    step: Step
    checkpoints: Sequence[Checkpoint]


class Shown(NamedTuple, Generic[Checkpoint]):
    """Checkpoints that every member has vouched for."""

    step: int
    checkpoints: Sequence[Checkpoint]
    hashes: Sequence[Hash]
    reproduced: bool = True  # false if the rules here give other hashes than those in the record


class Mismatch(NamedTuple, Generic[Checkpoint]):
    """A step for which the members got different hashes."""

    step: Step  # what this peer made of it
    checkpoints: Sequence[Checkpoint]
    matched: int  # the number of checkpoints on which all agree
    dissenters: tuple[Key, ...]


class GameDriver(Generic[Checkpoint]):
    """Runs a game through the steps of a record, and through the one step that is not yet final."""

    def __init__(self, new_game: NewGame[Checkpoint]) -> None:
        self._new_game = new_game
        self._game = new_game(None)
        self._steps: list[Step] = []
        self._seeds = [""]
        self._trial: Trial[Checkpoint] | None = None

    def attempt(self, openings: Openings) -> Trial[Checkpoint]:
        """Plays the next step with these openings. An earlier attempt with others is undone first."""
        if self._trial and self._trial.step.openings != openings:
            self._rewind()
        if not self._trial:
            outcome = self._advance(openings, self._seed_with(openings))
            head = self._steps[-1].hashes[-1] if self._steps else ""
            latest, hashes = digest(head, encode(openings)), []
            for encoding in outcome.encodings:
                hashes.append(latest := digest(latest, encoding))
            step = Step(len(self._steps), head, openings, tuple(hashes), outcome.snapshot, outcome.over)
            self._trial = Trial(step, outcome.checkpoints)
        return self._trial

    def commit(self, step: Step) -> Shown[Checkpoint]:
        """Takes a final step. If these rules give other hashes, the game goes on from the step's snapshot."""
        trial = self.attempt(step.openings)
        self._trial = None
        self._steps.append(step)
        self._seeds.append(self._seed_with(step.openings))
        if trial.step.hashes == step.hashes:
            return Shown(step.index, trial.checkpoints, step.hashes)
        if step.snapshot is None:
            return Shown(step.index, trial.checkpoints, trial.step.hashes, reproduced=False)
        self._game = self._new_game(step.snapshot)
        return Shown(step.index, [self._game.standing()], step.hashes[-1:], reproduced=False)

    def _seed_with(self, openings: Openings) -> Hash:
        return digest(self._seeds[-1], *(opening.nonce for opening in openings if opening))

    def _advance(self, openings: Openings, seed: Hash) -> Outcome[Checkpoint]:
        answers = [opening.answer if opening else None for opening in openings]
        return self._game.advance(answers, bytes.fromhex(seed))

    def _rewind(self) -> None:
        """A running game cannot be copied, so it is played again from the latest snapshot."""
        start = max((step.index + 1 for step in self._steps if step.snapshot is not None), default=0)
        self._game = self._new_game(self._steps[start - 1].snapshot if start else None)
        for step in self._steps[start:]:
            self._advance(step.openings, self._seeds[step.index + 1])
        self._trial = None


class ShowQueue(Generic[Checkpoint]):
    """The checkpoints that wait to be shown.

    When hashes differ, the checkpoints before the difference are shown. The queue remembers them, so that
    they are not shown again if the step becomes final after all.
    """

    def __init__(self, history: list[Shown[Checkpoint]]) -> None:
        self._waiting = history
        self._shown_early: list[Hash] = []

    def add_final(self, shown: Shown[Checkpoint]) -> None:
        early, self._shown_early = self._shown_early, []
        done = len(early) if list(shown.hashes[: len(early)]) == early else 0
        self._waiting.append(shown._replace(checkpoints=shown.checkpoints[done:], hashes=shown.hashes[done:]))

    def add_what_matched(self, mismatch: Mismatch[Checkpoint]) -> None:
        if mismatch.matched > len(self._shown_early):
            step, fresh = mismatch.step, slice(len(self._shown_early), mismatch.matched)
            self._waiting.append(Shown(step.index, mismatch.checkpoints[fresh], step.hashes[fresh]))
            self._shown_early += step.hashes[fresh]

    def take(self) -> list[Shown[Checkpoint]]:
        shown, self._waiting = self._waiting, []
        return shown
