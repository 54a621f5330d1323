"""The players' rulings on who may come to one table."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from net.hashing import LONGEST_LEAP, Count, Data, Malformed, decode, digest, encode
from net.identity import Identity, Key, Signed
from roborally.files import write_whole
from roborally.folders import data_folder

ANYONE: Key = ""  # a ruling on this is the table's setting, which holds for all who have none of their own
MOST_RULINGS = 500
LONGEST_RULING = 200  # bytes, so that the whole list always fits in one frame


class Ruling(Data, frozen=True, order=True):
    """An admission or a removal. The greater of two wins: the later, or else the removal."""

    number: Count  # one more than the highest that its signer knew of
    keeps_out: bool
    subject: Key  # a person, a computer, or `ANYONE`


class GuestList:
    """The latest ruling on each subject, with its signature. Every computer at the table stores its copy."""

    def __init__(self, identity: Identity, table: str) -> None:
        self._identity, self._context = identity, digest("ruling", table)
        self._path = data_folder() / "guest-lists" / f"{digest(table)[:16]}.json"
        self._rulings: dict[Key, tuple[Ruling, Signed]] = {}
        try:
            self._merge(decode(self._path.read_bytes(), list[Signed]), highest=None)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, Malformed) as error:
            # It is safer to have people knock, until a later ruling is passed on.
            logging.getLogger(__name__).warning(
                "%s is damaged (%s), so the table is private.", self._path, error
            )
            self._merge([identity.signed(self._context, Ruling(0, True, ANYONE))], highest=None)

    @property
    def signed(self) -> tuple[Signed, ...]:
        return tuple(signed for _ruling, signed in self._rulings.values())

    @property
    def latest_number(self) -> int:
        return max((ruling.number for ruling, _signed in self._rulings.values()), default=0)

    @property
    def is_private(self) -> bool:
        """Whether only those who are let in may come."""
        return bool((setting := self.ruling_on([ANYONE])) and setting.keeps_out)

    @property
    def keeps_anyone_out(self) -> bool:
        return any(ruling.keeps_out for ruling, _signed in self._rulings.values())

    @property
    def has_admitted_someone(self) -> bool:
        return any(ruling.subject != ANYONE and not ruling.keeps_out for ruling, _ in self._rulings.values())

    def ruling_on(self, subjects: Iterable[Key]) -> Ruling | None:
        """The latest on any of them."""
        return max((self._rulings[each][0] for each in subjects if each in self._rulings), default=None)

    def rule(self, subjects: Iterable[Key], keeps_out: bool) -> None:
        number = self.latest_number + 1
        self.take(
            [self._identity.signed(self._context, Ruling(number, keeps_out, each)) for each in subjects]
        )

    def take(self, rulings: Iterable[Signed]) -> None:
        """Raises `Malformed` for a forged one. The caller has to know that they come from players."""
        before = self.signed
        self._merge(rulings, self.latest_number + LONGEST_LEAP)
        if self.signed != before:
            with suppress(OSError):  # the others pass the rulings on again
                write_whole(self._path, encode(self.signed))

    def _merge(self, rulings: Iterable[Signed], highest: int | None) -> None:
        merged = dict(self._rulings)
        for signed in rulings:
            ruling: Ruling = decode(signed.body, Ruling)
            if len(signed.body) > LONGEST_RULING:
                raise Malformed("a ruling that is too long")
            if highest is not None and ruling.number > highest:
                raise Malformed("a counter that has leapt")
            if ruling.subject not in merged or ruling > merged[ruling.subject][0]:
                signed.check(self._context)
                merged[ruling.subject] = (ruling, signed)
        kept = sorted(merged, key=lambda subject: (subject == ANYONE, merged[subject][0]))[-MOST_RULINGS:]
        self._rulings = {subject: merged[subject] for subject in kept}
