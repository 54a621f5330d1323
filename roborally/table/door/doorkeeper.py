"""Keeps those who have not been let in away from the table, be they computers or further screens."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Protocol

from net.identity import Identity, Key
from net.transport.mesh import Listener
from roborally.table.attendance import Attendance, ScreenState
from roborally.table.door.company import Company
from roborally.table.door.guest_list import ANYONE, GuestList
from roborally.table.door.messages import DoorMessage, DoorNews, Introduction, Standing
from roborally.table.door.visitors import Visitors, merged
from roborally.table.lobby.base import Lobby
from roborally.table.network.router import DOOR_TAG, TAG, Router
from roborally.table.race.runner import RaceRunner
from roborally.table.views import DoorView, Knock, KnockedFrom, Sentence, Watcher
from roborally.words import _

DISMISSALS: dict[Standing, Sentence] = {
    "turned_away": lambda: _("You were not let in."),
    "removed": lambda: _("A player has removed you from the table."),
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
class _Entrant:
    """A computer or a further screen, on either side of the door."""

    came_after: int  # the number of the latest ruling when it came; a later one against it sends it away
    is_inside: bool = False


@dataclass
class _Link(_Entrant):
    introduction: Introduction | None = None  # of the link that this one replaces, until it has its own
    is_introduced: bool = False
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
        self._screens: dict[ScreenState, _Entrant] = {}
        self._knocks: tuple[Knock, ...] = ()
        self._watchers: tuple[Watcher, ...] = ()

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
        if lets_in:
            self._admit([key])
        else:
            self._list.rule([key], keeps_out=True)
        self.update()

    def _admit(self, keys: Collection[Key]) -> None:
        """The table's computers are admitted with them, or a big screen would knock once it holds no seat."""
        computers = (each for each in self._company.computers if keys and not self._list.ruling_on([each]))
        self._list.rule(sorted({*keys, *computers}), keeps_out=False)

    def remove(self, keys: Iterable[Key]) -> None:
        self._list.rule(keys, keeps_out=True)
        self.update()

    def set_private(self, is_private: bool) -> None:
        """Those who are at the table count as let in, so that they can come back."""
        if is_private == self._list.is_private:
            return
        if is_private:
            watching = (
                key for each in self._watchers if not self._list.ruling_on(each.keys) for key in each.keys
            )
            self._admit({*self._seated_people(), *watching})
        self._list.rule([ANYONE], keeps_out=is_private)
        self.update()

    # This computer's screens

    def add_screen(self, screen: ScreenState) -> None:
        self._screens[screen] = _Entrant(self._list.latest_number)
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
        can_choose = company.may_choose_setting(screen)
        return DoorView(self._list.is_private, can_choose, knocks, self._watchers if can_choose else ())

    def keeps_out(self, computer: Key) -> bool:
        """Whether it has been removed. The last race may still count it as a player's."""
        ruling, link = self._list.ruling_on([computer]), self._links.get(computer)
        is_removed = bool(ruling and ruling.keeps_out and not (link and link.is_inside))
        return is_removed and not self._company.is_needed(computer)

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
        dead = self._links.get(key) or _Link(0)  # a new link can replace one that has not been missed yet
        self._links[key] = _Link(self._list.latest_number, dead.is_inside, dead.introduction)
        self._introduce(key)
        self.update()
        if dead.is_inside and self._links[key].is_inside:
            self._inside.link(key)

    def _introduce(self, key: Key) -> None:
        own = next(iter(self._inside.attendance.own.people), None)
        self._router.send(key, Introduction.of(own, self._table, self._me), DOOR_TAG)

    def unlink(self, key: Key) -> None:
        if self._links.pop(key).is_inside:
            self._inside.unlink(key)

    def receive(self, key: Key, frame: bytes) -> bool | None:
        if not (link := self._links.get(key)):
            return False
        if frame[:TAG] != DOOR_TAG:
            return link.is_inside and self._inside.receive(key, frame)
        message: DoorMessage = self._router.read(key, frame[TAG:], DoorMessage)
        was_introduced = link.is_introduced
        if isinstance(message, DoorNews):
            self._hear(key, link, message)
        elif not was_introduced or (link.introduction and link.introduction.person == message.person):
            message.check(self._table, key)
            link.introduction, link.is_introduced = message, True
        # The rest can wait for the loop's next turn, or a flood from outside would be passed on to everyone.
        if link.is_inside or link.is_introduced != was_introduced:
            self.update()
        return True

    def _hear(self, key: Key, link: _Link, news: DoorNews) -> None:
        """Anyone can pass on what a player has signed, and a player vouches for earlier players too."""
        company = self._company
        is_vouched_for = link.is_inside and self._is_player(key, company)
        self._list.take(each for each in news.rulings if is_vouched_for or self._is_player(each.key, company))
        was_kept_out, link.heard = link.heard.standing != "inside", news
        if was_kept_out and news.standing == "inside" and link.is_inside:
            self._inside.link(key)  # all that was sent meanwhile has been dropped

    def _is_player(self, key: Key, company: Company) -> bool:
        return (company.is_player(key) or self._inside.has_called(key)) and not self.keeps_out(key)

    # Keeping the door

    def update(self) -> None:
        """Lets in and puts out as the guest list now has it, and tells the others what has changed."""
        own = Visitors()
        self._keep_screens(own)
        self._keep_links(own)
        if first := self._first_person(own.knocks):
            self.answer(first.key, lets_in=True)
            return
        company = self._company
        seated = company.people | company.computers
        heard = {key: link.heard for key, link in self._links.items() if link.is_inside}
        everywhere = merged([own, *heard.values()], seated)
        # A new knock must not take the place of the one that a player is about to answer.
        in_order = dict.fromkeys((*self._knocks, *everywhere.knocks))
        self._knocks = tuple(each for each in in_order if each in everywhere.knocks)
        self._watchers = tuple(everywhere.watchers)
        lobby = self._inside.lobby
        passes_on = bool(lobby and lobby.opener == self._me)  # a lobby's guests are linked only to its opener
        rulings, here = self._list.signed, merged([own], seated)
        for key in heard:
            others = (news for other, news in heard.items() if other != key)
            told = merged([own, *others], seated) if passes_on else here
            self._tell(key, DoorNews("inside", rulings, (*told.knocks,), (*told.watchers,)))

    def _keep_screens(self, visitors: Visitors) -> None:
        for screen, entrant in [*self._screens.items()]:
            # A screen with nobody at it is not a guest's: only this computer's own program can add one.
            standing = self._standing(entrant, screen.keys) if screen.people else "inside"
            was_inside, entrant.is_inside = entrant.is_inside, standing == "inside"
            if entrant.is_inside != was_inside:
                (self._inside.remove_screen if was_inside else self._inside.add_screen)(screen)
            if standing in DISMISSALS:
                screen.closed = DISMISSALS[standing]
                self.forget_screen(screen)
            elif standing == "knocking":
                visitors.knocks.append(self._knock(screen.keys[0], screen.people[0].name, "browser"))
            else:
                visitors.watchers += (Watcher((each.key,), each.name) for each in screen.people)

    def _keep_links(self, visitors: Visitors) -> None:
        for key, link in self._links.items():
            who = link.introduction
            awaits_introduction = not (who or link.is_inside) and self._list.keeps_anyone_out
            if awaits_introduction and not self._company.is_needed(key):
                continue
            keys = (key, who.person) if who and who.person else (key,)
            standing = self._standing(link, keys)
            was_inside, link.is_inside = link.is_inside, standing == "inside"
            if link.is_inside and not was_inside:
                self._tell(key, DoorNews("inside", self._list.signed))  # ahead of the table's own messages
                self._inside.link(key)
            elif was_inside and not link.is_inside:
                self._inside.unlink(key)
            if link.is_inside:
                visitors.watchers.append(Watcher(keys, who.name if who else ""))
            elif link.sent.standing not in DISMISSALS:
                self._tell(key, DoorNews(standing))
            if who and link.sent.standing == "knocking":
                visitors.knocks.append(
                    self._knock(keys[-1], who.name, "computer" if who.person else "screen")
                )

    def _standing(self, entrant: _Entrant, keys: Collection[Key]) -> Standing:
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
        if ruling.number <= entrant.came_after:
            return "knocking"
        return "removed" if entrant.is_inside else "turned_away"

    def _knock(self, key: Key, name: str, by: KnockedFrom) -> Knock:
        return Knock(key, name, by, was_kept_out=bool(self._list.ruling_on([key])))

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
