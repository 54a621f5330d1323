"""Team chat, teammates' paths and pointers, at one computer."""

import secrets
from collections import deque
from collections.abc import Callable, Collection, Iterable

from net.identity import Identity, Key
from roborally.engine.geometry import Square
from roborally.engine.questions import AskAnnounce, AskProgram, Choice
from roborally.engine.settings import MAX_ROBOTS
from roborally.engine.state import Seat
from roborally.engine.variants import team_count
from roborally.table.attendance import ScreenState
from roborally.table.players import MAX_CHAT, clean_text
from roborally.table.race.runner import RaceRunner
from roborally.table.team.messages import RECENT_LINES, Envelope, TeamLine, TeamNews
from roborally.table.team.paths import path_of
from roborally.table.team.relay import TeamRelay
from roborally.table.views import ChatLine, Pointer, TeamPath, TeamView


class TeamChannel:
    """What teammates share in one race. It goes only to their computers.

    A status would not do, since every peer gets those and passes them on. The channel stays open when the
    race has ended, because the screens have yet to show its last round.
    """

    def __init__(
        self,
        identity: Identity,
        race: RaceRunner,
        send: Callable[[Key, Envelope], None],
        show: Callable[[ChatLine], None],
    ) -> None:
        self._race, self._relay, self._show = race, TeamRelay(identity, race.peer, send), show
        self._seats = range(len(race.setup.players))
        self._teams = team_count(race.setup.board, len(self._seats))
        self._round = 0
        self._programs: dict[Seat, tuple[Choice | None, TeamPath]] = {}  # each with the path that it gives
        self._pointers: dict[Seat, Pointer] = {}
        self._lines: deque[TeamLine] = deque(maxlen=RECENT_LINES)
        self._shown: deque[str] = deque(maxlen=MAX_ROBOTS * RECENT_LINES)  # the ids of the latest lines
        self._heard: dict[Key, TeamNews] = {}

    def _team_of(self, seats: Iterable[Seat]) -> set[Seat]:
        """These seats and their teammates. It is empty in a race without teams."""
        teams = {seat % self._teams for seat in seats} if self._teams else set()
        return {seat for seat in self._seats if teams and seat % self._teams in teams}

    # This computer's screens

    def speaker_at(self, screen: ScreenState) -> Seat | None:
        """The seat for which that screen speaks to its team. It has none if opponents share it."""
        own = self._race.participants.seats_at_screen(screen)
        team = self._team_of(own[:1])
        return own[0] if team > {*own} else None

    def say(self, screen: ScreenState, text: str) -> None:
        if (seat := self.speaker_at(screen)) is not None:
            self._lines.append(line := TeamLine(secrets.token_hex(8), seat, clean_text(text, MAX_CHAT)))
            self._show_line(line)

    def point(self, screen: ScreenState, square: Square | None) -> None:
        if (seat := self.speaker_at(screen)) is not None:
            self._pointers.pop(seat, None)
            if square and self._race.setup.board.contains(square):
                self._pointers[seat] = Pointer(seat, square)

    def view(self, screen: ScreenState) -> TeamView | None:
        """A screen that opponents share gets only paths, for the teams of those who are being asked."""
        race, own = self._race, self._race.participants.seats_at_screen(screen)
        speaker = self.speaker_at(screen)
        asked = [prompt.question.seat for prompt in race.prompts.of(own)]
        if not (team := self._team_of(own if speaker is not None else asked)):
            return None
        holders, paths, pointers = race.participants.holders, [], []
        for key, news in (*self._heard.items(), (race.peer.key, self._news(team))):
            if news.round == self._round:
                paths += [each for each in news.paths if each.seat in team and self._drives(key, each.seat)]
                pointers += [
                    each for each in news.pointers if each.seat in team and holders[each.seat] == key
                ]
        if speaker is None:
            return TeamView(None, tuple(paths))
        on_board = (each for each in pointers if race.setup.board.contains(each.square))
        return TeamView(speaker, tuple(paths), tuple(on_board))

    def _drives(self, key: Key, seat: Seat) -> bool:
        return self._race.participants.driver_of(seat) == key

    def _show_line(self, line: TeamLine) -> None:
        participants, team = self._race.participants, self._team_of([line.seat])
        listeners = tuple(person.key for person in participants.people if person.seats[0] in team)
        self._shown.append(line.id)
        if text := clean_text(line.text, MAX_CHAT):
            player = participants.players[line.seat]
            self._show(ChatLine("said", player.name, player.model, text, listeners))

    # The other computers

    def link(self, key: Key) -> None:
        self._relay.link(key)

    def receive(self, link: Key, envelope: Envelope) -> None:
        race, news = self._race, self._relay.receive(link, envelope)
        if not news or news.race not in ("", race.founding.race):
            return
        self._heard[envelope.sender] = news
        for line in news.lines:
            if line.id not in self._shown and line.seat in race.participants.seats_at(envelope.sender):
                self._show_line(line)

    def update(self) -> None:
        """Follows the race, and tells each computer what has changed for its teams."""
        if not self._teams:
            return
        race = self._race
        if self._round != race.history.latest.state.round:
            self._round, self._programs, self._pointers = race.history.latest.state.round, {}, {}
        self._follow_programs()
        self._relay.update(self._news_for)

    def _news_for(self, computer: Key) -> TeamNews:
        race = self._race
        return self._news(
            self._team_of(race.participants.seats_at(computer) if race.peer.trusts(computer) else ())
        )

    def _news(self, seats: Collection[Seat]) -> TeamNews:
        paths = tuple(
            path for seat, (_choice, path) in self._programs.items() if seat in seats and path.steps
        )
        pointers = tuple(each for each in self._pointers.values() if each.seat in seats)
        lines = tuple(line for line in self._lines if line.seat in seats)
        if not (paths or pointers or lines):
            return TeamNews()
        return TeamNews(self._race.founding.race, self._round, paths, pointers, lines)

    def _follow_programs(self) -> None:
        """The paths stay while power downs are announced, and go when the robots move."""
        race = self._race
        if race.peer.is_over:
            self._programs = {}
        for question in race.history.latest.questions:
            if not isinstance(question, AskProgram | AskAnnounce) or not race.setup.settings.preview:
                self._programs = {}
            elif isinstance(question, AskProgram) and self._drives(race.peer.key, question.seat):
                self._follow_program(question.seat)

    def _follow_program(self, seat: Seat) -> None:
        race, draft = self._race, self._race.drafts.latest(seat)
        choice = race.answers.sealed_choice(seat) or (
            draft.choice if draft and draft.step == race.peer.step else None
        )
        if seat not in self._programs or self._programs[seat][0] != choice:
            prompt = race.prompts.prompt_for(seat)
            assert isinstance(prompt.question, AskProgram)
            self._programs[seat] = (choice, path_of(prompt.view, prompt.question, choice))
