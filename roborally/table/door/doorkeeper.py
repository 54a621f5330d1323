"""Keeps those who have not been let in away from the table, be they computers or further screens."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from net.identity import Identity, Key
from net.transport.mesh import Listener
from roborally.table.attendance import Attendance, ScreenState
from roborally.table.door.company import Company
from roborally.table.door.guest_list import ANYONE, GuestList
from roborally.table.door.messages import MOST_KNOCKS, DoorMessage, DoorNews, Introduction, Standing
from roborally.table.lobby.base import Lobby
from roborally.table.network.router import DOOR_TAG, TAG, Router
from roborally.table.players import MAX_NAME, clean_text
from roborally.table.race.runner import RaceRunner
from roborally.table.views import DoorView, Knock, KnockedFrom, Sentence
from roborally.words import _

DISMISSALS: dict[Standing, Sentence] = {
    "turned_away": lambda: _("You were not let in."),
    "removed": lambda: _("The opener has removed you from the table."),
}


class Inside(Listener, Protocol):
    """The session behind the door. It hears only of the links and the screens that are let through."""

    attendance: Attendance

    @property
    def lobby(self) -> Lobby | None: ...

    @property
    def race(self) -> RaceRunner | None: ...

    def has_called(self, key: Key) -> bool: ...

    def add_screen(self, screen: ScreenState) -> None: ...

    def remove_screen(self, screen: ScreenState) -> None: ...


@dataclass
class _Visitor:
    """A computer or a further screen, on either side of the door."""

    came_after: int  # the number of the latest ruling when it came; a later one against it sends it away
    is_inside: bool = False


@dataclass
class _Link(_Visitor):
    introduction: Introduction | None = None
    sent: DoorNews = DoorNews()  # noqa: RUF009 (it is frozen)
    heard: DoorNews = DoorNews()  # noqa: RUF009


class Doorkeeper:
    """Stands between the network and the session. Each computer keeps its own door, by the same guest list.

    Those who are outside are told only that they have to wait. Their knocks go to every player.
    """

    def __init__(
        self, identity: Identity, table: str, inside: Inside, router: Router, is_headless: bool
    ) -> None:
        self._me, self._table, self._inside, self._router = identity.key, table, inside, router
        self._is_headless = is_headless
        self._list = GuestList(identity, table)
        self._links: dict[Key, _Link] = {}
        self._screens: dict[ScreenState, _Visitor] = {}
        self._knocks: tuple[Knock, ...] = ()

    @property
    def _company(self) -> Company:
        return Company(self._inside.lobby, self._inside.race)

    def _seated_people(self) -> set[Key]:
        """With no window, a bot plays for whoever sits at the own screen."""
        return self._company.people - {*(self._inside.attendance.own.keys if self._is_headless else ())}

    # What the players decide

    @property
    def is_private(self) -> bool:
        return self._list.is_private

    def answer(self, key: Key, lets_in: bool) -> None:
        self._list.rule([key], keeps_out=not lets_in)
        self.update()

    def remove(self, keys: Iterable[Key]) -> None:
        self._list.rule(keys, keeps_out=True)
        self.update()

    def set_private(self, is_private: bool) -> None:
        """Those who have a seat count as let in, so that they can come back."""
        if is_private != self._list.is_private:
            self._list.rule(sorted(self._seated_people()) if is_private else (), keeps_out=False)
            self._list.rule([ANYONE], keeps_out=is_private)
            self.update()

    # This computer's screens

    def add_screen(self, screen: ScreenState) -> None:
        self._screens[screen] = _Visitor(self._list.latest_number)
        self.update()

    def forget_screen(self, screen: ScreenState) -> None:
        self._screens.pop(screen, None)

    def is_knocking(self, screen: ScreenState) -> bool:
        """A screen also waits while its whole computer does."""
        is_outside = screen in self._screens and not self._screens[screen].is_inside
        return is_outside or (screen in self._inside.attendance and self.own_standing == "knocking")

    def knock_as(self, name: str) -> None:
        self._inside.attendance.own.people[0].name = name
        for key in self._links:
            self._introduce(key)

    def view(self, screen: ScreenState) -> DoorView:
        company = self._company
        knocks = self._knocks if company.may_answer(screen) else ()
        return DoorView(self._list.is_private, company.may_choose_setting(screen), knocks)

    @property
    def own_standing(self) -> Standing:
        """How this computer stands with the players. It need not knock while one of them has it inside."""
        company = self._company
        heard = [link.heard.standing for key, link in self._links.items() if self._is_player(key, company)]
        if company.is_needed(self._me) or not heard:
            return "inside"
        return min(heard, key=("removed", "turned_away", "inside", "knocking").index)

    # The network

    def link(self, key: Key) -> None:
        self._links[key] = _Link(self._list.latest_number, key in self._links and self._links[key].is_inside)
        self._introduce(key)
        was_inside = self._links[key].is_inside
        self.update()
        if was_inside and self._links[key].is_inside:  # the new link has replaced a dead one
            self._inside.link(key)

    def _introduce(self, key: Key) -> None:
        own = next(iter(self._inside.attendance.own.people), None)
        self._router.send(key, Introduction.of(own, self._table, self._me), DOOR_TAG)

    def unlink(self, key: Key) -> None:
        if self._links.pop(key).is_inside:
            self._inside.unlink(key)

    def receive(self, key: Key, frame: bytes) -> None:
        if not (link := self._links.get(key)):
            return
        if frame[:TAG] != DOOR_TAG:
            if link.is_inside:
                self._inside.receive(key, frame)
            return
        message: DoorMessage = self._router.read(key, frame[TAG:], DoorMessage)
        is_new = not link.introduction
        if isinstance(message, DoorNews):
            self._hear(key, link, message)
        elif not link.introduction or link.introduction.person == message.person:
            message.check(self._table, key)
            link.introduction = message
        # The rest can wait for the loop's next turn, or a flood from outside would be passed on to everyone.
        if link.is_inside or (is_new and link.introduction):
            self.update()

    def _hear(self, key: Key, link: _Link, news: DoorNews) -> None:
        """Anyone can pass on what a player has signed, and a player vouches for earlier players too."""
        company = self._company
        is_vouched_for = link.is_inside and self._is_player(key, company)
        self._list.take(each for each in news.rulings if is_vouched_for or self._is_player(each.key, company))
        was_kept_out, link.heard = link.heard.standing != "inside", news
        if was_kept_out and news.standing == "inside" and link.is_inside:
            self._inside.link(key)  # all that was sent meanwhile has been dropped

    def _is_player(self, key: Key, company: Company) -> bool:
        """Someone who has been removed is one no longer, although they played in the last race."""
        ruling, link = self._list.ruling_on([key]), self._links.get(key)
        if ruling and ruling.keeps_out and not (company.is_needed(key) or (link and link.is_inside)):
            return False
        return company.is_player(key) or self._inside.has_called(key)

    # Keeping the door

    def update(self) -> None:
        """Lets in and puts out as the guest list now has it, and tells the others what has changed."""
        own_knocks = [*self._keep_screens(), *self._keep_links()]
        if first := self._first_person(own_knocks):
            self.answer(first.key, lets_in=True)
            return
        # A new knock must not take the place of the one that a player is about to answer.
        knocks = self._open_knocks(own_knocks, self._links)
        self._knocks = tuple(each for each in dict.fromkeys((*self._knocks, *knocks)) if each in knocks)
        lobby = self._inside.lobby
        passes_on = bool(lobby and lobby.opener == self._me)  # a lobby's guests are linked only to its opener
        for key, link in self._links.items():
            if link.is_inside:
                others = [other for other in self._links if passes_on and other != key]
                self._tell(key, DoorNews("inside", self._list.signed, self._open_knocks(own_knocks, others)))

    def _keep_screens(self) -> Iterator[Knock]:
        for screen, visitor in [*self._screens.items()]:
            # A screen with nobody at it is not a guest's: only this computer's own program can add one.
            standing = self._standing(visitor, screen.keys) if screen.people else "inside"
            was_inside, visitor.is_inside = visitor.is_inside, standing == "inside"
            if visitor.is_inside != was_inside:
                (self._inside.remove_screen if was_inside else self._inside.add_screen)(screen)
            if standing in DISMISSALS:
                screen.closed = DISMISSALS[standing]
                self.forget_screen(screen)
            elif standing == "knocking":
                yield self._knock(screen.keys[0], screen.people[0].name, "browser")

    def _keep_links(self) -> Iterator[Knock]:
        for key, link in self._links.items():
            who = link.introduction
            if not who and self._list.keeps_anyone_out and not self._company.is_needed(key):
                continue
            standing = self._standing(link, [key, who.person] if who and who.person else [key])
            was_inside, link.is_inside = link.is_inside, standing == "inside"
            if link.is_inside and not was_inside:
                self._tell(key, DoorNews("inside", self._list.signed))  # ahead of the table's own messages
                self._inside.link(key)
            elif was_inside and not link.is_inside:
                self._inside.unlink(key)
            if not link.is_inside and link.sent.standing not in DISMISSALS:
                self._tell(key, DoorNews(standing))
            if who and link.sent.standing == "knocking":
                yield self._knock(who.person or key, who.name, "computer" if who.person else "screen")

    def _standing(self, visitor: _Visitor, keys: Collection[Key]) -> Standing:
        company, ruling = self._company, self._list.ruling_on(keys)
        if any(map(company.is_needed, keys)):
            return "inside"
        if not ruling:
            has_seat = not company.people.isdisjoint(keys) or any(
                self._is_player(each, company) for each in keys
            )
            return "knocking" if self._list.is_private and not has_seat else "inside"
        if not ruling.keeps_out:
            return "inside"
        if ruling.number <= visitor.came_after:
            return "knocking"
        return "removed" if visitor.is_inside else "turned_away"

    def _knock(self, key: Key, name: str, by: KnockedFrom) -> Knock:
        return Knock(key, clean_text(name, MAX_NAME), by, was_kept_out=bool(self._list.ruling_on([key])))

    def _open_knocks(self, own: Iterable[Knock], links: Iterable[Key]) -> tuple[Knock, ...]:
        """Those at this door, and those that these links have told of. Each person knocks once."""
        heard = (
            knock for key in links if self._links[key].is_inside for knock in self._links[key].heard.knocks
        )
        by_key = {
            knock.key: replace(knock, name=clean_text(knock.name, MAX_NAME)) for knock in (*own, *heard)
        }
        by_key.pop(ANYONE, None)  # letting that in would open the table
        return tuple(by_key.values())[:MOST_KNOCKS]

    def _first_person(self, knocks: Iterable[Knock]) -> Knock | None:
        """The opener of a table that has no person yet lets one in, since there may be nobody to answer."""
        lobby = self._inside.lobby
        if (
            not (lobby and lobby.opener == self._me)
            or self._list.has_admitted_someone
            or self._seated_people()
        ):
            return None
        return next((knock for knock in knocks if knock.by != "screen" and not knock.was_kept_out), None)

    def _tell(self, key: Key, news: DoorNews) -> None:
        if news != self._links[key].sent:
            self._links[key].sent = news
            self._router.send(key, news, DOOR_TAG)
