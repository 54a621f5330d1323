"""One playback for the room: presenters at several computers, on a clock that the test moves."""

import pytest
from msgspec.structs import replace

from net.hashing import LONGEST_LEAP
from net.messages import MAX_NOTE
from roborally.engine.events import RoundBegan
from roborally.engine.settings import Timer
from roborally.presenter.context import ScreenHooks
from roborally.presenter.playback.controls import SpeedControl
from roborally.presenter.race import RacePresenter
from roborally.table.attendance import ScreenState
from roborally.table.commands import ChangePace, Say, WantSkip
from roborally.table.pace import Position
from roborally.table.race.peer_state import Pace, PlaybackNote, Speaker
from roborally.table.views import TableView
from tests.table.conftest import race  # noqa: F401 (a fixture)
from tests.table.stopwatch import Screen

FRAME_MS = 200


class Watching:
    """A presenter for one of the stopwatch's screens."""

    def __init__(self, screen):
        self.screen, self.send, screen.keeps_pace = screen, screen.send, False
        self.race = RacePresenter(self, self.view, ScreenHooks(None, [].append, None), None)
        self.playback = self.race.context.playback

    @property
    def view(self):
        return TableView(address="127.0.0.1:1", race=self.screen.view)

    @property
    def title(self):
        return self.race.heading().title

    def action(self, name):
        return next(each for each in self.race.playback_actions() if each.name == name)

    def press(self, name):
        self.action(name).perform()

    def choose_own_pace(self):
        self.race.menu.turn_to("choices")
        next(each for each in self.race.menu.message().actions if each.name == "own-pace").perform()
        self.race.update(self.view, 0)


def frame(screens, elapsed_ms, speeds):
    """All at the same instant, so none has heard yet what another reports in it."""
    for each, view, speed in [*zip(screens, (each.view for each in screens), speeds, strict=True)]:
        each.race.update(view, elapsed_ms, speed)


