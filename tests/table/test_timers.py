"""Races between computers that share one thread and a clock which the test moves."""

import pytest

from net.entries import RECORD_FORMAT, Founding
from net.identity import Identity
from net.ledger import Ledger
from net.messages import Memory
from net.storage import Reading
from roborally.courses.toml_format import dumps
from roborally.engine.events import PhaseBegan
from roborally.engine.questions import AskAnnounce, AskProgram, Program
from roborally.engine.race import RULES_VERSION
from roborally.engine.settings import Settings, Timer
from roborally.table import race_view, timers
from roborally.table.chance import Chance
from roborally.table.lineup import robots_of
from roborally.table.lockstep_game import Setup, as_json
from roborally.table.plans import Preferences
from roborally.table.players import MODELS, Place, Player
from roborally.table.racing import Racing
from roborally.table.thinker import Thinker
from roborally.table.views import Clock
from tests.table.rules import course_with

LAST, EVERYONE = Timer("last"), Timer("everyone", 20)


class Computer:
    def __init__(self, room, racing):
        self.room, self.racing = room, racing
        self.key = racing.peer.key
        self.keeps_pace = True

    @property
    def view(self):
        return race_view.view_of(self.racing)

    @property
    def asked(self):
        return [(each.question.seat, type(each.question)) for each in self.view.prompts]

    def send_race(self, _ledger, frames):
        self.room.frames += [(self.key, *frame) for frame in frames]

    def answer(self):
        self.racing.answerer.choose(self.view.prompts[0], None)
        self.room.settle()

    def act(self):
        self.racing.flush(self)
        if self.keeps_pace:
            self.racing.moments_seen = len(self.racing.story.moments)
        return self.racing.act()


