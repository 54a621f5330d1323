"""Who is who in a race. Nothing else works out which person has which seat."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from net.hashing import digest
from net.identity import Key
from net.record.entries import Charter
from roborally.engine.state import Seat
from roborally.table.attendance import Attendance, ScreenState
from roborally.table.lobby.teams import blocks_for
from roborally.table.people import Person, PersonKey
from roborally.table.players import Model, Player, unique_name
from roborally.table.race.game_adapter import Setup
from roborally.table.race.history import History
from roborally.table.race.peer_state import PeerStates, PersonState, Speaker
from roborally.words import _


class Participants:
    """The players and people of a race: their seats, their computers and, at this computer, their screens."""

    def __init__(
        self,
        me: Key,
        setup: Setup,
        charter: Charter,
        attendance: Attendance,
        states: PeerStates,
        history: History,
    ) -> None:
        self._me, self._setup, self._attendance = me, setup, attendance
        self._states, self._history = states, history
        self.holders = tuple(tenure.holder for tenure in charter.seats)
        self._earlier_holders: dict[Seat, Key | None] = {}
        self.update(charter, self.holders)

    def update(self, charter: Charter, holders: Sequence[Key | None]) -> None:
        """Works out who is who. Call it again when these two or the screens have changed.

        `holders` are the seats' computers. One that has claimed a seat counts before the charter says so.
        """
        self._earlier_holders |= {seat: was for seat, was in enumerate(self.holders) if was != holders[seat]}
        self.charter, self.holders = charter, tuple(holders)
        self.players = players_under(self._setup, charter)
        seats: dict[tuple[Key, PersonKey], tuple[Seat, ...]] = {}
        for seat, holder in enumerate(holders):
            if holder:
                who = (holder, _person_key(self._setup, charter, seat))
                seats[who] = (*seats.get(who, ()), seat)
        self.people = tuple(
            Person(
                key,
                self.players[own[0]].name,
                own,
                self._attendance.screen_of(key) if peer == self._me else None,
            )
            for (peer, key), own in seats.items()
        )

    # People and computers

    def person_at(self, seat: Seat) -> Person | None:
        return next((person for person in self.people if seat in person.seats), None)

    def peer_of(self, person: Person) -> Key:
        return self.holders[person.seats[0]] or ""

    def earlier_peer_of(self, person: Person) -> Key:
        """The computer that had their seat before. It is empty if the seat has not moved."""
        return self._earlier_holders.get(person.seats[0]) or ""

    def driver_of(self, seat: Seat) -> Key | None:
        """The computer at which that seat's answers are made, by a person or a bot."""
        return self.holders[seat] if seat in self.claimed_seats() else self.charter.seats[seat].owner

    def state_of(self, person: Person) -> PersonState:
        return self._states.of_person(self.peer_of(person), person.key)

    def people_at(self, peer: Key) -> list[Person]:
        return self.people_among([peer])

    def people_among(self, peers: Collection[Key]) -> list[Person]:
        return [person for person in self.people if self.peer_of(person) in peers]

    def seats_at(self, peer: Key) -> list[Seat]:
        return _seats_of(self.people_at(peer))

    def guests_seats(self) -> tuple[Seat, ...]:
        """Of the guests at this computer."""
        return tuple(_seats_of([each for each in self.people_at(self._me) if self.state_of(each).is_guest]))

    def absent_guests(self) -> list[Person]:
        """Those at any computer whose page is not connected."""
        return [person for person in self.people if self.state_of(person).is_absent_guest]

    def claimed_seats(self) -> list[Seat]:
        """Those whose people have moved to another computer, which the charter does not say yet."""
        return [seat for seat, tenure in enumerate(self.charter.seats) if tenure.holder != self.holders[seat]]

    def players_by_person(self) -> dict[PersonKey, Player]:
        """Of the people at this computer."""
        return {person.key: self.players[person.seats[0]] for person in self.people_at(self._me)}

    # This computer's screens

    def people_at_screen(self, screen: ScreenState) -> list[Person]:
        return [person for person in self.people if person.screen == screen.id]

    def seats_at_screen(self, screen: ScreenState) -> list[Seat]:
        return _seats_of(self.people_at_screen(screen))

    def viewer_at(self, screen: ScreenState) -> Seat | None:
        """The seat whose cards that screen may show at any time. It has none if it serves several."""
        held = self.seats_at_screen(screen)
        seats = [seat for seat in held if self.is_racing(seat)] or held
        return seats[0] if len(seats) == 1 else None

    def has_a_say(self, screen: ScreenState) -> bool:
        """Whether that screen may pause, vote and let others in. A watcher may not.

        The own screen of a computer that belongs to the race may, even if only bots or other screens play.
        """
        return self.charter.entitles(self._me) and (screen.is_own or bool(self.people_at_screen(screen)))

    # Who is still in the race

    def is_racing(self, seat: Seat) -> bool:
        robots = self._history.latest.state.robots
        return not robots or robots[seat].racing

    def racers(self) -> list[Person]:
        """The people who have a robot in the race, and whose computer is a member."""
        present = (person for person in self.people if self.peer_of(person) in self.charter.members)
        return [person for person in present if any(map(self.is_racing, person.seats))]

    def drivers(self) -> list[Person]:
        """The racers who are not leaving it to a bot, each with only the seats that they are driving."""
        drivers = []
        for person in self.racers():
            handed = self.state_of(person).handed_to_bot
            if seats := tuple(seat for seat in person.seats if self.is_racing(seat) and seat not in handed):
                drivers.append(replace(person, seats=seats))
        return drivers

    def stand_in_seats(self) -> list[Seat]:
        """Those that a bot drives for a person, who has either gone or handed over."""
        return [
            seat
            for person in self.people
            for seat in person.seats
            if self.peer_of(person) not in self.charter.members or seat in self.state_of(person).handed_to_bot
        ]

    def open_seats(self) -> tuple[Seat, ...]:
        """Those that a bot drives for nobody who is here."""
        unheld = (seat for seat, each in enumerate(self.charter.seats) if each.holder != each.owner)
        return tuple(seat for seat in unheld if self.is_racing(seat) and seat not in self.claimed_seats())

    # Names

    def speaker_at(self, screen: ScreenState) -> Speaker:
        """The first person at a screen speaks for it."""
        if seated := self.people_at_screen(screen):
            return Speaker(seated[0].key)
        if screen.people:
            return Speaker(name=screen.people[0].name)
        return Speaker(name="" if screen.is_own else _("Guest"))

    def identify(self, peer: Key, speaker: Speaker) -> tuple[str, Model | None]:
        """A speaker's name and model. Someone without a seat cannot pass for a player."""
        for person in self.people_at(peer):
            if person.key == speaker.person:
                return person.name, self.players[person.seats[0]].model
        # The word for someone with no name is chosen here, so that it is in the reader's language.
        name = speaker.name or (_("The big screen") if self.charter.entitles(peer) else _("Guest"))
        return unique_name(name, [player.name for player in self.players]), None

    def names_at(self, peer: Key) -> list[str]:
        """The names of a computer's robots, with its guests' last, or else of whoever watches there."""
        people = sorted(self.people_at(peer), key=lambda person: bool(self.state_of(person).is_guest))
        names = [self.players[seat].name for person in people for seat in person.seats]
        return names or [self.identify(peer, Speaker(name=self._states.of(peer).name))[0]]


def _seats_of(people: Collection[Person]) -> list[Seat]:
    return sorted(seat for person in people for seat in person.seats)


def players_under(setup: Setup, charter: Charter) -> tuple[Player, ...]:
    """Those of the start, with the names of the people who have taken over since."""
    players = list(setup.players)
    for seat, tenure in enumerate(charter.seats):
        if tenure.name is not None:
            others = [player.name for other, player in enumerate(players) if other != seat]
            players[seat] = Player(unique_name(tenure.name, others), players[seat].model)
    return tuple(players)


def _person_key(setup: Setup, charter: Charter, seat: Seat) -> PersonKey:
    """The charter names someone who has taken over, and the first line of the record everyone else.

    Release 0.3.0 stored neither. There, a person is a computer together with a racer's seat.
    """
    tenure, racer = charter.seats[seat], blocks_for(setup.board, len(setup.players), seat)
    from_start = setup.people[seat] if setup.people and tenure.name is None else None
    return (
        tenure.person or from_start or digest("seat", tenure.holder or "", seat if racer is None else racer)
    )
