"""Ids, keys and nonces: from the system's secrets, or from a seed if a game is to be repeated."""

import secrets

from net.hashing import Hash, digest


class Chance:
    def __init__(self, seed: int | None) -> None:
        self._seed = seed

    def draw(self, *label: str | int) -> Hash:
        return secrets.token_hex(32) if self._seed is None else digest(self._seed, *label)

    def secret_key(self) -> bytes:
        return bytes.fromhex(self.draw("key"))

    def id(self, *label: str) -> str:
        return self.draw("id", *label)[:16]
