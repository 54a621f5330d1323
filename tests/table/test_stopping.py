"""Stopping for everyone, and the roll call."""

import pytest

from roborally import cli
from roborally.engine.questions import Program
from roborally.engine.settings import Timer
from roborally.table.commands import (
    GoOnWithoutThem,
    HandToBot,
    PlayOn,
    ReportPlayback,
    SaveDraft,
    StopForEveryone,
)
from roborally.table.records.saves import unfinished_games
from roborally.table.table import Preferences, Table
from roborally.table.views import RoundPlayed
from roborally.ui import app
from roborally.ui.state.app_state import AppState
from tests.lan.lab import Process, eventually
from tests.table.test_drafts import Presented


def counts(screen):
    call = screen.view.roll_call
    return len(call.here), len(call.missing)


def stop_and_close(room, screen):
    screen.send(StopForEveryone())
    assert all(each.race.peer.may_close for each in room.present)
    room.present.clear()


def test_a_stop_closes_every_screen_and_a_majority_resumes_with_its_cards(room):
    tables = ada, bo, _cy = room.racing("Ada", "Bo", "Cy")
    watcher = room.join(ada)
    eventually(lambda: watcher.view.race.moments)
    (prompt,) = bo.view.race.prompts
    bo.draft(prompt, draft := Program(prompt.question.hand[:2]))
    eventually(lambda: bo.view.race.drafts)
    ada.stop_for_everyone()
    eventually(lambda: all(each.view.closed for each in (*tables, watcher)))
    assert {each.view.race.roll_call.stopped_by for each in (*tables, watcher)} == {"Ada"}
    assert not any(seat.away for each in (*tables, watcher) for seat in each.view.race.seats)
    eventually(lambda: len(unfinished_games()) == 3)

    back = ada, bo = room.resume(ada.view.race.record), room.resume(bo.view.race.record)
    eventually(lambda: bo.view.race.roll_call.can_play_on)
    assert not ada.view.race.prompts and not bo.view.race.prompts
    bo.play_on()
    (again,) = eventually(lambda: bo.view.race.prompts)
    assert (again.question, bo.view.race.drafts[0].choice) == (prompt.question, draft)
    room.play(back, lambda: any(isinstance(each, RoundPlayed) for each in ada.view.race.milestones))
    assert ada.view.race.seats[2].stand_in
    assert [(line.kind, line.name) for line in ada.view.chat] == [("absent", "Cy")]


def test_headless_peers_need_no_roll_call(room):
    ada, bo = room.racing("Ada", "Bo", max_rounds=1)
    ada.stop_for_everyone()
    ada.leave()  # as closing the window does
    eventually(lambda: len(unfinished_games()) == 2)
    back = [Table.resume(each.view.race.record, room.preferences(headless=True)) for each in (ada, bo)]
    room.tables += back
    eventually(lambda: all(each.view.race and each.view.race.everyone_has_the_result for each in back))


def test_no_bot_or_timer_answers_until_play_on_even_when_all_are_back(race):
    room, ada, bo = race(1, 1, timer=Timer("everyone", 5))
    room.wait(3)
    stop_and_close(room, ada)
    room.resume(ada, bo)
    bo.send(HandToBot(1, True))
    room.wait(60)
    assert (counts(bo), bo.view.roll_call.stopped_by) == ((2, 0), bo.view.seats[0].player.name)
    assert (ada.asked, ada.view.clocks, ada.race.peer.sealed()) == ([], (), set())
    bo.send(PlayOn())
    room.wait(1)
    assert ada.view.roll_call is ada.view.hold is None
    assert [seat.thinking for seat in ada.view.seats] == [True, False]
    assert ada.view.clocks[0].seconds == 4


def test_too_few_must_choose_to_continue_without_the_others(race):
    room, ada, *_ = race(1, 1, 1)
    stop_and_close(room, ada)
    room.resume(ada)
    ada.send(PlayOn())
    room.wait(60)
    call = ada.view.roll_call
    assert (counts(ada), call.can_play_on, call.can_go_on, ada.asked) == ((1, 2), False, True, [])
    ada.send(GoOnWithoutThem())
    assert ada.asked and [seat.stand_in for seat in ada.view.seats] == [False, True, True]


