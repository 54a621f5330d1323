"""A table, as the window and the commands use it. It runs on its own thread, so no call has to wait."""

import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, count
from pathlib import Path
from threading import Thread
from time import monotonic

from msgspec.structs import replace

from net.record.storage import StorageError
from net.transport.inbox import Inbox
from roborally import Refusal
from roborally.courses.course import Course
from roborally.engine.questions import Choice
from roborally.engine.settings import MAX_ROBOTS, Settings
from roborally.engine.state import Seat
from roborally.table import commands, loop, startup
from roborally.table.attendance import LocalPerson, ScreenState
from roborally.table.pages import CarriedDrafts
from roborally.table.people import OWN_SCREEN, TICKET_BYTES, Ticket
from roborally.table.plans import Plan, Preferences
from roborally.table.players import Model
from roborally.table.screen import Screen, ScreenLink, SessionJob
from roborally.table.session import Post, Session
from roborally.table.views import Listing, Prompt
from roborally.words import ENGLISH, _, best_language

__all__ = ["Plan", "Preferences", "Table"]

QUIET_REFRESH = 1.0  # seconds between two views for each further screen, while nothing happens


class Table(ScreenLink):
    """This computer's place at a table, and the `TableLink` of its own screen.

    Failures, in joining too, arrive as `view.closed`. A command that does not apply is ignored.
    """

    def __init__(self, begin: Callable[[ScreenState, Post], Session]) -> None:
        super().__init__(ScreenState(OWN_SCREEN), self._post_job)
        self.on_new_views: Callable[[], object] = lambda: None  # the table's thread calls it
        self._inbox = Inbox()
        self._session: Session
        self._screen_ids = count(OWN_SCREEN + 1)
        self._screens: list[Screen] = []  # the further ones that are open
        self._next_refresh = 0.0
        self._has_stopped = False
        self._thread = Thread(target=self._run, args=(begin,), name="table", daemon=True)
        self._thread.start()

    @classmethod
    def local(cls, plan: Plan, preferences: Preferences) -> "Table":
        return cls(partial(startup.open_table, plan, preferences, on_network=False))

    @classmethod
    def host(cls, plan: Plan, preferences: Preferences) -> "Table":
        return cls(partial(startup.open_table, plan, preferences, on_network=True))

    @classmethod
    def reopen(cls, preferences: Preferences) -> "Table":
        """Opens the lobby that this computer last kept after a network race, with its score."""
        return cls(partial(startup.reopen_table, preferences))

    @classmethod
    def join(cls, where: Listing | str, preferences: Preferences) -> "Table":
        """`where` may be a typed "ADDRESS[:PORT]". A race that has started is watched, or returned to."""
        return cls(partial(startup.join_table, where, preferences))

    @classmethod
    def resume(cls, record: Path, preferences: Preferences) -> "Table":
        return cls(partial(startup.resume_table, record, preferences))

    def add_screen(
        self,
        names: Sequence[str] = (),
        language: str = ENGLISH,
        tickets: Sequence[Ticket] = (),
        model: Model | None = None,
        carried: CarriedDrafts | None = None,
        wants_seat: bool = True,
    ) -> Screen:
        """Serves one more screen. Its people sit down if there is a lobby with room, and otherwise watch.

        At a private table it first waits to be let in.
        `tickets` are those of an earlier screen, in the order of `names`. They bring its people to this one,
        also from another computer, with the drafts that they have `carried`.
        """
        new_tickets = (secrets.token_bytes(TICKET_BYTES) for _name in names)
        named = dict(zip(chain(tickets, new_tickets), names[:MAX_ROBOTS], strict=False))
        people = [LocalPerson.holding(ticket, name, model) for ticket, name in named.items()]
        people = [replace(person, wants_seat=wants_seat) for person in people]
        state = ScreenState(next(self._screen_ids), people, best_language([language]), carried=carried)
        screen = Screen(state, self._post_job)
        self._screens.append(screen)
        self._post_job(lambda session: session.door.add_screen(state))
        if self._has_stopped:
            self._close_screens()
        return screen

    def announce_page(self, port: int) -> None:
        """Tells the other computers where this one serves guests, so that theirs can move here."""
        self._post_job(lambda session: setattr(session.page_directory, "port", port))

    @property
    def has_stopped(self) -> bool:
        return self._has_stopped

    def leave(self, retire: bool = False) -> None:
        """Says goodbye and closes, within about half a second. Unless retired, bots drive on for us."""
        self._post_job(lambda session: session.leave(retire))
        self._thread.join(timeout=2)

    # Shorthands for `send`. Each command is described in `commands`.

    def say(self, text: str) -> None:
        self.send(commands.Say(text))

    def add_person(self, name: str) -> None:
        self.send(commands.AddPerson(name))

    def rename(self, seat: int, name: str) -> None:
        self.send(commands.Rename(seat, name))

    def choose_model(self, seat: int, model: Model) -> None:
        self.send(commands.ChooseModel(seat, model))

    def choose_team(self, seat: int, team: int) -> None:
        self.send(commands.ChooseTeam(seat, team))

    def set_ready(self, ready: bool) -> None:
        self.send(commands.SetReady(ready))

    def remove(self, seat: int) -> None:
        self.send(commands.RemoveSeat(seat))

    def add_bot(self, level: str = "normal") -> None:
        self.send(commands.AddBot(level))

    def fill_with_bots(self) -> None:
        self.send(commands.FillWithBots())

    def choose_level(self, seat: int, level: str) -> None:
        self.send(commands.ChooseLevel(seat, level))

    def choose_course(self, course: Course) -> None:
        self.send(commands.ChooseCourse(course))

    def choose_settings(self, settings: Settings) -> None:
        self.send(commands.ChooseSettings(settings))

    def start(self) -> None:
        self.send(commands.StartRace())

    def answer(self, prompt: Prompt, choice: Choice) -> None:
        self.send(commands.AnswerPrompt(prompt.id, choice))

    def draft(self, prompt: Prompt, choice: Choice | None) -> None:
        self.send(commands.SaveDraft(prompt.id, choice))

    def give_time(self) -> None:
        self.send(commands.GiveTime())

    def suggest(self, prompt: Prompt) -> None:
        self.send(commands.AskForSuggestion(prompt.id))

    def keep_pace(self, moments_seen: int) -> None:
        self.send(commands.ReportPlayback(moments_seen))

    def try_again(self) -> None:
        self.send(commands.TryAgain())

    def pause(self, paused: bool) -> None:
        self.send(commands.Pause(paused))

    def stop_for_everyone(self) -> None:
        self.send(commands.StopForEveryone())

    def play_on(self) -> None:
        self.send(commands.PlayOn())

    def hand_to_bot(self, seat: Seat, handed: bool) -> None:
        self.send(commands.HandToBot(seat, handed))

    def want_last_round(self, wanted: bool) -> None:
        self.send(commands.WantLastRound(wanted))

    def go_on_without_them(self) -> None:
        self.send(commands.GoOnWithoutThem())

    def join_other_game(self) -> None:
        self.send(commands.JoinOtherGame())

    def ask_for_seat(self, seat: Seat | None) -> None:
        self.send(commands.AskForSeat(seat))

    def let_in(self, asker: str) -> None:
        self.send(commands.LetIn(asker))

    # The table's thread

    def _post_job(self, job: SessionJob) -> None:
        self._inbox.put(lambda: job(self._session))

    def _run(self, begin: Callable[[ScreenState, Post], Session]) -> None:
        try:
            with closing(begin(self._state, self._inbox.put)) as self._session:
                loop.serve(self._session, self._inbox, self._publish)
        except (Refusal, StorageError) as refusal:
            self.show_closed(partial(str, refusal))
        except Exception as error:  # or the window would wait for ever on a table that is gone
            logging.getLogger(__name__).exception("The table has stopped")
            cause = repr(error)
            self.show_closed(
                lambda: _("Something went wrong ({cause}). The game is saved.").format(cause=cause),
                failed=True,
            )
        finally:
            self._has_stopped = True
            self._close_screens()
            self.on_new_views()

    def _publish(self, has_news: bool) -> None:
        """Further screens get new views on news, when the own screen does, and otherwise once a second."""
        has_changed = self.refresh(self._session)
        if has_news or has_changed or monotonic() >= self._next_refresh:
            self._next_refresh = monotonic() + QUIET_REFRESH
            for screen in list(self._screens):
                has_changed |= screen.refresh(self._session)
                if screen.view.closed:
                    self._screens.remove(screen)
        if has_changed:
            self.on_new_views()

    def _close_screens(self) -> None:
        """They are not told what went wrong, since that may name this computer's files."""
        for screen in list(self._screens):
            screen.show_closed(lambda: _("The table has closed."))
