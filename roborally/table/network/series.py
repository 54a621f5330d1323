"""The other races at one table: those that have been played, and those that others have begun."""

from net.hashing import Malformed
from net.identity import Key
from net.peer import answer_straggler
from net.record.entries import Founding
from net.record.ledger import Ledger
from roborally import Refusal
from roborally.table.network.router import Postman, race_tag
from roborally.table.race.game_adapter import setup_of
from roborally.table.race.runner import Racing


class Series:
    def __init__(self, postman: Postman) -> None:
        self._postman = postman
        self._past: dict[bytes, Ledger] = {}
        self._begun: dict[Key, Founding] = {}

    def move_on(self, before: Racing | None) -> None:
        self._begun = {}
        if before:
            self._past[race_tag(before.peer.ledger)] = before.peer.ledger

    def answer(self, key: Key, tag: bytes, frame: bytes) -> None:
        if (past := self._past.get(tag)) and (reply := answer_straggler(past, key, frame)):
            self._postman.send_race(past, [(key, reply)])

    def note(self, key: Key, founding: Founding, racing: Racing | None) -> None:
        played = (*self._past.values(), *([racing.peer.ledger] if racing else ()))
        if all(ledger.founding.race != founding.race for ledger in played):
            try:
                setup_of(founding)
            except Refusal as error:
                raise Malformed(str(error)) from None
            self._begun[key] = founding

    def forget(self, key: Key) -> None:
        self._begun.pop(key, None)

    def next_after(self, racing: Racing | None) -> Founding | None:
        """Only once ours is over, and not from someone who ended it in a game of their own."""
        if racing and not racing.peer.is_over:
            return None
        begun = (each for key, each in self._begun.items() if not (racing and racing.peer.has_declined(key)))
        return next(begun, None)
