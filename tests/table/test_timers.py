import pytest

from roborally.engine.events import PhaseBegan
from roborally.engine.questions import AskAnnounce, AskProgram, Program
from roborally.engine.settings import Settings, Timer
from roborally.table.commands import GiveTime, HandToBot, Pause, SaveDraft
from roborally.table.race import time_limits
from roborally.table.views import Clock

LAST, EVERYONE = Timer("last"), Timer("everyone", 20)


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
    ada.send(SaveDraft(prompt.id, Program((hand[0],))))
    ada.send(SaveDraft(prompt.id, Program((hand[4], None, hand[2]))))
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
    ada.send(HandToBot(0, True))
    room.wait(3)
    assert not bo.view.seats[0].thinking
    assert bo.view.clocks == ()


def test_only_those_who_wait_can_give_more_time_and_only_for_this_question(race):
    room, ada, bo = race(1, 1, timer=LAST)
    ada.answer()
    room.wait(25)
    assert (ada.view.can_give_time, bo.view.can_give_time) == (True, False)
    for screen in (ada, ada, bo):
        screen.send(GiveTime())
    assert ada.view.clocks == (Clock((1,), 65, 90, True),)
    bo.answer()
    ada.answer()
    assert (bo.asked, bo.view.clocks) == ([(1, AskAnnounce)], (Clock((1,), 30, 30, True),))


def test_a_fixed_timer_times_everyone_at_once_and_takes_no_extra_time(race):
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
    ada.send(Pause(True))
    room.wait(40)
    assert ada.view.clocks == (Clock((1,), 20, 30, False),)
    bo.send(Pause(False))
    room.wait(1)
    assert ada.view.clocks == (Clock((1,), 19, 30, True),)


def test_the_clock_stands_still_while_someone_is_missing(race):
    room, ada, bo = race(1, 1, timer=EVERYONE)
    room.present.remove(bo.computer)
    room.wait(25)
    assert ada.view.hold.reason == "missing"
    own, theirs = ada.view.clocks
    assert (own.running, theirs.running) == (False, False)
    assert own.seconds >= 16


def test_someone_on_the_clock_is_not_called_slow_unless_the_clock_never_runs_out(race, monkeypatch):
    room, ada, bo = race(1, 1, timer=Timer("last", 60))
    ada.answer()
    monkeypatch.setattr(bo.race.timers, "run", lambda _: {bo.state.keys[0]: Clock((1,), 50, 60, True)})
    room.wait(59)
    assert ada.view.hold is None
    room.wait(101)
    assert ada.view.hold.reason == "slow"


def test_the_time_spent_watching_and_choosing_does_not_count_towards_calling_a_friend_slow(race):
    room, ada, friends = race(1, 2)
    room.wait(50)
    ada.answer()
    friends.answer()
    room.wait(28)
    assert ada.view.hold is None
    room.wait(3)
    (thinker,) = (seat.player.name for seat in ada.view.seats if seat.thinking)
    assert (ada.view.hold.reason, ada.view.hold.names) == ("slow", (thinker,))


def test_a_laptop_that_sleeps_loses_a_second(race):
    room, ada = race(1, timer=EVERYONE)
    room.wait(600, step=600)
    assert ada.view.clocks[0].seconds == 19


def test_people_at_one_screen_are_timed_in_turn_once_it_is_passed_to_them(race):
    room, screen = race(2, timer=EVERYONE)
    for seat in (0, 1):
        room.wait(10)
        assert screen.view.clocks == (Clock((seat,), 20, 20, False),)
        screen.send(SaveDraft(screen.view.prompts[0].id, None))
        room.wait(19)
        assert screen.asked[0] == (seat, AskProgram)
        asked = screen.view.prompts[0].id
        room.wait(1)
        assert (screen.view.receipts[-1].prompt, screen.view.receipts[-1].by) == (asked, "timer")


def test_the_person_who_waits_at_the_same_screen_can_give_time(race):
    _room, screen = race(2, timer=LAST)
    assert screen.view.clocks == ()
    screen.answer()
    screen.send(GiveTime())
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
    assert [time_limits.allowance(each, people, {0: locked, 1: free}, settings) for each in people] == [0, 30]
    assert time_limits.allowance((0,), people, {0: locked}, settings) == 30


def test_extra_time_outlasts_its_giver(race):
    room, ada, bo, chidi = race(1, 1, 1, timer=Timer("last"))
    ada.answer()
    bo.answer()
    ada.send(GiveTime())
    room.wait(35)

    ada.send(HandToBot(0, True))
    room.wait(1)

    assert chidi.view.clocks == (Clock((2,), 24, 60, True),)
