"""Ids, keys, tickets and nonces."""

import secrets
from collections.abc import Sequence
from itertools import count

from net.hashing import Hash, digest
from net.peer import Nonces
from net.record.entries import Step
from roborally.table.people import Ticket


class Randomness:
    """A table's source of random values: the system's secrets, or a seed if a game is to be repeated."""

    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._tickets = count()

    def secret_key(self) -> bytes:
        return bytes.fromhex(self._draw("key"))

    def ticket(self) -> Ticket:
        return bytes.fromhex(self._draw("ticket", next(self._tickets)))

    def id(self, *label: str) -> str:
        return self._draw("id", *label)[:16]

    def nonces(self, race: str, like: Sequence[Step]) -> Nonces:
        """The steps of an earlier race, given as `like`, bring its docks and its shuffles again."""

        def nonce(step: int, seat: int) -> Hash:
            earlier = like[step].openings[seat] if step < len(like) else None
            return earlier.nonce if earlier else self._draw("nonce", race, step, seat)

        return nonce

    def _draw(self, *label: str | int) -> Hash:
        """With a seed, a value depends on its label alone, and not on what has been drawn before."""
        return secrets.token_hex(32) if self._seed is None else digest(self._seed, *label)
