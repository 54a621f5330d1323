"""The other races at one table: those that have been played, and those that others have begun."""

from net.hashing import Malformed
from net.identity import Key
from net.peer import answer_straggler
from net.record.entries import Founding
from net.record.ledger import Ledger
from roborally import Refusal
from roborally.table.network.router import Router, race_tag
from roborally.table.race.game_adapter import setup_of
from roborally.table.race.runner import RaceRunner


class OtherRaces:
    """The races at this table beside the one under way here.

    It keeps the records of past ones, for a peer that missed an ending, and notes those that others start.
    """

    def __init__(self, router: Router) -> None:
        self._router = router
        self._past: dict[bytes, Ledger] = {}
        self._started: dict[Key, Founding] = {}

    def leave_behind(self, race: RaceRunner | None) -> None:
        """Call it when this computer goes on to another race."""
        self._started = {}
        if race:
            self._past[race_tag(race.peer.ledger)] = race.peer.ledger

    def answer(self, key: Key, tag: bytes, frame: bytes) -> None:
        """Sends the ending of a past race to a peer that is still in it."""
        if (past := self._past.get(tag)) and (reply := answer_straggler(past, key, frame)):
            self._router.send_race(past, [(key, reply)])

    def note_start(self, key: Key, founding: Founding, current: RaceRunner | None) -> None:
        played = (*self._past.values(), *([current.peer.ledger] if current else ()))
        if all(ledger.founding.race != founding.race for ledger in played):
            try:
                setup_of(founding)
            except Refusal as error:
                raise Malformed(str(error)) from None
            self._started[key] = founding

    def forget(self, key: Key) -> None:
        self._started.pop(key, None)

    def next_after(self, current: RaceRunner | None) -> Founding | None:
        """The race to go on to: only once ours is over, and not from someone who split off from it."""
        if current and not current.peer.is_over:
            return None
        for key, founding in self._started.items():
            if not (current and current.peer.has_declined(key)):
                return founding
        return None
