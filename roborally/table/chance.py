"""Ids, keys and nonces: from the system's secrets, or from a seed if a game is to be repeated."""

import secrets
from collections.abc import Sequence

from net.hashing import Hash, digest
from net.peer import Nonces
from net.record.entries import Step


class Chance:
    def __init__(self, seed: int | None) -> None:
        self._seed = seed

    def draw(self, *label: str | int) -> Hash:
        return secrets.token_hex(32) if self._seed is None else digest(self._seed, *label)

    def secret_key(self) -> bytes:
        return bytes.fromhex(self.draw("key"))

    def id(self, *label: str) -> str:
        return self.draw("id", *label)[:16]

    def nonces(self, race: str, like: Sequence[Step]) -> Nonces:
        """An earlier race's nonces give its docks and its shuffles again."""

        def nonce(step: int, seat: int) -> Hash:
            earlier = like[step].openings[seat] if step < len(like) else None
            return earlier.nonce if earlier else self.draw("nonce", race, step, seat)

        return nonce
