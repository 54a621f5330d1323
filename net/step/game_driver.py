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
    """Checkpoints that every member has vouched for.

    A step that is not reproduced has only the checkpoint of its snapshot, or none if it has no snapshot.
    """

    step: int
    checkpoints: Sequence[Checkpoint]
    hashes: Sequence[Hash]
    reproduced: bool = True  # false if the rules here give other hashes than those in the record
    rewound_to: Checkpoint | None = None  # where the game went back to, if this step plays it again


class Mismatch(NamedTuple, Generic[Checkpoint]):
    """A step for which the members got different hashes."""

    step: Step  # what this peer made of it
    checkpoints: Sequence[Checkpoint]
    matched: int  # the number of checkpoints on which all agree
    dissenters: tuple[Key, ...]


class GameDriver(Generic[Checkpoint]):
    """Runs a game through the steps of a record, and through the one step that is not yet final.

    Once a rule has been corrected, a recorded step may no longer give its hashes. The game is then taken up
    at the next snapshot. If the record ends before one, the next step plays it again from the last one.
    """

    def __init__(self, new_game: NewGame[Checkpoint]) -> None:
        self._new_game = new_game
        self._game = new_game(None)
        self._index, self._head, self._seed = 0, "", ""
        self._snapshot: Json | None = None  # the latest
        self._since_snapshot: list[tuple[Openings, Hash]] = []  # the openings and the seed of each step
        self._rules_differ = False  # for one of those steps
        self._trial: Trial[Checkpoint] | None = None

    def attempt(self, openings: Openings) -> Trial[Checkpoint]:
        """Plays the next step with these openings. An earlier attempt with others is undone first."""
        return self._attempt(openings, again=self._rules_differ)

    def commit(self, step: Step) -> Shown[Checkpoint]:
        """Takes a final step."""
        shown = self._reproduce(step)
        self._index, self._head, self._seed = step.index + 1, step.hashes[-1], self._seed_with(step.openings)
        self._trial = None
        self._rules_differ = shown is None and step.snapshot is None
        if step.snapshot is not None:
            self._snapshot, self._since_snapshot = step.snapshot, []
        elif step.again:
            del self._since_snapshot[1:]
        else:
            self._since_snapshot.append((step.openings, self._seed))
        if shown:
            return shown
        if step.snapshot is None:
            return Shown(step.index, [], [], reproduced=False)
        self._game = self._new_game(step.snapshot)
        return Shown(step.index, [self._game.standing()], step.hashes[-1:], reproduced=False)

    def _reproduce(self, step: Step) -> Shown[Checkpoint] | None:
        """None if these rules give other hashes, or would not have asked this step's question."""
        if self._rules_differ and not step.again:
            return None
        trial = self._attempt(step.openings, step.again)
        if trial.step.hashes != step.hashes:
            return None
        rewound_to = self._new_game(self._snapshot).standing() if step.again else None
        return Shown(step.index, trial.checkpoints, step.hashes, rewound_to=rewound_to)

    def _attempt(self, openings: Openings, again: bool) -> Trial[Checkpoint]:
        if self._trial and (self._trial.step.openings, self._trial.step.again) == (openings, again):
            return self._trial
        if again:
            self._game = self._new_game(self._snapshot)
            outcome = self._advance(*self._since_snapshot[0])
        else:
            if self._trial:
                self._undo_trial()
            outcome = self._advance(openings, self._seed_with(openings))
        latest, hashes = digest(self._head, encode(openings)), []
        for encoding in outcome.encodings:
            hashes.append(latest := digest(latest, encoding))
        step = Step(self._index, self._head, openings, tuple(hashes), outcome.snapshot, outcome.over, again)
        self._trial = Trial(step, outcome.checkpoints)
        return self._trial

    def _seed_with(self, openings: Openings) -> Hash:
        return digest(self._seed, *(opening.nonce for opening in openings if opening))

    def _advance(self, openings: Openings, seed: Hash) -> Outcome[Checkpoint]:
        answers = [opening.answer if opening else None for opening in openings]
        return self._game.advance(answers, bytes.fromhex(seed))

    def _undo_trial(self) -> None:
        """A running game cannot be copied, so it is played again from the latest snapshot."""
        self._game = self._new_game(self._snapshot)
        for openings, seed in self._since_snapshot:
            self._advance(openings, seed)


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
