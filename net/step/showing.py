"""The checkpoints that may be shown, each once."""

from typing import Generic

from net.hashing import Hash
from net.step.commit_reveal import Mismatch
from net.step.game_driver import Checkpoint, Shown


class Showing(Generic[Checkpoint]):
    def __init__(self, history: list[Shown[Checkpoint]]) -> None:
        self._waiting = history
        self._early: list[Hash] = []  # those that matched in a step that then did not

    def add_final(self, shown: Shown[Checkpoint]) -> None:
        early, self._early = self._early, []
        done = len(early) if list(shown.hashes[: len(early)]) == early else 0
        self._waiting.append(shown._replace(checkpoints=shown.checkpoints[done:], hashes=shown.hashes[done:]))

    def add_what_matched(self, mismatch: Mismatch[Checkpoint]) -> None:
        if mismatch.matched > len(self._early):
            step, checkpoints = mismatch.trial
            fresh = slice(len(self._early), mismatch.matched)
            self._waiting.append(Shown(step.index, checkpoints[fresh], step.hashes[fresh]))
            self._early += step.hashes[fresh]

    def take(self) -> list[Shown[Checkpoint]]:
        shown, self._waiting = self._waiting, []
        return shown
