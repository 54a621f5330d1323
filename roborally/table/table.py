"""A table, as the window and the commands use it. It runs on its own thread, so no call has to wait."""

import logging
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event, Thread

from msgspec.structs import replace

from net.record.storage import StorageError
from net.transport.inbox import Inbox
from roborally import Refusal
from roborally.courses.course import Course
from roborally.engine.questions import Choice
from roborally.engine.settings import Settings
from roborally.engine.state import Seat
from roborally.table import arrival, loop
from roborally.table.lobby.roster import Opener
from roborally.table.lobby.seating import ChooseModel, ChooseTeam, Ready, Rename, Request, Sit
from roborally.table.plans import Plan, Preferences
from roborally.table.players import MAX_NAME, Model, clean_text
from roborally.table.race.runner import Racing
from roborally.table.session import Session
from roborally.table.views import Listing, Prompt, TableView
from roborally.words import _

__all__ = ["Plan", "Preferences", "Table"]


class Table:
    """Failures, in joining too, arrive as `view.closed`. A call that does not apply is ignored."""

    def __init__(self, arrive: Callable[[arrival.Post], Session]) -> None:
        self.view = TableView()
        self.changed = Event()  # set whenever there is a new view
        self._inbox = Inbox()
        self._session: Session
        self._thread = Thread(target=self._run, args=(arrive,), name="table", daemon=True)
        self._thread.start()

    @classmethod
    def local(cls, plan: Plan, preferences: Preferences) -> "Table":
        return cls(partial(arrival.open_table, plan, preferences, on_network=False))

    @classmethod
    def host(cls, plan: Plan, preferences: Preferences) -> "Table":
        return cls(partial(arrival.open_table, plan, preferences, on_network=True))

    @classmethod
    def join(cls, where: Listing | str, preferences: Preferences) -> "Table":
        """`where` may be a typed "ADDRESS[:PORT]". A race that has started is watched, or returned to."""
        return cls(partial(arrival.join_table, where, preferences))

    @classmethod
    def resume(cls, record: Path, preferences: Preferences) -> "Table":
        return cls(partial(arrival.resume_table, record, preferences))

    def say(self, text: str) -> None:
        self._inbox.put(lambda: self._session.say(text))

    def leave(self, retire: bool = False) -> None:
        """Says goodbye and closes, within about half a second. Unless retired, bots drive on for us."""
        self._inbox.put(lambda: self._session.leave(retire))
        self._thread.join(timeout=2)

    # The lobby. A seat is an index into `LobbyView.seats`.

    def add_person(self, name: str) -> None:
        self._request(Sit(clean_text(name, MAX_NAME)))

    def rename(self, seat: int, name: str) -> None:
        self._request(Rename(seat, clean_text(name, MAX_NAME)))

    def choose_model(self, seat: int, model: Model) -> None:
        self._request(ChooseModel(seat, model))

    def choose_team(self, seat: int, team: int) -> None:
        """People pick their own; the opener can move anyone. A bot in a full team swaps."""
        self._request(ChooseTeam(seat, team))

    def set_ready(self, ready: bool) -> None:
        self._request(Ready(ready))

    def remove(self, seat: int) -> None:
        """Anyone can remove a second person at their own screen; the opener also bots and other computers."""
        self._inbox.put(lambda: self._session.lobby and self._session.lobby.remove(seat))

    def add_bot(self, level: str = "normal") -> None:
        self._as_opener(lambda opener: opener.add_bot(level))

    def fill_with_bots(self) -> None:
        """Adds `LobbyView.bots_wanted` of them."""
        self._as_opener(lambda opener: opener.fill_with_bots())

    def choose_level(self, seat: int, level: str) -> None:
        self._as_opener(lambda opener: opener.choose_level(seat, level))

    def choose_course(self, course: Course) -> None:
        self._as_opener(lambda opener: opener.choose_course(course))

    def choose_settings(self, settings: Settings) -> None:
        self._as_opener(lambda opener: opener.choose_settings(settings))

    def start(self) -> None:
        self._inbox.put(lambda: self._session.start())

    # The race

    def answer(self, prompt: Prompt, choice: Choice) -> None:
        self._in_race(lambda racing: racing.answerer.choose(prompt, choice))

    def draft(self, prompt: Prompt, choice: Choice | None) -> None:
        """What is answered if time runs out; None is the default. Gaps in a program are filled at random.

        Call it when the question is shown to its person, and again whenever they change anything.
        """
        self._in_race(lambda racing: racing.answerer.draft(prompt, choice))

    def give_time(self) -> None:
        """Gives the last person 30 seconds more, if `RaceView.can_give_time`."""
        self._in_race(lambda racing: racing.give_time())

    def suggest(self, prompt: Prompt) -> None:
        """A bot's choice arrives as `RaceView.suggestion`."""
        self._in_race(lambda racing: racing.answerer.suggest(prompt))

    def keep_pace(self, moments_seen: int) -> None:
        """Clocks wait for the screen. So does a bot that drives for a person, when no person drives."""
        self._in_race(lambda racing: setattr(racing, "moments_seen", moments_seen))

    def try_again(self) -> None:
        """In a local game: a new race with the same docks and the same deal."""
        self._inbox.put(lambda: self._session.try_again())

    def pause(self, paused: bool) -> None:
        self._in_race(lambda racing: racing.peer.set_paused(paused))

    def hand_to_bot(self, seat: Seat, handed: bool) -> None:
        self._in_race(lambda racing: racing.hand_to_bot(seat, handed))

    def want_last_round(self, wanted: bool) -> None:
        """Once every person present wants it, the engine announces `LastRoundCalled`."""
        self._in_race(lambda racing: racing.want_last_round(wanted))

    def go_on_without_them(self) -> None:
        """Acts on `RaceView.hold`."""
        self._in_race(lambda racing: racing.peer.go_on_without_them())

    def join_other_game(self) -> None:
        """When the games have diverged: keeps ours as a separate record, and follows theirs."""
        self._inbox.put(lambda: self._session.join_other_game())

    def ask_for_seat(self, seat: Seat | None) -> None:
        self._in_race(lambda racing: racing.ask_for_seat(seat))

    def let_in(self, asker: str) -> None:
        self._in_race(lambda racing: racing.let_in(asker))

    # The table's thread

    def _request(self, request: Request) -> None:
        self._inbox.put(lambda: self._session.lobby and self._session.lobby.request(request))

    def _as_opener(self, action: Callable[[Opener], None]) -> None:
        self._inbox.put(lambda: action(lobby) if isinstance(lobby := self._session.lobby, Opener) else None)

    def _in_race(self, action: Callable[[Racing], None]) -> None:
        self._inbox.put(lambda: action(racing) if (racing := self._session.racing) else None)

    def _run(self, arrive: Callable[[arrival.Post], Session]) -> None:
        try:
            with closing(arrive(self._inbox.put)) as self._session:
                loop.serve(self._session, self._inbox, self._publish)
        except (Refusal, StorageError) as refusal:
            self._publish(replace(self.view, closed=str(refusal)))
        except Exception as error:  # or the window would wait for ever on a table that is gone
            logging.getLogger(__name__).exception("The table has stopped")
            self._publish(
                replace(
                    self.view,
                    closed=_("Something went wrong ({cause}). The game is saved.").format(cause=repr(error)),
                    failed=True,
                )
            )

    def _publish(self, view: TableView) -> None:
        if view != self.view:
            self.view = view
            self.changed.set()
