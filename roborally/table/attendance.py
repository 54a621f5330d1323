"""The screens that this computer serves, and who is at each."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec import Struct

from net.hashing import Malformed, decode, encode
from roborally import words
from roborally.table.pages import CarriedDrafts
from roborally.table.people import OWN_SCREEN, PersonKey, ScreenId, Ticket, key_of
from roborally.table.players import MAX_NAME, Model, Player, clean_text
from roborally.table.randomness import Randomness
from roborally.table.views import Sentence


class LocalPerson(Struct, omit_defaults=True):
    """What this computer knows of a person at one of its screens."""

    key: PersonKey
    name: str
    model: Model | None = None  # the one that they would like
    ticket: Ticket | None = None  # a person from a record of release 0.3.0 has none
    wants_seat: bool = True  # in a lobby; someone who came to watch does not

    @classmethod
    def holding(cls, ticket: Ticket, name: str, model: Model | None = None) -> "LocalPerson":
        return cls(key_of(ticket), clean_text(name, MAX_NAME), model, ticket)


@dataclass(eq=False)
class ScreenState:
    """One screen, as the table's thread knows it. With no people it watches; several take turns."""

    id: ScreenId
    people: list[LocalPerson] = field(default_factory=list)
    chosen_language: str | None = None
    closed: Sentence | None = None  # why it is no longer served
    is_connected: bool = True  # a guest's screen stays while their phone is locked
    carried: CarriedDrafts | None = None  # from the computer that served its person before
    is_displaced: bool = False  # it was closed because its person is at another screen now

    @property
    def is_own(self) -> bool:
        return self.id == OWN_SCREEN

    @property
    def language(self) -> str:
        return self.chosen_language or words.language()

    @property
    def keys(self) -> tuple[PersonKey, ...]:
        return tuple(person.key for person in self.people)


class Attendance:
    """This computer's screens and their people. It lasts from lobby to race to lobby."""

    def __init__(self, own: ScreenState, randomness: Randomness) -> None:
        self.own = own
        self.departed: set[PersonKey] = set()  # they were at a screen here, and have left
        self._screens = [own]
        self._randomness = randomness

    def __iter__(self) -> Iterator[ScreenState]:
        return iter(self._screens)

    def screen_of(self, person: PersonKey) -> ScreenId | None:
        return next((screen.id for screen in self if person in screen.keys), None)

    def add_screen(self, screen: ScreenState) -> None:
        """Someone who is at another screen moves to this one."""
        for key in screen.keys:
            self.remove_person(key)
        self.departed -= set(screen.keys)
        self._screens.append(screen)

    def remove_screen(self, screen: ScreenState) -> None:
        self.departed |= set(screen.keys)
        self._screens.remove(screen)

    def add_person(self, screen: ScreenState, name: str, model: Model | None = None) -> LocalPerson:
        person = LocalPerson.holding(self._randomness.ticket(), name, model)
        screen.people.append(person)
        return person

    def remove_person(self, key: PersonKey) -> None:
        self.departed.add(key)
        for screen in self:
            screen.people = [person for person in screen.people if person.key != key]

    def remember(self, seated: Mapping[PersonKey, Player]) -> None:
        """Notes the names and models that people have now, so that they can sit down again with them."""
        for person in (person for screen in self for person in screen.people):
            if player := seated.get(person.key):
                person.name, person.model = player.name, player.model

    def end_race(self, players: Mapping[PersonKey, Player]) -> None:
        """Those who raced will sit down again, and those who watched will go on watching."""
        self.remember(players)
        for person in (person for screen in self for person in screen.people):
            person.wants_seat = person.key in players

    def drop_unseated(self, seated: Collection[PersonKey]) -> None:
        """Forgets those who got no seat at a screen where others did."""
        for screen in self:
            screen.people = [person for person in screen.people if person.key in seated] or screen.people

    def private_note(self) -> str:
        """The people at the own screen with their tickets, to be stored. Other screens keep their own."""
        return encode(self.own.people).decode()

    def restore(self, note: str, seated: Sequence[LocalPerson]) -> None:
        """Brings the own screen's people back after a restart.

        Release 0.3.0 stored no note. It had one screen, so all who are `seated` at this computer were at it.
        """
        people = list(seated)
        with suppress(Malformed):
            people = decode(note, list[LocalPerson])
        if people or seated:
            self.own.people = people


def names_nobody(private_note: str) -> bool:
    """Whether it is that of a computer with no person at its own screen."""
    return private_note == encode([]).decode()
