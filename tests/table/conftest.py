import pytest
from msgspec.structs import replace

from roborally import bots
from roborally.courses.library import load
from roborally.courses.toml_format import parse
from roborally.engine.settings import Settings
from roborally.table import session
from roborally.table.commands import AnswerPrompt
from roborally.table.race.bot_pool import BotPool
from roborally.table.table import Plan, Preferences, Table
from tests.lan.lab import ENDLESS, eventually
from tests.table.stopwatch import TimedRoom


def _agree(*tables):
    lobbies = [table.view.lobby for table in tables]
    return not all(lobbies) or len({len(lobby.seats) for lobby in lobbies}) == 1


class Room:
    """Real tables on 127.0.0.1, with the test as the people at them."""

    def __init__(self):
        self.tables = []

    def _keep(self, table):
        self.tables.append(table)
        eventually(lambda: table.view.lobby or table.view.race or table.view.closed)
        return table

    @staticmethod
    def preferences(*names, **changes):
        return replace(Preferences(names, interface="127.0.0.1", roll_call=True), **changes)

    @staticmethod
    def plan(course=None, bots=0, start_at=None, seed=None, **settings):
        return Plan(course or load("Clockwork"), Settings(**settings), ("normal",) * bots, start_at, seed)

    def local(self, *names, **plan):
        return self._keep(Table.local(self.plan(**plan), self.preferences(*names)))

    def host(self, *names, grace=30, **plan):
        return self._keep(Table.host(self.plan(**plan), self.preferences(*names, grace=grace)))

    def join(self, table, *names, grace=30):
        where = table if isinstance(table, str) else table.view.address
        guest = self._keep(Table.join(where, self.preferences(*names, grace=grace)))
        eventually(
            lambda: (
                not names
                or not (view := guest.view).lobby
                or view.closed
                or any(seat.mine for seat in view.lobby.seats)
            )
        )
        # The opener tells the guest before it shows itself.
        eventually(lambda: isinstance(table, str) or guest.view.closed or _agree(table, guest))
        return guest

    @staticmethod
    def add_screen(table, *names, **details):
        screen = table.add_screen(names, **details)
        eventually(lambda: screen.view.lobby or screen.view.race)
        return screen

    @staticmethod
    def catch_up(table):
        """Returns once every screen of that table shows the effect of all the commands sent so far."""
        marker = table.add_screen()
        eventually(lambda: marker.view.lobby or marker.view.race)
        marker.close()
        eventually(lambda: marker.view.closed)

    def reopen(self):
        return self._keep(Table.reopen(self.preferences()))

    def resume(self, record):
        return self._keep(Table.resume(record, self.preferences()))

    @staticmethod
    def crash(*tables):
        """Their files and sockets close, and they say no goodbye."""
        for table in tables:
            table._post_job(lambda session: session._close(None))
        for table in tables:
            table._thread.join()

    def racing(self, *names, grace=30, **plan):
        """A computer for each name, in the first round of a race that nobody can soon win or drop out of."""
        host = self.host(
            names[0], grace=grace, start_at=len(names), **{"lives": None, "course": parse(ENDLESS)} | plan
        )
        tables = [host, *(self.join(host, name, grace=grace) for name in names[1:])]
        eventually(lambda: all(table.view.race and table.view.race.prompts for table in tables))
        return tables

    @staticmethod
    def play(tables, until):
        def move():
            for table in tables:
                for prompt in table.view.race.prompts if table.view.race else ():
                    table.send(AnswerPrompt(prompt.id, bots.choose(prompt.view, prompt.question)))
            return until()

        return eventually(move)

    def finish(self, tables):
        self.play(tables, lambda: all(table.view.lobby and table.view.race for table in tables))


@pytest.fixture
def room(monkeypatch):
    """Its bots think on the table's thread, which saves starting workers."""
    monkeypatch.setattr(session, "BotPool", lambda in_worker, wake: BotPool(False, wake))
    yield (room := Room())
    for table in room.tables:
        table.leave()


@pytest.fixture
def race(tmp_path):
    """Takes the number of people at each computer, and gives the room and its screens."""
    rooms = []

    def race(*people, bots=0, rules=(), keeps_pace=True, **settings):
        rooms.append(room := TimedRoom(tmp_path, people, bots, rules, Settings(lives=None, **settings)))
        for each in room.screens:
            each.keeps_pace = keeps_pace
        while not all(each.view.prompts for each in room.screens if each.state.people):
            assert room.now < 10, "the race does not start"
            room.wait(1)
        return room, *room.screens

    yield race
    for computer in (each for room in rooms for each in room.computers):
        computer.race.close()
