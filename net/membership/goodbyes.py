"""Goodbyes, which let the others go on at once, and with a smaller majority."""

from collections.abc import Iterable

from net.hashing import decode
from net.identity import Identity, Key, Signed
from net.messages import Goodbye, MemberList
from net.record.entries import Epoch
from net.record.ledger import Ledger
from net.record.private_state import PrivateState


class Goodbyes:
    """The goodbyes that this peer has said or heard. It stores them, and passes them on in its status."""

    def __init__(self, identity: Identity, private: PrivateState, ledger: Ledger) -> None:
        self._identity, self._private, self._ledger = identity, private, ledger
        self._context = f"{ledger.context}/goodbye"
        self.said: dict[Key, Goodbye] = {each.key: decode(each.body, Goodbye) for each in private.goodbyes}

    def say(self, retire: bool, spared: tuple[int, ...]) -> None:
        charter = self._ledger.charter
        goodbye = Goodbye((MemberList(charter.epoch, charter.members), *self._private.signed), retire, spared)
        self._keep(self._identity.signed(self._context, goodbye), goodbye)

    def collect(self, passed_on: Iterable[Signed]) -> None:
        """Keeps the players' goodbyes that are new to this peer."""
        charter = self._ledger.charter
        for signed in passed_on:
            if signed in self._private.goodbyes or not charter.entitles(signed.key):
                continue
            signed.check(self._context)
            goodbye: Goodbye = decode(signed.body, Goodbye)
            known = self.said.get(signed.key)
            if _newest(goodbye) >= charter.epoch and (not known or _newest(goodbye) > _newest(known)):
                self._keep(signed, goodbye)

    def has_left(self, key: Key) -> bool:
        """Whether that peer has said goodbye to the present charter."""
        epoch = self._ledger.charter.epoch
        return key in self.said and any(listed.epoch == epoch for listed in self.said[key].rolls)

    def retiring(self) -> tuple[Key, ...]:
        return tuple(sorted(key for key, goodbye in self.said.items() if goodbye.retire))

    def spared(self) -> tuple[int, ...]:
        """The seats that do not retire with their peer."""
        seats = enumerate(self._ledger.charter.seats)
        return tuple(
            seat for seat, each in seats if each.holder in self.said and seat in self.said[each.holder].spared
        )

    def prune(self) -> None:
        """Forgets the goodbyes that concern only charters older than the present one."""
        charter = self._ledger.charter
        self.said = {key: goodbye for key, goodbye in self.said.items() if _newest(goodbye) >= charter.epoch}
        self._private.goodbyes = tuple(each for each in self._private.goodbyes if each.key in self.said)

    def _keep(self, signed: Signed, goodbye: Goodbye) -> None:
        self.said[signed.key] = goodbye
        self._private.goodbyes = (
            *(each for each in self._private.goodbyes if each.key != signed.key),
            signed,
        )


def _newest(goodbye: Goodbye) -> Epoch:
    return max(listed.epoch for listed in goodbye.rolls)