class Room:
    def __init__(self, folder, people, bots, rules, settings):
        secrets = [bytes([number]) * 32 for number in range(len(people))]
        keys = [Identity(secret).key for secret in secrets]
        holders = [key for key, count in zip(keys, people, strict=True) for _ in range(count)] + [None] * bots
        course = course_with(*rules)
        places = [
            Place(Player(MODELS[at], MODELS[at], None if key else "easy"), key)
            for at, key in enumerate(holders)
        ]
        robots = robots_of(tuple(places), course.board)
        setup = Setup(
            RULES_VERSION, "", dumps(course), settings, tuple(each.player for each in robots), keys[0], True
        )
        founding = Founding(
            RECORD_FORMAT,
            "table",
            "race",
            tuple(sorted(keys)),
            tuple(each.key for each in robots),
            as_json(setup),
        )
        self.now, self.frames, self.computers = 0.0, [], []
        for number, secret in enumerate(secrets):
            stored = (folder / f"{number}.jsonl", Reading(Ledger(founding)), Memory(secret))
            nonces = Chance(number).nonces("race", ())
            racing = Racing(*stored, nonces, Preferences(), Thinker(False, list), [].append)
            for key in set(keys) - {racing.peer.key}:
                racing.peer.link(key)
            self.computers.append(Computer(self, racing))
        self.present = list(self.computers)

    def settle(self):
        while sum(each.act() for each in self.present) or self.frames:
            frames, self.frames = self.frames, []
            for each in self.present:
                for sender, _receiver, frame in (one for one in frames if one[1] == each.key):
                    each.racing.peer.receive(sender, frame)

    def wait(self, seconds, step=1):
        for _ in range(seconds // step):
            self.now += step
            for each in self.present:
                each.racing.peer.tick(self.now)
            self.settle()


@pytest.fixture
def race(tmp_path):
    """Takes the number of people at each computer, and gives the room and its computers."""
    rooms = []

    def race(*people, bots=0, rules=(), keeps_pace=True, **settings):
        rooms.append(room := Room(tmp_path, people, bots, rules, Settings(lives=None, **settings)))
        for each in room.computers:
            each.keeps_pace = keeps_pace
        while not all(each.view.prompts for each in room.computers):
            assert room.now < 10, "the race does not start"
            room.wait(1)
        return room, *room.computers

    yield race
    for computer in (each for room in rooms for each in room.computers):
        computer.racing.close()


def test_the_last_person_gets_thirty_seconds_and_everyone_sees_them_go(race):
    room, ada, bo, cy = race(1, 1, 1, timer=LAST)
    ada.answer()
    room.wait(35)
    assert ada.view.clocks == ()
    bo.answer()
    room.wait(29)
    assert ada.view.clocks == bo.view.clocks == cy.view.clocks == (Clock((2,), 1, 30, True),)
    assert cy.asked == [(2, AskProgram)]
    room.wait(1)
    assert (2, AskProgram) not in cy.asked
    assert ada.view.clocks == ()


def test_placed_cards_stay_and_the_gaps_are_filled(race):
    room, ada = race(1, timer=EVERYONE, power_down="immediate")
    prompt = ada.view.prompts[0]
    hand = prompt.question.hand
    ada.racing.answerer.draft(prompt, Program((hand[0],)))
    ada.racing.answerer.draft(prompt, Program((hand[4], None, hand[2])))
    room.wait(20)
    played = next(state for event, state in ada.view.moments if isinstance(event, PhaseBegan)).robots[0]
    assert (played.registers[0], played.registers[2]) == (hand[4], hand[2])
    assert len(set(played.registers) & set(hand)) == 5


@pytest.mark.parametrize("settings", [{"timer": LAST}, {}])
def test_nobody_is_hurried_for_bots(race, settings):
    room, ada = race(1, bots=2, **settings)
    room.wait(100)
    assert (ada.asked, ada.view.clocks) == ([(0, AskProgram)], ())


def test_someone_whose_robot_a_bot_drives_is_not_waiting(race):
    room, ada, bo = race(1, 1, timer=LAST)
    ada.racing.hand_to_bot(0, True)
    room.wait(3)
    assert not bo.view.seats[0].thinking
    assert bo.view.clocks == ()


def test_only_those_who_wait_can_give_more_time_and_only_for_this_question(race):
    room, ada, bo = race(1, 1, timer=LAST)
    ada.answer()
    room.wait(25)
    assert (ada.view.can_give_time, bo.view.can_give_time) == (True, False)
    for computer in (ada, ada, bo):
        computer.racing.give_time()
    room.settle()
    assert ada.view.clocks == (Clock((1,), 65, 90, True),)
    bo.answer()
    ada.answer()
    assert (bo.asked, bo.view.clocks) == ([(1, AskAnnounce)], (Clock((1,), 30, 30, True),))


def test_a_fixed_timer_times_everyone_at_once_and_takes_no_gifts(race):
    room, ada, _bo = race(1, 1, bots=1, timer=EVERYONE)
    room.wait(5)
    assert ada.view.clocks == (Clock((0,), 15, 20, True), Clock((1,), 15, 20, True))
    ada.answer()
    assert (ada.view.clocks, ada.view.can_give_time) == ((Clock((1,), 15, 20, True),), False)


def test_the_clock_starts_when_the_playback_reaches_the_question(race):
    room, ada = race(1, timer=EVERYONE, keeps_pace=False)
    room.wait(25)
    assert ada.view.clocks == (Clock((0,), 20, 20, False),)
    ada.keeps_pace = True
    room.settle()
    room.wait(3)
    assert ada.view.clocks == (Clock((0,), 17, 20, True),)


def test_the_clock_waits_forty_seconds_at_most_for_the_playback(race):
    room, ada = race(1, timer=EVERYONE, keeps_pace=False)
    room.wait(39)
    assert not ada.view.clocks[0].running
    room.wait(3)
    assert ada.view.clocks == (Clock((0,), 18, 20, True),)


def test_the_clock_stands_still_during_a_pause(race):
    room, ada, bo = race(1, 1, timer=LAST)
    ada.answer()
    room.wait(10)
    ada.racing.peer.set_paused(True)
    room.settle()
    room.wait(40)
    assert ada.view.clocks == (Clock((1,), 20, 30, False),)
    bo.racing.peer.set_paused(False)
    room.settle()
    room.wait(1)
    assert ada.view.clocks == (Clock((1,), 19, 30, True),)


def test_the_clock_stands_still_while_someone_is_missing(race):
    room, ada, bo = race(1, 1, timer=EVERYONE)
    room.present.remove(bo)
    room.wait(25)
    assert ada.view.hold.reason == "missing"
    own, theirs = ada.view.clocks
    assert (own.running, theirs.running) == (False, False)
    assert own.seconds >= 16


def test_someone_on_the_clock_is_not_called_slow_unless_the_clock_never_runs_out(race, monkeypatch):
    room, ada, bo = race(1, 1, timer=Timer("last", 60))
    ada.answer()
    monkeypatch.setattr(bo.racing.timekeeper, "keep_time", lambda _: Clock((1,), 50, 60, True))
    room.wait(59)
    assert ada.view.hold is None
    room.wait(101)
    assert ada.view.hold.reason == "slow"


def test_a_laptop_that_sleeps_loses_a_second(race):
    room, ada = race(1, timer=EVERYONE)
    room.wait(600, step=600)
    assert ada.view.clocks[0].seconds == 19


def test_people_at_one_screen_are_timed_in_turn_once_it_is_passed_to_them(race):
    room, screen = race(2, timer=EVERYONE)
    for seat in (0, 1):
        room.wait(10)
        assert screen.view.clocks == (Clock((seat,), 20, 20, False),)
        screen.racing.answerer.draft(screen.view.prompts[0], None)
        room.settle()
        room.wait(19)
        assert screen.asked[0] == (seat, AskProgram)
        room.wait(1)
        assert (seat, AskProgram) not in screen.asked


def test_the_person_who_waits_at_the_same_screen_can_give_time(race):
    room, screen = race(2, timer=LAST)
    assert screen.view.clocks == ()
    screen.answer()
    screen.racing.give_time()
    room.settle()
    assert screen.view.clocks == (Clock((1,), 60, 60, False),)


def test_a_player_with_two_robots_gets_time_for_each_and_shares_it_between_them(race):
    room, ada, bo = race(1, 1, rules=["racer_and_blocker"], timer=LAST)
    ada.answer()
    assert bo.view.clocks == ()
    ada.answer()
    room.wait(10)
    bo.answer()
    assert ada.view.clocks == (Clock((1, 3), 50, 60, True),)
    room.wait(50)
    assert (3, AskProgram) not in bo.asked


def test_a_robot_with_no_open_register_counts_as_finished():
    locked, free = AskProgram(0, (), ()), AskProgram(1, (10, 20), (0, 1))
    people, settings = [(0,), (1,)], Settings(timer=LAST)
    assert [timers.allowance(each, people, {0: locked, 1: free}, settings) for each in people] == [0, 30]
    assert timers.allowance((0,), people, {0: locked}, settings) == 30