def test_leaving_a_roll_call_leaves_the_others_at_it_and_lets_nobody_go_on_alone(race):
    room, ada, bo = race(1, 1)
    stop_and_close(room, ada)
    room.resume(ada, bo)
    room.leave(bo)
    call = ada.view.roll_call
    assert (counts(ada), call.is_closing, call.can_play_on) == ((1, 1), False, False)


def test_a_latecomer_with_a_stored_stop_joins_the_race_that_has_gone_on(race):
    room, ada, bo, cy = race(1, 1, 1)
    stop_and_close(room, cy)
    room.resume(ada, bo)
    ada.send(PlayOn())
    assert ada.view.seats[2].stand_in
    room.resume(cy)
    assert cy.asked and ada.view.roll_call is cy.view.roll_call is None


def test_someone_who_missed_the_stop_gets_a_roll_call_and_answers_nothing(race):
    room, ada, bo, cy = race(1, 1, 1)
    room.present.remove(cy.computer)
    room.wait(3)
    stop_and_close(room, ada)
    room.present.append(cy.computer)
    room.resume(bo)
    assert (counts(cy), cy.view.roll_call.is_closing, cy.asked) == ((2, 1), False, [])


def test_after_a_crash_of_all_a_majority_waits_for_play_on_or_for_the_last_one(race):
    room, ada, bo, cy = race(1, 1, 1)
    room.present.clear()
    room.resume(ada, bo)
    room.wait(60)
    assert (counts(ada), ada.view.roll_call.can_play_on, ada.asked) == ((2, 1), True, [])
    room.resume(cy)
    assert ada.asked and bo.asked and cy.asked


def test_someone_who_returns_to_a_running_race_holds_nobody_up_and_sees_no_old_hand(race):
    room, ada, bo, cy = race(1, 1, 1, power_down="immediate")
    room.leave(cy)
    ada.answer()
    bo.answer()
    cy.computer.resume()
    cy.computer.act()
    assert cy.asked == []
    room.resume(cy)
    assert ada.view.roll_call is cy.view.roll_call is None
    assert [prompt.view.state.round for prompt in cy.view.prompts] == [2]


@pytest.mark.parametrize("network", [True, False])
def test_a_screen_that_has_not_come_back_is_missing_at_the_roll_call(race, network):
    room, ada, phone, *others = race([1, 1], *[1] * network)
    ada.computer.lose(phone)
    room.present.clear()
    room.resume(ada, *others)
    room.wait(60)
    assert (counts(ada), ada.asked) == ((1 + network, 1), [])
    ada.send(PlayOn())
    room.wait(1)
    assert ada.asked and ada.view.seats[1].stand_in and not ada.view.seats[1].thinking


def test_bots_do_not_play_on_when_everyone_has_left_unless_someone_says_so(race):
    room, host, phone = race([0, 1], bots=1)
    host.computer.lose(phone)
    host.race.remove_screen(phone.state)
    room.wait(60)
    assert (counts(host), host.race.peer.step) == ((0, 1), 1)
    host.keeps_pace = False
    host.send(PlayOn())
    assert host.view.roll_call is None and host.race.peer.step > 1


@pytest.mark.parametrize(("hands_over", "seconds"), [(True, 32), (False, 72)])
def test_a_screen_that_never_reports_its_playback_does_not_excuse_a_slow_player(race, hands_over, seconds):
    room, ada, phone, cy = race([1, 1], 1, keeps_pace=False)
    ada.send(ReportPlayback(len(ada.view.moments)))
    cy.send(SaveDraft(cy.view.prompts[0].id, None))
    ada.answer()
    phone.send(HandToBot(1, True)) if hands_over else phone.answer()
    room.wait(seconds - 6)
    assert ada.view.hold is None
    room.wait(6)
    assert ada.view.hold.reason == "slow"


def cut_off(room, screen, seconds):
    """The time passes on both sides. Afterwards only the others are present."""
    others = [each for each in room.present if each is not screen.computer]
    for side in ([screen.computer], others):
        room.present = side
        room.wait(seconds)


