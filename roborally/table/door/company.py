"""Who belongs at a table because they have a seat there, and who may answer the door."""

from net.identity import Key
from roborally.table.attendance import ScreenState
from roborally.table.lobby.base import Lobby
from roborally.table.people import PersonKey
from roborally.table.race.runner import RaceRunner


class Company:
    """The people and computers of the lobby and of the race, as they stand at one moment."""

    def __init__(self, lobby: Lobby | None, race: RaceRunner | None) -> None:
        self._lobby, self._race = lobby, race
        self._seats = lobby.roster.seats if lobby and lobby.roster else ()

    @property
    def people(self) -> set[PersonKey]:
        """Those who have a seat: in the lobby if there is one, and otherwise in the race."""
        if self._race and not self._lobby:
            return {person.key for person in self._race.participants.people}
        return {seat.person for seat in self._seats if seat.person}

    @property
    def computers(self) -> set[Key]:
        """Those that keep the lobby or hold a seat in it, and otherwise those of the race."""
        if self._lobby:
            return {self._lobby.opener, *(seat.peer for seat in self._seats if seat.peer)}
        return {*self._race.peer.known()} if self._race else set()

    def is_needed(self, key: Key) -> bool:
        """Whether the table cannot do without that computer or person, whatever has been ruled."""
        if self._lobby:
            return key == self._lobby.opener
        return key in self.computers or key in self.people

    def is_player(self, computer: Key) -> bool:
        """Whether that computer may let others in."""
        if self._lobby and computer in self.computers:
            return True
        return bool(self._race and self._race.peer.trusts(computer))

    def may_answer(self, screen: ScreenState) -> bool:
        if self._lobby:
            return self._lobby.is_opener(screen) or bool(self._lobby.seats_at(screen))
        return bool(self._race and self._race.participants.has_a_say(screen))

    def may_choose_setting(self, screen: ScreenState) -> bool:
        """A race has no opener, so there any player may."""
        return self._lobby.may_arrange(screen) if self._lobby else self.may_answer(screen)
