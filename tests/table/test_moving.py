"""Guests who move between computers, stay away, are slow, or have lost their tickets."""

from pathlib import Path

import pytest

from net.record.storage import read_record
from roborally.engine.questions import AskProgram, Program
from roborally.engine.settings import Timer
from roborally.table import commands
from roborally.table.attendance import LocalPerson, ScreenState
from roborally.table.pages import CarriedDraft, CarriedDrafts, fingerprint
from roborally.table.race.arrivals import ARRIVAL_TIME
from roborally.table.race.stand_ins import BOT_TIME, StandIns
from roborally.table.views import Clock
from roborally.words import speaking
from tests.table.stopwatch import Screen

GUEST = 1  # the seat, after that of the person at the same computer's own screen


def visit(host, person, carried=None):
    """A further screen at that screen's computer."""
    computer = host.computer
    screen = Screen(computer, ScreenState(10 + len(computer.screens), [person], carried=carried))
    computer.screens.append(screen)
    computer.attendance.add_screen(screen.state)
    computer.race.add_screen(screen.state)
    host.room.settle()
    return screen


def disconnect(screen, is_connected=False):
    screen.state.is_connected = is_connected
    screen.race.update_people()
    screen.room.settle()


def carrying(prompt, choice, is_confirmed=False):
    draft = CarriedDraft(prompt.step, fingerprint(prompt.question), choice, is_confirmed)
    return CarriedDrafts("race", 1, (draft,))


def test_a_guest_has_their_hand_and_the_time_that_was_left_before_the_charter_changes(race):
    room, ada, bo, cy, _di = race([1, 1], 1, 1, timer=Timer("everyone", 60))
    hand = bo.view.prompts[0].question
    room.wait(20)
    [before] = [clock.seconds for clock in cy.view.clocks if clock.seats == (GUEST,)]
    room.present.remove(ada.computer)
    room.wait(3)
    bo = visit(cy, bo.state.people[0])
    assert bo.view.prompts[0].question == hand and bo.view.hold.names == (ada.view.seats[0].player.name,)
    assert [clock.seconds for clock in cy.view.clocks if clock.seats == (GUEST,)] == [before] and before < 45
    bo.answer()
    room.wait(30)
    assert not bo.view.hold and GUEST in cy.race.peer.sealed() and not cy.view.seats[GUEST].stand_in


def test_an_opponents_computer_cannot_say_that_someone_has_spent_their_time_there(race):
    room, ada, bo = race(1, 1, timer=Timer("everyone", 60), power_down="immediate")
    states, spent = bo.race.states, (ada.race.peer.step + 1, Clock((0,), 1, 60, True))
    states.update_person(ada.state.keys[0], clock=spent)
    ada.answer(), bo.answer()
    room.wait(3)
    assert states.own.people[ada.state.keys[0]].clock[0] == ada.race.peer.step
    assert ada.view.prompts and all(clock.seconds > 50 for clock in ada.view.clocks)


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_draft_is_brought_along_also_if_it_was_sealed_at_the_old_computer(race, is_confirmed):
    room, ada, bo, cy, _di = race([1, 1], 1, 1)
    prompt = bo.view.prompts[0]
    program = Program(prompt.question.hand[4::-1])
    if is_confirmed:
        bo.answer(program)
    room.present.remove(ada.computer)
    bo = visit(cy, bo.state.people[0], carrying(prompt, program, is_confirmed))
    room.wait(35)
    assert bo.view.drafts[0].choice.cards == program.cards
    assert (GUEST in cy.race.peer.sealed()) == is_confirmed == (not bo.view.prompts)


def test_an_answer_that_was_left_behind_does_not_stand_when_its_guest_comes_back(race):
    room, ada, bo, cy = race([1, 1], 1)
    bo.answer()
    for host in (cy, ada):
        bo = visit(host, bo.state.people[0])
    room.wait(12)
    assert bo.asked == [(GUEST, AskProgram)] and GUEST not in cy.race.peer.sealed()


def test_a_page_cannot_bring_cards_that_it_was_not_dealt(race):
    _room, _ada, bo, cy = race([1, 1], 1)
    prompt, others = bo.view.prompts[0], cy.view.prompts[0].question.hand
    bo = visit(cy, bo.state.people[0], carrying(prompt, Program(others[:5]), is_confirmed=True))
    assert set(bo.view.drafts[0].choice.cards).isdisjoint(others)


def test_a_guest_can_continue_without_a_majority(race):
    room, big_screen, bo, cy = race([0, 1], 1)
    room.present.remove(big_screen.computer)
    bo = visit(cy, bo.state.people[0])
    room.wait(35)
    assert (bo.view.hold.reason, bo.view.hold.names) == ("minority", ("The big screen",))
    with speaking("nb"):
        assert bo.view.hold.names == ("Storskjermen",)
    bo.send(commands.GoOnWithoutThem())
    assert not bo.view.hold and bo.asked == [(0, AskProgram)]


def test_a_computer_is_named_after_its_own_player_and_not_after_a_guest_who_has_come_to_it(race):
    room, ada, bo, cy = race([1, 1], 1)
    visit(cy, bo.state.people[0])
    room.wait(12)
    names = [seat.player.name for seat in ada.view.seats]
    assert ada.race.participants.names_at(cy.computer.key) == [names[2], names[GUEST]]


def test_no_bot_answers_for_a_guest_between_two_live_computers(race):
    room, ada, bo, cy = race([1, 1], 1)
    for host in (cy, ada, cy):
        bo = visit(host, bo.state.people[0])
        room.wait(2)
        assert bo.asked == [(GUEST, AskProgram)] and GUEST not in host.race.peer.sealed()
    room.wait(10)
    assert ada.race.peer.charter.seats[GUEST].owner == cy.computer.key and bo.asked


