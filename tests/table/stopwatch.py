"""Races between computers that share one thread and a clock which the test moves."""

from types import SimpleNamespace

from net.identity import Identity
from net.peer import PrivateState
from net.record.ledger import Ledger
from net.record.storage import Reading, read_private_state, read_record
from roborally.courses.toml_format import dumps
from roborally.table import commands, dispatch
from roborally.table.attendance import Attendance, ScreenState
from roborally.table.lobby.roster import Roster
from roborally.table.lobby.start import founding_of
from roborally.table.lobby.teams import in_teams
from roborally.table.plans import Preferences
from roborally.table.players import MODELS, Player, RosterSeat
from roborally.table.race import view
from roborally.table.race.bot_pool import BotPool
from roborally.table.race.runner import RaceRunner
from roborally.table.randomness import Randomness
from tests.table.rules import course_with


class Screen:
    """One screen of a computer. Each command is followed by all that comes of it."""

    def __init__(self, computer, state):
        self.computer, self.state, self.room = computer, state, computer.room
        self.keeps_pace = True

    @property
    def race(self):
        return self.computer.race

    @property
    def view(self):
        return view.view_of(self.race, self.state)

    @property
    def asked(self):
        return [(each.question.seat, type(each.question)) for each in self.view.prompts]

    def send(self, command):
        session = SimpleNamespace(
            is_closed=False, lobby=None, race=self.race, attendance=self.computer.attendance
        )
        dispatch.carry_out(session, self.state, command)
        self.room.settle()

    def answer(self, choice=None):
        self.send(commands.AnswerPrompt(self.view.prompts[0].id, choice))


class Computer:
    def __init__(self, room, number, people):
        """`people` is how many share its own screen, or else a list of how many each screen has."""
        self.room, self.number, self.secret = room, number, bytes([number]) * 32
        self.key = Identity(self.secret).key
        counts = people if isinstance(people, list) else [people]
        self.screens = [Screen(self, ScreenState(screen)) for screen in range(len(counts))]
        self.attendance = Attendance(self.screens[0].state, Randomness(number))
        for screen in self.screens[1:]:
            self.attendance.add_screen(screen.state)
        self.people = [
            self.attendance.add_person(screen.state, "")
            for screen, count in zip(self.screens, counts, strict=True)
            for _ in range(count)
        ]

    def start(self, path, reading, private):
        nonces, bots = Randomness(self.number).nonces("race", ()), BotPool(False, list)
        self.race = RaceRunner(
            path, reading, private, nonces, Preferences(roll_call=True), self.attendance, bots, [].append
        )
        for other in self.room.computers:
            if other is not self:
                self.race.peer.link(other.key)

    def restart(self):
        record = self.race.archive.path
        self.race.close()
        self.start(record, read_record(record), read_private_state(record))

    def resume(self):
        self.restart()
        self.race.resume(read_private_state(self.race.archive.path).note)

    def lose(self, screen):
        """A further screen is gone, and the race has not been told."""
        self.screens.remove(screen)
        self.attendance.remove_screen(screen.state)
        self.attendance.departed.clear()

    def send_race(self, _ledger, frames):
        self.room.frames += [(self.key, *frame) for frame in frames]

    def act(self):
        self.race.flush(self)
        for screen in self.screens:
            if screen.keeps_pace:
                history = self.race.history.at(screen.state.id)
                history.moments_seen = len(history.moments)
        return self.race.act()


class TimedRoom:
    def __init__(self, folder, people, bots, rules, settings):
        self.now, self.frames = 0.0, []
        self.computers = [Computer(self, number, each) for number, each in enumerate(people)]
        self.present = list(self.computers)
        self.screens = [screen for computer in self.computers for screen in computer.screens]
        holders = [(each.key, person.key) for each in self.computers for person in each.people]
        seats = tuple(
            RosterSeat(Player(model, model, None if peer else "easy"), peer, person)
            for model, (peer, person) in zip(MODELS, holders + [(None, "")] * bots, strict=False)
        )
        course = course_with(*rules)
        roster = Roster(dumps(course), settings, in_teams(seats, course.board))
        founding = founding_of(roster, "table", "race", self.computers[0].key, on_network=True)
        for each in self.computers:
            each.start(folder / f"{each.number}.jsonl", Reading(Ledger(founding)), PrivateState(each.secret))

    def settle(self):
        while sum(each.act() for each in self.present) or self.frames:
            frames, self.frames = self.frames, []
            for each in self.present:
                for sender, _receiver, frame in (one for one in frames if one[1] == each.key):
                    each.race.peer.receive(sender, frame)

    def leave(self, screen):
        screen.race.peer.leave()
        self.settle()
        self.present.remove(screen.computer)

    def resume(self, *screens):
        """Their computers start again from their files, and have a few seconds to meet."""
        for computer in (screen.computer for screen in screens):
            computer.resume()
            self.present = [*(each for each in self.present if each is not computer), computer]
            for other in self.present[:-1]:
                other.race.peer.link(computer.key)
        self.wait(3)

    def wait(self, seconds, step=1):
        for _ in range(seconds // step):
            self.now += step
            for each in self.present:
                each.race.peer.tick(self.now)
            self.settle()
