"""What the people at this computer have set, kept so that leaving or a crash loses none of it."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct, json
from msgspec.structs import replace

from net.hashing import Malformed, decode
from roborally.engine.state import Seat
from roborally.table.views import Draft

Switches = dict[Seat, tuple[int, bool]]  # the round in which each was last set, and whether it is on


class _Stored(Struct, array_like=True):
    drafts: dict[Seat, Draft]
    switches: Switches
    helped: tuple[Seat, ...] = ()


class Drafts:
    """Each robot's latest draft or answer, its power-down switch, and whether a bot has helped with it.

    `stored` goes in the private file.
    """

    def __init__(self, stored: str) -> None:
        self.stored = stored
        kept = _Stored({}, {})
        with suppress(Malformed):
            kept = decode(stored, _Stored)
        self._drafts, self._switches, self._helped = kept.drafts, kept.switches, kept.helped

    def latest(self, seat: Seat) -> Draft | None:
        """It may be for an earlier question. Its standing orders then still count, if they never arrived."""
        return self._drafts.get(seat)

    def of(self, seats: Iterable[Seat], step: int) -> tuple[Draft, ...]:
        """Only a draft for that step counts as confirmed."""
        drafts = (self._drafts[seat] for seat in seats if seat in self._drafts)
        return tuple(replace(each, is_confirmed=each.is_confirmed and each.step == step) for each in drafts)

    def save(self, draft: Draft) -> None:
        self._drafts[draft.question.seat] = draft
        self._store()

    def reopen(self, seat: Seat) -> None:
        """Its person has been at another computer since, so what they settled on here no longer stands."""
        if draft := self._drafts.get(seat):
            self._drafts[seat] = replace(draft, is_confirmed=False)
        self._switches.pop(seat, None)
        self._store()

    def switch(self, seat: Seat, round_: int) -> bool | None:
        """None if it has not been set in that round."""
        set_in, on = self._switches.get(seat, (None, False))
        return on if set_in == round_ else None

    def switched_on(self, seats: Iterable[Seat], round_: int) -> tuple[Seat, ...]:
        return tuple(seat for seat in seats if self.switch(seat, round_))

    def set_switch(self, seat: Seat, round_: int, on: bool) -> None:
        self._switches[seat] = (round_, on)
        self._store()

    def was_helped(self, seat: Seat) -> bool:
        return seat in self._helped

    def note_help(self, seat: Seat) -> None:
        if seat not in self._helped:
            self._helped += (seat,)
            self._store()

    def _store(self) -> None:
        self.stored = json.encode(_Stored(self._drafts, self._switches, self._helped)).decode()