@pytest.mark.parametrize("retires", [False, True])
def test_the_guests_of_a_computer_that_leaves_are_given_time_to_move(race, retires):
    room, ada, _bo, cy = race([1, 1], 1)
    ada.race.peer.leave(retires, spared=ada.race.participants.guests_seats())
    room.settle()
    room.present.remove(ada.computer)
    room.wait(3)
    assert cy.race.peer.sealed() == {0} and not cy.view.seats[GUEST].retiring
    room.wait(int(ARRIVAL_TIME))
    assert cy.race.peer.sealed() == {0, GUEST}


def test_a_guest_whose_computer_is_not_resumed_is_at_the_roll_call_of_another(race):
    room, _ada, bo, cy, di = race([1, 1], 1, 1)
    cy.send(commands.StopForEveryone())
    room.present.clear()
    room.resume(cy, di)
    bo = visit(cy, bo.state.people[0])
    assert bo.state.keys[0] in di.view.roll_call.here
    bo.send(commands.PlayOn())
    room.wait(2)
    assert bo.asked == [(GUEST, AskProgram)] and di.race.peer.charter.seats[GUEST].holder == cy.computer.key


def test_a_barred_computers_guests_can_move_and_its_own_people_cannot(race):
    room, ada, bo, cy, di = race([1, 1], 1, 1)
    cy.answer(), di.answer()
    room.wait(35)
    cy.send(commands.GoOnWithoutThem())
    room.wait(2)
    assert ada.view.hold.reason == "barred"
    assert not visit(cy, ada.state.people[0]).view.prompts and visit(cy, bo.state.people[0]).view.prompts


def test_a_slow_guest_gets_a_bot_and_their_computer_stays(race):
    room, ada, bo, cy = race([1, 1], 1)
    ada.answer(), cy.answer()
    room.wait(35)
    for screen in (ada, cy):
        assert (screen.view.hold.reason, screen.view.hold.is_about_guests) == ("slow", True)
    assert not bo.view.hold
    step = cy.race.peer.step
    cy.send(commands.GoOnWithoutThem())
    assert cy.race.peer.step > step and not cy.race.peer.offences() and bo.view.seats[GUEST].stand_in
    bo.send(commands.HandToBot(GUEST, False))
    assert not cy.view.seats[GUEST].stand_in


def test_guests_at_a_lone_computer_need_not_wait_for_one_another_for_ever(race):
    room, _big_screen, ada, bo = race([0, 1, 1])
    ada.answer()
    room.wait(35)
    ada.send(commands.GoOnWithoutThem())
    assert bo.view.seats[1].stand_in and not ada.view.hold


def test_a_computer_that_gives_its_slow_guest_no_bot_is_itself_slow(race, monkeypatch):
    room, ada, _bo, cy = race([1, 1], 1)
    monkeypatch.setattr(StandIns, "_seats_wanted", lambda _: set())
    ada.answer(), cy.answer()
    room.wait(35)
    for _double_click in range(2):
        cy.send(commands.GoOnWithoutThem())
    assert not cy.view.hold and not cy.race.peer.offences()
    room.wait(int(BOT_TIME))
    cy.send(commands.GoOnWithoutThem())
    assert cy.race.peer.offences() == {ada.computer.key: "slow"}


@pytest.mark.parametrize("has_screen", [True, False])
def test_a_bot_drives_once_the_timer_has_answered_twice_for_an_absent_guest(race, has_screen):
    room, ada, bo = race([1, 1], timer=Timer("everyone", 10), power_down="immediate")
    if not has_screen:
        ada.computer.lose(bo)
    disconnect(bo)
    while not ada.view.seats[GUEST].stand_in:
        assert ada.race.history.latest.state.round <= 2
        room.wait(1)
    assert [each.by for each in ada.race.prompts.receipts_of([GUEST])][:2] == ["timer", "timer"]
    assert not ada.view.seats[0].stand_in
    disconnect(bo, True) if has_screen else visit(ada, bo.state.people[0])
    assert not ada.view.seats[GUEST].stand_in


@pytest.mark.parametrize("computer", [0, 1])
@pytest.mark.parametrize("at_roll_call", [False, True])
def test_a_guest_with_a_cleared_browser_picks_their_name_and_is_let_in(race, computer, at_roll_call):
    room, ada, bo, cy = race([1, 1], 1)
    person, hand = LocalPerson.holding(bytes(32), "Someone"), bo.view.prompts[0].question
    if at_roll_call:
        cy.send(commands.StopForEveryone())
        ada.computer.lose(bo)
        room.resume(ada, cy)
    again = visit((ada, cy)[computer], person)
    if not at_roll_call:
        assert not again.view.claimable
        disconnect(bo)
    again.send(commands.ClaimToBe(again.view.claimable[0].key))
    [request] = ada.view.requests
    assert request.kind == "moved" and not again.view.requests
    ada.send(commands.LetIn(request.asker))
    ada.send(commands.PlayOn())
    room.wait(3)
    assert again.view.prompts[0].question == hand and again.view.people[GUEST].key == person.key
    assert not visit(cy, bo.state.people[0]).view.prompts


def test_a_stored_record_in_which_a_seat_has_moved_is_read_whole():
    reading = read_record(Path(__file__).parent / "samples" / "claimed-seat.jsonl")
    charter, holders = reading.ledger.charter, reading.ledger.founding.holders
    assert not reading.damage and len(reading.ledger.steps) > charter.after
    assert (charter.seats[0].holder, charter.seats[0].claim) == (holders[1], 1)
    assert holders[0] not in charter.members and charter.entitles(holders[0])
