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
from roborally.table import arrival, commands, dispatch, loop
from roborally.table.commands import Command
from roborally.table.plans import Plan, Preferences
from roborally.table.players import Model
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

    def send(self, command: Command) -> None:
        self._inbox.put(lambda: dispatch.obey(self._session, command))

    def leave(self, retire: bool = False) -> None:
        """Says goodbye and closes, within about half a second. Unless retired, bots drive on for us."""
        self._inbox.put(lambda: self._session.leave(retire))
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
