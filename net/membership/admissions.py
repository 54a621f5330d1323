"""Letting peers into seats of a game that has begun."""

from collections.abc import Callable, Collection

from net.identity import Key
from net.membership.presence import Presence
from net.messages import Admission, JoinRequest
from net.record.entries import MAX_PEERS


class Admissions:
    """Who has been let in, here or at another player's peer, and has yet to get a seat by a charter.

    Each peer's status holds those that it has granted, so that whoever proposes next can include them all.
    """

    def __init__(self, presence: Presence, may_grant: Callable[[Key], bool]) -> None:
        self._presence, self._may_grant = presence, may_grant
        self.request: JoinRequest | None = None  # this peer's own
        self.granted: tuple[Admission, ...] = ()  # by a person here

    def grant(self, new: Admission) -> None:
        """It takes the place of an earlier one for the same peer or seat."""
        self.granted = (*(each for each in self.granted if not _clash(each, new)), new)[-MAX_PEERS:]

    def drop(self, keys: Collection[Key]) -> None:
        self.granted = tuple(each for each in self.granted if each.key not in keys)

    def drop_lapsed(self) -> None:
        self.granted = tuple(each for each in self.granted if each in self.standing())

    def all_granted(self) -> list[Admission]:
        """By this peer, and by the players that it hears."""
        heard = (
            admission
            for key, status in self._presence.recent.items()
            if status.admissions and not status.gone and self._may_grant(key)
            for admission in status.admissions
        )
        return [*self.granted, *heard]

    def standing(self) -> list[Admission]:
        """Those whose peer is here and still asks for the same. Of two for one seat, the lower key wins."""
        standing: list[Admission] = []
        for admission in sorted(self.all_granted(), key=lambda each: each.key):
            is_wanted = self._request_of(admission.key) == admission.wish
            if is_wanted and not any(_clash(admission, other) for other in standing):
                standing.append(admission)
        return standing[:MAX_PEERS]

    def _request_of(self, key: Key) -> JoinRequest | None:
        if key == self._presence.me:
            return self.request
        status = self._presence.recent.get(key)
        return status.wish if status and not status.gone else None


def _clash(one: Admission, other: Admission) -> bool:
    return one.key == other.key or not set(one.wish.seats).isdisjoint(other.wish.seats)