def test_a_stop_that_comes_after_the_end_closes_nobodys_results(race):
    room, ada, bo, cy = race(1, 1, 1, max_rounds=1, power_down="immediate")
    room.present.remove(cy.computer)
    room.wait(40)
    ada.answer()
    bo.answer()
    assert ada.race.peer.is_over
    room.present.append(cy.computer)
    cy.send(StopForEveryone())
    room.wait(3)
    for peer in (each.race.peer for each in (ada, bo, cy)):
        assert (peer.is_over, peer.is_closing, peer.stopped_by) == (True, False, None)


def test_a_stop_says_whom_it_did_not_reach(race):
    room, ada, bo, cy = race(1, 1, 1)
    cut_off(room, cy, 4)
    assert ada.view.can_stop and not cy.view.can_stop
    stop_and_close(room, ada)
    name = cy.view.seats[2].player.name
    assert ada.view.roll_call.untold == bo.view.roll_call.untold == (name,)
    message = Presented(ada).race.roll_call().message
    assert "not for everyone" in message.title and name in message.text


def test_a_stop_that_nobody_heard_does_not_halt_the_race_that_has_gone_on(race):
    room, ada, bo, cy = race(1, 1, 1)
    room.present = [cy.computer]
    cy.send(StopForEveryone())
    assert cy.view.roll_call.untold == ()
    room.wait(3)
    assert cy.race.peer.may_close and len(cy.view.roll_call.untold) == 2
    room.present = [ada.computer, bo.computer]
    room.wait(40)
    room.resume(cy)
    assert all(each.asked and not each.view.roll_call for each in (ada, bo, cy))
    stop_and_close(room, cy)
    assert cy.view.roll_call.untold == ()


def test_a_screen_that_is_missing_after_a_restart_in_a_running_race_is_only_absent(race):
    room, ada, phone, bo = race([1, 1], 1)
    ada.computer.lose(phone)
    room.resume(ada)
    assert ada.asked and ada.view.roll_call is bo.view.roll_call is None
    ada.answer()
    bo.answer()
    room.wait(90)
    guest = bo.view.seats[1]
    assert guest.away and bo.view.hold.names == (guest.player.name,)


def test_a_stop_is_credited_to_its_person_after_a_resume_also_without_their_computer(race):
    room, ada, phone, bo = race([1, 1], 1)
    stop_and_close(room, phone)
    for screen in (bo, ada):
        room.resume(screen)
        assert screen.view.roll_call.stopped_by == bo.view.seats[1].player.name


def test_a_script_that_asks_for_no_roll_call_is_asked_and_plays_on_after_the_grace_time(room):
    tables = room.racing("Ada", "Bo", "Cy")
    room.crash(*tables)
    preferences = Preferences(interface="127.0.0.1", grace=0.5)
    back = [Table.resume(tables[0].view.race.record, preferences)]
    room.tables += back
    eventually(lambda: back[0].view.race and back[0].view.race.prompts)
    assert back[0].view.race.roll_call is None
    back.append(Table.resume(tables[1].view.race.record, preferences))
    room.tables.append(back[1])
    room.play(back, lambda: any(isinstance(each, RoundPlayed) for each in back[0].view.race.milestones))


def test_the_menu_asks_for_a_roll_call():
    state = AppState(Preferences())
    assert state.table_preferences.roll_call
    state.close()


@pytest.mark.parametrize("command", [["play"], ["host"], ["join", "127.0.0.1:1"], ["resume"]])
def test_each_command_with_a_window_asks_for_a_roll_call(room, monkeypatch, command):
    if command == ["resume"]:
        (table,) = room.racing("Ada")
        room.crash(table)
        command = ["resume", str(table.view.race.record)]
    opened = []
    monkeypatch.setattr(app, "run", lambda _preferences, open_table, *_rest: opened.append(open_table))
    cli.main([*command, "--interface", "127.0.0.1"])
    assert opened[0].args[-1].roll_call


def test_a_headless_peer_reports_a_stop_and_ends_well(room):
    ada = room.host("Ada", start_at=2)
    bo = Process("join", ada.view.address, "--headless", "--interface", "127.0.0.1")
    try:
        eventually(lambda: ada.view.race and ada.view.race.prompts)
        ada.stop_for_everyone()
        assert bo.wait() == 0
        assert len(bo.events("stopped", name="Ada")) == 1
    finally:
        bo.popen.kill()
