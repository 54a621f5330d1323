"""Goodbyes, which let the others go on at once, and with a smaller majority."""

from collections.abc import Iterable

from net.hashing import decode
from net.identity import Identity, Key, Signed
from net.messages import Goodbye, PrivateState, Roll
from net.record.entries import Epoch
from net.record.ledger import Ledger


class Goodbyes:
    def __init__(self, identity: Identity, memory: PrivateState, ledger: Ledger) -> None:
        self._identity, self._memory, self._ledger = identity, memory, ledger
        self._context = f"{ledger.context}/goodbye"
        self.said: dict[Key, Goodbye] = {each.key: decode(each.body, Goodbye) for each in memory.goodbyes}

    def say(self, retire: bool) -> None:
        charter = self._ledger.charter
        goodbye = Goodbye((Roll(charter.epoch, charter.members), *self._memory.signed), retire)
        self._keep(self._identity.signed(self._context, goodbye), goodbye)

    def collect(self, passed_on: Iterable[Signed]) -> None:
        charter = self._ledger.charter
        for signed in passed_on:
            if signed in self._memory.goodbyes or not charter.entitles(signed.key):
                continue
            signed.check(self._context)
            goodbye: Goodbye = decode(signed.body, Goodbye)
            known = self.said.get(signed.key)
            if _newest(goodbye) >= charter.epoch and (not known or _newest(goodbye) > _newest(known)):
                self._keep(signed, goodbye)

    def has_left(self, key: Key) -> bool:
        """Whether that peer has said goodbye to the present charter."""
        epoch = self._ledger.charter.epoch
        return key in self.said and any(roll.epoch == epoch for roll in self.said[key].rolls)

    def retiring(self) -> tuple[Key, ...]:
        return tuple(sorted(key for key, goodbye in self.said.items() if goodbye.retire))

    def prune(self) -> None:
        """Forgets those that a new charter has made history."""
        charter = self._ledger.charter
        self.said = {key: goodbye for key, goodbye in self.said.items() if _newest(goodbye) >= charter.epoch}
        self._memory.goodbyes = tuple(each for each in self._memory.goodbyes if each.key in self.said)

    def _keep(self, signed: Signed, goodbye: Goodbye) -> None:
        self.said[signed.key] = goodbye
        self._memory.goodbyes = (*(each for each in self._memory.goodbyes if each.key != signed.key), signed)


def _newest(goodbye: Goodbye) -> Epoch:
    return max(roll.epoch for roll in goodbye.rolls)