def play(screens, ms=0, frame_ms=FRAME_MS, speed=1):
    """Ends with a frame that takes no time, in which each hears what the others have said."""
    for elapsed in [frame_ms] * (ms // frame_ms) + [0, 0]:
        frame(screens, elapsed, [speed] * len(screens))


def positions(*screens):
    return {(each.playback.position.moment, each.playback.position.offset) for each in screens}


@pytest.fixture
def round_of(race):  # noqa: F811
    """The room and its screens, a second into the first round."""

    def round_of(*people, **settings):
        room, *screens = race(*people, bots=2, power_down="immediate", edges="walled", **settings)
        watching = [*map(Watching, screens)]
        play(watching, 60_000, frame_ms=30_000)
        for screen in screens:
            if screen.view.prompts:
                screen.answer()
        play(watching)
        play(watching, 1000, frame_ms=1000)
        assert all(each.playback.running for each in watching)
        return room, *watching

    return round_of


def test_screens_keep_the_tables_pace_whatever_speed_each_prefers(round_of):
    _room, ada, phone, bo = round_of([1, 1], 1)
    for _frame in range(8):
        frame([ada, phone, bo], FRAME_MS, speeds=(4, 0.5, 2))
        assert len(positions(ada, phone, bo)) == 1
    assert {each.playback.speed for each in (ada, phone, bo)} == {1}
    assert ada.playback.running


def test_the_time_before_a_step_arrives_is_no_part_of_it(race):  # noqa: F811
    _room, screen = race(1, bots=1, power_down="immediate")
    play([ada := Watching(screen)], 60_000, frame_ms=30_000)
    screen.answer()
    play([ada], 60_000, frame_ms=60_000)
    assert ada.playback.running and ada.playback.position.offset == 0


def test_a_screen_that_has_stalled_jumps_to_the_others_without_a_sound(round_of):
    _room, ada, bo = round_of(1, 1)
    play([ada], 3000, frame_ms=1000)
    bo.playback.take_begun()
    play([bo])
    assert bo.playback.shown == ada.playback.shown
    assert len(bo.playback.take_begun()) == 1


def test_a_late_screen_and_a_restarted_computer_join_the_others_and_pull_nobody_ahead(round_of):
    room, ada, bo, cy = round_of(1, 1, 1)
    before = ada.playback.shown
    ada.screen.computer.attendance.add_screen(state := ScreenState(7))
    ada.screen.race.add_screen(state)
    late = Watching(Screen(ada.screen.computer, state))
    cy.screen.computer.restart()
    cy.screen.computer.act()
    room.present.remove(cy.screen.computer)
    play([again := Watching(cy.screen)])
    assert again.playback.caught_up  # it has heard nobody yet
    room.present.append(cy.screen.computer)
    room.wait(2)
    play([late, again, ada, bo])
    assert {each.playback.shown for each in (ada, bo, late, again)} == {before}


def test_a_pause_takes_everyone_to_the_same_picture_and_anyone_ends_it(round_of):
    _room, ada, bo, watcher = round_of(1, [1, 0])
    ada.press("pause-playback")
    at = positions(ada)
    play([ada, bo, watcher], 5000, frame_ms=1000)
    assert positions(ada, bo, watcher) == at
    assert bo.title == watcher.title == f"Paused by {ada.race.context.name(0)}"
    bo.press("step")
    play([ada, bo, watcher], 1000)
    assert len(positions(ada, bo, watcher) - at) == 1 and ada.playback.paused
    watcher.press("pause-playback")
    play([ada, bo, watcher], 200)
    assert ada.playback.running and ada.title == "Guest plays on"


def test_a_screen_that_was_ahead_of_a_pause_goes_back_and_logs_nothing_twice(round_of):
    _room, ada, bo = round_of(1, 1)
    play([bo], 3000, frame_ms=3000)
    logged = [*bo.race.log.newest_first()]
    ada.press("pause-playback")
    play([ada, bo])
    assert len(positions(ada, bo)) == 1
    ada.press("pause-playback")
    play([ada, bo])
    play([ada, bo], 3000, frame_ms=3000)
    assert [*bo.race.log.newest_first()] == logged != []


def test_speed_is_the_tables_and_all_see_who_chose_it_for_a_while(round_of):
    _room, ada, bo = round_of(1, 1)
    own = SpeedControl(1, None)
    bo.race.speed_control(own).choose(0.5)
    play([ada, bo])
    assert ada.playback.speed == ada.race.speed_control(own).speed == 0.5
    assert ada.title == f"{ada.race.context.name(1)} chose 0.5×"
    play([ada, bo], 3000, frame_ms=1000)
    assert "chose" not in ada.title


def test_skipping_takes_everyone_who_is_looking(round_of):
    _room, ada, phone, watcher, bo = screens = round_of([1, 1, 0], 1)
    screens, at = screens[1:], positions(ada)
    assert watcher.action("skip").perform is None
    watcher.send(WantSkip("race", 9999))
    for voter, news in ((ada, "1 of 3 wants to skip"), (bo, "2 of 3 want to skip")):
        voter.press("skip")
        play(screens)
        assert phone.title == phone.action("skip").label == news
    bo.press("skip")  # takes it back
    phone.race.context.viewing.is_present = False
    play(screens)
    assert (positions(*screens), bo.action("skip").label) == (at, "1 of 2 wants to skip")
    target = bo.playback.next_round
    bo.press("skip")
    play(screens)
    assert len(positions(*screens)) == 1 and watcher.playback.shown >= target
    assert isinstance(ada.race.context.race.moments[target].event, RoundBegan)
    assert not ada.screen.view.skip_vote.wanted_by


def test_a_person_at_their_own_pace_is_left_alone_and_can_come_back(round_of):
    _room, ada, bo = round_of(1, 1)
    bo.choose_own_pace()
    at = positions(ada)
    bo.press("skip")
    play([ada, bo], speed=4)
    assert (positions(ada), bo.playback.speed, ada.screen.view.skip_vote.voters) == (at, 4, 1)
    assert bo.race.prompt
    bo.choose_own_pace()
    play([ada, bo])
    assert bo.playback.shown == ada.playback.shown and positions(ada) == at


def test_watching_again_is_private_and_the_table_plays_on(round_of):
    _room, ada, bo = round_of(1, 1)
    play([ada, bo], 1000)
    before = ada.playback.shown
    bo.press("from-the-start")
    bo.press("pause-playback")
    play([ada, bo], 1000)
    assert bo.race.shown.playback.paused and ada.playback.running
    bo.press("skip")
    assert bo.race.shown.playback.shown == ada.playback.shown > before


def test_clocks_wait_out_a_long_pause_and_then_start_even_for_a_stalled_screen(round_of):
    room, ada, bo = round_of(1, 1, timer=Timer("everyone", 20))
    ada.press("pause-playback")
    room.wait(50)
    assert [clock.running for clock in ada.screen.view.clocks] == [False, False]
    assert not ada.screen.view.hold
    play([ada])
    ada.press("pause-playback")
    play([ada])
    play([ada], 60_000, frame_ms=60_000)
    assert [(clock.seconds, clock.running) for clock in bo.screen.view.clocks] == [(20, True)] * 2


def test_a_playback_that_every_screen_has_stopped_showing_holds_no_clock_for_ever(round_of):
    room, ada, _bo = round_of(1, 1, timer=Timer("everyone", 20))
    room.wait(42)
    assert [clock.running for clock in ada.screen.view.clocks] == [True, True]


def test_forged_counts_and_positions_and_commands_for_another_race_change_nothing(round_of):
    room, ada, bo = round_of(1, 1)
    before, states = ada.screen.view.anchor, bo.screen.race.states
    bo.send(ChangePace("another", "pause", Position()))
    bo.send(ChangePace("race", "skip", Position(9999)))
    forged = PlaybackNote(Pace(LONGEST_LEAP + 1, paused=True), Position(9999))
    bo.screen.race.playback.update = lambda: None
    for note in (forged, replace(forged, pace=Pace())):
        states.update(playback=note)
        room.settle()
        assert ada.screen.view.anchor == before


def test_a_change_of_pace_cannot_make_the_notes_that_repeat_it_too_long_to_be_read(round_of):
    room, ada, bo = round_of(1, 1)
    ada.send(Say("A line that takes room in the note. " * 8))
    bo.screen.race.playback.update = lambda: None
    bo.screen.race.states.update(playback=PlaybackNote(Pace(1, by=Speaker(name="x" * (MAX_NOTE - 400)))))
    room.settle()
    assert len(ada.screen.race.states.own_note()) < MAX_NOTE and not ada.screen.view.anchor.changes
