"""The lobby. The opener keeps the roster and sends it round; guests send their requests to the opener."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from net.hashing import Data, Malformed
from net.identity import Key
from roborally.courses import toml_format
from roborally.courses.course import Course, CourseError
from roborally.engine.settings import Settings
from roborally.table.lobby import seating, teams
from roborally.table.lobby.seating import ChooseTeam, Request, Sit
from roborally.table.plans import usual_settings
from roborally.table.players import MAX_CHAT, MAX_NAME, Place, Places, clean_text, table_name
from roborally.table.views import ChatLine, LobbySeat, LobbyView
from roborally.words import _

_course = lru_cache(maxsize=2)(toml_format.parse)


class Roster(Data, frozen=True, tag=True):
    course_text: str
    settings: Settings
    places: Places = ()
    follows: str | None = None  # the race after which this lobby opened

    @property
    def course(self) -> Course:
        return _course(self.course_text)

    @property
    def teams(self) -> int:
        return teams.teams_to_pick(self.course.board, len(self.places))

    @property
    def bots_wanted(self) -> int:
        return seating.bots_wanted(len(self.places), self.course)

    @property
    def obstacle(self) -> str | None:
        reason = seating.obstacle(len(self.places), self.course, self.settings)
        return reason or seating.unequal_teams(self.places, self.course)

    @property
    def robots(self) -> Places:
        return teams.robots_of(self.places, self.course.board)

    def name_with(self, opener: Key) -> str:
        return table_name([place.player for place in self.places if place.key == opener])


class Say(Data, frozen=True, tag=True):
    text: str


class Chatter(Data, frozen=True, tag=True):
    line: ChatLine


class Dismiss(Data, frozen=True, tag=True):
    reason: Literal["full", "removed", "closed"]

    def explain(self) -> str:
        return {
            "full": _("The table is full."),
            "removed": _("The opener has removed you from the table."),
            "closed": _("The opener has left, so the table has closed."),
        }[self.reason]


LobbyMessage = Request | Say | Roster | Chatter | Dismiss
Send = Callable[[Key, LobbyMessage], None]


def view_of(roster: Roster, me: Key, opener: Key) -> LobbyView:
    seats = tuple(
        LobbySeat(
            place.player,
            mine=place.key == me,
            ready=place.ready or place.key == opener,
            opener=place.key == opener,
            team=place.team if roster.teams else None,
        )
        for place in roster.places
    )
    return LobbyView(
        seats, roster.course, roster.settings, me == opener, roster.obstacle, roster.teams, roster.bots_wanted
    )


class Opener:
    def __init__(
        self,
        me: Key,
        roster: Roster,
        guests: Iterable[Key],
        send: Send,
        show: Callable[[ChatLine], None],
        on_network: bool,
    ) -> None:
        self.opener, self._send, self._show = me, send, show
        self.roster = replace(roster, places=teams.in_teams(roster.places, roster.course.board))
        self._own_timer = usual_settings(on_network).timer  # comes back after a course that brings one
        self.closed: str | None = None
        self._guests: list[Key] = []
        self._removed: set[Key] = set()
        for key in guests:
            self.link(key)

    def link(self, key: Key) -> None:
        if key not in self._guests:
            self._guests.append(key)
        self._send(key, Dismiss("removed") if key in self._removed else self.roster)

    def unlink(self, key: Key) -> None:
        if key in self._guests:
            self._guests.remove(key)
        self._seat(tuple(place for place in self.roster.places if place.key != key))

    def request(self, message: Request | Say) -> None:
        self.receive(self.opener, message)

    def receive(self, key: Key, message: LobbyMessage) -> None:
        places = self.roster.places
        speaker = next((place.player for place in places if place.key == key), None)
        if isinstance(message, Say) and speaker and (text := clean_text(message.text, MAX_CHAT)):
            self._announce(ChatLine("said", speaker.name, speaker.model, text))
        elif isinstance(message, ChooseTeam):
            if key == self.opener or any(place.key == key for place in places[message.seat :][:1]):
                self._seat(seating.with_team(places, message.seat, message.team, self.roster.teams))
        elif isinstance(message, Request) and key not in self._removed:
            self._seat(seating.granted(places, key, message, seating.capacity(self.roster.course)))
            if isinstance(message, Sit) and not speaker and self.roster.places == places:
                self._send(key, Dismiss("full"))

    def remove(self, seat: int) -> None:
        key = self.roster.places[seat].key if 0 <= seat < len(self.roster.places) else self.opener
        if key is None:
            self._seat(seating.without(self.roster.places, seat))
        elif key == self.opener:
            self.request(seating.Stand(seat))
        else:
            self._removed.add(key)
            self._send(key, Dismiss("removed"))
            self.unlink(key)

    def add_bot(self, level: str) -> None:
        self._seat(seating.with_bot(self.roster.places, level, seating.capacity(self.roster.course)))

    def fill_with_bots(self) -> None:
        level = seating.level_among(place.player for place in self.roster.places)
        for _bot in range(self.roster.bots_wanted):
            self.add_bot(level)

    def choose_level(self, seat: int, level: str) -> None:
        self._seat(seating.with_level(self.roster.places, seat, level))

    def choose_course(self, course: Course) -> None:
        if course != self.roster.course:
            before, timer = self.roster, self.roster.settings.timer
            if before.course.timer:
                timer = self._own_timer
            else:
                self._own_timer = timer
            settings = seating.settings_for(course, replace(before.settings, timer=course.timer or timer))
            places = teams.in_teams(before.places, course.board, even_out=True)
            self._publish(Roster(toml_format.dumps(course), settings, places, before.follows))
            for place in [place for place in self.roster.places if place.key == self.opener][:1]:
                self._announce(ChatLine("chose_course", place.player.name, place.player.model, course.name))

    def choose_settings(self, settings: Settings) -> None:
        self._publish(replace(self.roster, settings=settings))

    def leave(self) -> None:
        """After a race the lobby passes to someone else; before the first, it goes with its opener."""
        for key in () if self.roster.follows else self._guests:
            self._send(key, Dismiss("closed"))

    def _seat(self, places: Places) -> None:
        before, after = _first_people(self.roster.places), _first_people(places)
        self._publish(replace(self.roster, places=teams.in_teams(places, self.roster.course.board)))
        for key, place in (before | after).items():
            if key != self.opener and (key in before) != (key in after):
                self._announce(
                    ChatLine("joined" if key in after else "left", place.player.name, place.player.model)
                )

    def _publish(self, roster: Roster) -> None:
        if roster != self.roster:
            self.roster = roster
            for key in self._guests:
                self._send(key, roster)

    def _announce(self, line: ChatLine) -> None:
        self._show(line)
        for key in self._guests:
            self._send(key, Chatter(line))


def _first_people(places: Places) -> dict[Key, Place]:
    return {place.key: place for place in reversed(places) if place.key}


class Guest:
    def __init__(
        self, me: Key, opener: Key, people: Iterable[Sit], send: Send, show: Callable[[ChatLine], None]
    ) -> None:
        self._me, self.opener, self._send, self._show = me, opener, send, show
        self._people = list(people)  # kept up to date, to sit down again after a lost link
        self._has_asked = False
        self.roster: Roster | None = None
        self.closed: str | None = None

    def link(self, key: Key) -> None:
        self._has_asked &= key != self.opener

    def unlink(self, key: Key) -> None:
        """The session decides how long to wait for the opener."""

    def request(self, message: Request | Say) -> None:
        self._send(self.opener, message)

    def remove(self, seat: int) -> None:
        self.request(seating.Stand(seat))

    def leave(self) -> None:
        """The opener sees the link close."""

    def receive(self, key: Key, message: LobbyMessage) -> None:
        match message if key == self.opener else None:
            case Roster() as roster:
                self._take(roster)
            case Chatter(line):
                self._show(
                    replace(line, name=clean_text(line.name, MAX_NAME), text=clean_text(line.text, MAX_CHAT))
                )
            case Dismiss() as dismissal:
                self.closed = dismissal.explain()

    def _take(self, roster: Roster) -> None:
        try:
            _course(roster.course_text)
        except CourseError as error:
            self.closed = _("The table's course cannot be read here: {cause}").format(cause=error)
            raise Malformed(self.closed) from None
        self.roster = roster
        if own := [place.player for place in roster.places if place.key == self._me]:
            self._people = [Sit(player.name, player.model) for player in own]
        elif not self._has_asked:
            self._has_asked = True
            for person in self._people:
                self.request(person)
