"""The lobby at the computer that has opened it."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from net.identity import Key, is_signature
from roborally import bots
from roborally.courses import toml_format
from roborally.courses.course import Course, CourseError
from roborally.engine.settings import Settings
from roborally.table import commands
from roborally.table.attendance import Attendance
from roborally.table.lobby import seating, teams
from roborally.table.lobby.base import Lobby, Send, Show
from roborally.table.lobby.messages import (
    Announce,
    Arrangement,
    ChooseModel,
    ChooseTeam,
    Claim,
    CourseText,
    Dismiss,
    Idle,
    LobbyMessage,
    Move,
    Ready,
    Rename,
    Request,
    Say,
    Sit,
    Stand,
    Vouch,
)
from roborally.table.lobby.roster import Roster
from roborally.table.people import OWN_SCREEN, PersonKey, ScreenId
from roborally.table.plans import usual_settings
from roborally.table.players import MAX_CHAT, Player, RosterSeat, RosterSeats, clean_text, unique_name
from roborally.table.views import ChatLine


class LobbyHost(Lobby):
    """The opener's side of a lobby: it keeps the roster, grants requests, and tells the guests."""

    def __init__(
        self, me: Key, roster: Roster, attendance: Attendance, send: Send, show: Show, on_network: bool
    ) -> None:
        super().__init__(me, me, attendance, send, show)
        self._roster = replace(roster, seats=teams.in_teams(roster.seats, roster.course.board))
        self._own_timer = usual_settings(on_network).timer  # comes back after a course that brings one
        self._guests: list[Key] = []
        self._seat_everyone()

    @property
    def roster(self) -> Roster:
        return self._roster

    def may_arrange_from(self, key: Key) -> bool:
        return key in (self.opener, self.leader and self.leader.peer)

    # The guests

    def link(self, key: Key) -> None:
        if key not in self._guests:
            self._guests.append(key)
        self._send(key, self.roster)

    def unlink(self, key: Key) -> None:
        if key in self._guests:
            self._guests.remove(key)

    def keep_seats_for(self, expected: Collection[Key]) -> None:
        """Frees the seats of all other guests, and marks those whose link is lost as away."""
        seats = tuple(
            replace(seat, away=seat.peer not in (None, self.me, *self._guests))
            for seat in self._seats
            if seat.peer in (None, self.me, *expected)
        )
        if seats != self._seats:
            self._set_seats(seats)

    def leave(self) -> None:
        """After a race the lobby passes to someone else. Before the first, it closes with its opener."""
        for key in () if self.roster.follows else self._guests:
            self._send(key, Dismiss("closed"))

    def request(self, request: Request) -> None:
        self.receive(self.opener, request)

    def receive(self, key: Key, message: LobbyMessage) -> None:
        """A computer can act only for its own people."""
        seats = self._seats
        own = {seat.person: number for number, seat in enumerate(seats) if seat.peer == key}
        match message:
            case Sit(person, screen) if person in own:
                self._publish(replace(self.roster, seats=seating.changed(seats, own[person], screen=screen)))
            case Sit(person) if person and all(seat.person != person for seat in seats):
                self._seat_newcomer(key, message)
            case Move(person, screen, signature) if is_signature(signature, person, Move.statement(key)):
                here = {"peer": key, "screen": screen, "away": False}
                seats = tuple(replace(seat, **here) if seat.person == person else seat for seat in seats)
                self._publish(replace(self.roster, seats=seats))
            case Stand(person) if person in own:
                self._set_seats(seating.without(seats, own[person]))
            case Rename(person, name) if person in own:
                self._set_seats(seating.with_name(seats, own[person], name))
            case ChooseModel(person, model) if person in own:
                self._set_seats(seating.with_model(seats, own[person], model))
            case ChooseTeam(seat, team) if seat in own.values() or self.may_arrange_from(key):
                self._set_seats(seating.with_team(seats, seat, team, self.roster.teams))
            case Ready(people, ready):
                for person in own.keys() & people:
                    seats = seating.changed(seats, own[person], ready=ready)
                self._set_seats(seats)
            case Say(person, text) if person in own and (text := clean_text(text, MAX_CHAT)):
                player = seats[own[person]].player
                self._announce(ChatLine("said", player.name, player.model, text))
            case Say(_, text, name) if name and (text := clean_text(text, MAX_CHAT)):
                # A watcher cannot pass for a player.
                name = unique_name(name, [seat.player.name for seat in seats])
                self._announce(ChatLine("said", name, None, text))
            case Idle(person, is_idle) if person in own:
                self._set_seats(seating.changed(seats, own[person], is_idle=is_idle))
            case Claim(person, earlier) if person in own:
                self._set_seats(seating.changed(seats, own[person], claims=earlier))
                if self.roster.present_peers == {key}:  # there is nobody else to ask
                    self._grant_claim(person)
            case Vouch(person, claimant) if person in own and person != claimant:
                self._grant_claim(claimant)

    def _grant_claim(self, claimant: PersonKey) -> None:
        """The earlier player's score and name go to the claimant. A seat that was kept for them is freed."""
        earlier = next(
            (self.roster.claimed_by(seat) for seat in self._seats if seat.person == claimant), None
        )
        if not (earlier and (score := self.roster.score)):
            return
        seats = tuple(seat for seat in self._seats if seat.person != earlier.key)
        number = [seat.person for seat in seats].index(claimant)
        seats = seating.with_name(seating.changed(seats, number, claims=None), number, earlier.name)
        self._publish(replace(self.roster, seats=seats, score=score.with_new_key(earlier.key, claimant)))
        self._announce(ChatLine("new_computer", seats[number].player.name, seats[number].player.model))

    def _seat_newcomer(self, key: Key, sit: Sit) -> None:
        if self.roster.has_room_for_a_person:
            seats = seating.with_room_for_a_person(self._seats, seating.capacity(self.roster.course))
            player = seating.new_player(seats, sit.name, sit.model)
            seats = seating.with_person(seats, RosterSeat(player, key, sit.person, sit.screen))
            seat = [each.person for each in seats].index(sit.person)
            self._set_seats(seating.with_model(seats, seat, sit.model) if sit.model else seats)
        elif key != self.opener and key not in self.roster.peers:
            self._send(key, Dismiss("full"))

    # What only the opener and the leader do

    def arrange(self, arrangement: Arrangement) -> None:
        """It may come from another computer, so what cannot be done is ignored."""
        match arrangement:
            case commands.AddBot(level) if level in bots.LEVELS:
                self.add_bot(level)
            case commands.FillWithBots():
                self.fill_with_bots()
            case commands.ChooseLevel(seat, level) if level in bots.LEVELS:
                self.choose_level(seat, level)
            case commands.ChooseSettings(settings):
                self.choose_settings(settings)
            case CourseText(text):
                with suppress(CourseError):
                    self.choose_course(toml_format.parse(text))

    def remove_bot_or_guest(self, seat: int) -> list[Key]:
        """Returns who is to be kept out. Someone at a computer's own screen goes with the whole computer."""
        seats, held = self._seats, self._seats[seat]
        if held.peer is None or held.peer == self.opener:
            self._set_seats(seating.without(seats, seat))
            return []
        people = [each.person for each in seats if (each.peer, each.screen) == (held.peer, held.screen)]
        if held.screen != OWN_SCREEN:
            self._set_seats(tuple(each for each in seats if each.person not in people))
            return people
        self._set_seats(tuple(each for each in seats if each.peer != held.peer))
        return [held.peer, *people]

    def add_bot(self, level: str) -> None:
        self._set_seats(seating.with_bot(self._seats, level, seating.capacity(self.roster.course)))

    def fill_with_bots(self) -> None:
        level = seating.level_among(seat.player for seat in self._seats)
        for _ in range(self.roster.bots_wanted):
            self.add_bot(level)

    def choose_level(self, seat: int, level: str) -> None:
        self._set_seats(seating.with_level(self._seats, seat, level))

    def choose_course(self, course: Course) -> None:
        before = self.roster
        if course == before.course:
            return
        if not before.course.timer:
            self._own_timer = before.settings.timer
        settings = seating.settings_for(
            course, replace(before.settings, timer=course.timer or self._own_timer)
        )
        seats = teams.in_teams(before.seats, course.board, even_out=True)
        self._publish(replace(before, course_text=toml_format.dumps(course), settings=settings, seats=seats))
        if leader := self.leader:
            self._announce(ChatLine("chose_course", leader.player.name, leader.player.model, course.name))

    def choose_settings(self, settings: Settings) -> None:
        self._publish(replace(self.roster, settings=settings))

    # Telling everyone

    def _set_seats(self, seats: RosterSeats) -> None:
        """Also says who has come or gone. One line stands for all the people at a screen."""
        before, after = _first_at_each_screen(self._seats), _first_at_each_screen(seats)
        self._publish(replace(self.roster, seats=teams.in_teams(seats, self.roster.course.board)))
        for screen, player in (before | after).items():
            if screen != (self.opener, OWN_SCREEN) and (screen in before) != (screen in after):
                self._announce(ChatLine("joined" if screen in after else "left", player.name, player.model))

    def _publish(self, roster: Roster) -> None:
        if roster != self.roster:
            self._roster = roster
            self._remember_players()
            for key in self._guests:
                self._send(key, roster)

    def _announce(self, line: ChatLine) -> None:
        self._show(line)
        for key in self._guests:
            self._send(key, Announce(line))


def _first_at_each_screen(seats: RosterSeats) -> dict[tuple[Key, ScreenId], Player]:
    return {(seat.peer, seat.screen): seat.player for seat in reversed(seats) if seat.peer}
