"""Nothing that a person has set is lost, and the table announces a power down from the switch."""

import os

import pytest

from roborally.engine import setting_up
from roborally.engine.events import Announced, Programmed
from roborally.engine.questions import AskAnnounce, AskProgram, AskStayDown, PowerDown, Program
from roborally.engine.settings import Timer
from roborally.presenter.context import ScreenHooks
from roborally.presenter.panels.confirmed import confirmed_program
from roborally.presenter.race import RacePresenter
from roborally.table.codec import decode_view, encode_view
from roborally.table.commands import SaveDraft
from roborally.table.views import TableView


class Presented:
    """A new presenter for one of the stopwatch's screens, as a new window or page would have."""

    def __init__(self, screen, address="127.0.0.1:1"):
        self.screen, self.send, self._address = screen, screen.send, address
        self.race = RacePresenter(self, self.view, ScreenHooks(None, [].append, None), None)
        for _step in ("arrives", "joins the table's pace", "plays"):
            self.update()

    @property
    def view(self):
        return decode_view(encode_view(TableView(address=self._address, race=self.screen.view)))

    def update(self, elapsed_ms=60_000):
        self.race.update(self.view, elapsed_ms)
        return self.race.prompt

    def fill(self):
        prompt = self.update()
        for card in prompt.question.hand[: len(prompt.cards.empty)]:
            prompt.pick(card)
        self.update()
        return prompt

    def confirmed(self):
        self.update()
        return confirmed_program(self.race.context, self.race.prompts)


def events(screen, kind):
    return [event for event, _ in screen.view.moments if isinstance(event, kind)]


@pytest.mark.parametrize("option", ["crab_legs", "flywheel", "gyroscopic_stabilizer"])
def test_cards_options_orders_and_the_switch_outlast_the_screen_and_a_crash(race, monkeypatch, option):
    monkeypatch.setattr(setting_up, "OPTIONS", [option])
    room, ada = race(1, rules=["starting_option"], options=True)
    prompt = (first := Presented(ada)).race.prompt
    hand, cards = prompt.question.hand, prompt.cards
    if option == "crab_legs":
        move, turn = next((a, b) for a in hand for b in hand if prompt.question.ways_to_pair(a, b))
        prompt.put(3, move)
        prompt.pair(option, 3, turn)
    else:
        prompt.put(3, hand[0])
        cards.give(option, hand[1]) if option == "flywheel" else cards.flip(option)
    prompt.orders.give("loss", "ask")
    prompt.switch().flip()
    first.update()
    assert prompt.draft.pairs or prompt.draft.stored or prompt.draft.switched_on

    moved = Presented(ada).race.prompt
    room.resume(ada)
    for again in (moved, Presented(ada).race.prompt):
        assert (again.draft, again.orders.changes, again.switch().on) == (
            prompt.draft,
            (("loss", "ask"),),
            True,
        )


def test_an_immediate_power_down_is_kept_with_the_cards_under_it(race):
    room, ada = race(1, power_down="immediate")
    prompt = (first := Presented(ada)).fill()
    prompt.switch().flip()
    first.update()
    room.resume(ada)
    again = Presented(ada).race.prompt
    assert again.sits_out and again.registers == prompt.registers


def test_a_confirmed_program_stands_when_its_player_leaves_and_returns_in_time(race):
    room, ada, bo = race(1, 1)
    prompt = Presented(bo).fill()
    prompt.switch().flip()
    prompt.confirm()
    room.leave(bo)
    assert ada.view.seats[1].stand_in
    room.resume(bo)
    shown = Presented(bo).confirmed()
    assert (bo.asked, shown.robot.registers, shown.switch.on) == ([], prompt.registers, True)

    Presented(ada).fill().confirm()
    assert prompt.registers in [each.registers for each in events(bo, Programmed)]
    assert events(bo, Announced) == [Announced(1)]


def test_placing_a_card_does_not_wait_for_the_disk_but_sealing_does(race, monkeypatch):
    _room, ada, _bo = race(1, 1)
    synced = []
    monkeypatch.setattr(os, "fsync", synced.append)
    prompt = Presented(ada).fill()
    assert not synced
    prompt.confirm()
    assert synced


def test_a_shared_screen_gets_no_confirmed_program_and_a_restored_draft_starts_no_clock(race):
    room, screen = race(2, timer=Timer("everyone", 20))
    first, second = screen.view.prompts
    screen.send(SaveDraft(second.id, Program(second.question.hand[:1])))
    screen.answer(Program(first.question.hand[:5]))
    room.resume(screen)
    assert [draft.question.seat for draft in screen.view.drafts] == [1]
    assert not screen.view.clocks[0].running


def test_the_switch_can_change_until_all_have_confirmed_and_nobody_is_asked_again(race):
    _room, ada, bo = race(1, 1)
    (presented := Presented(ada)).fill().confirm()
    presented.confirmed().switch.flip()
    Presented(bo).fill().confirm()
    assert events(ada, Announced) == [Announced(0)]
    assert len(ada.view.receipts) == len(bo.view.receipts) == 1


def test_the_timer_takes_the_switch_as_it_stands(race):
    room, ada, _bo = race(1, 1, timer=Timer("everyone", 5))
    Presented(ada).race.prompt.switch().flip()
    room.wait(5)
    assert events(ada, Announced) == [Announced(0)]


def test_a_script_that_sets_no_switch_is_asked_as_before(race):
    _room, ada = race(1)
    ada.answer()
    assert ada.asked == [(0, AskAnnounce)]
    ada.answer(PowerDown(True))
    assert events(ada, Announced) == [Announced(0)]


@pytest.mark.parametrize(("address", "seconds_left"), [(None, 20), ("127.0.0.1:1", 10)])
def test_the_menu_stops_the_clock_in_a_local_game_only(race, address, seconds_left):
    room, ada = race(1, timer=Timer("everyone", 20))
    presented = Presented(ada, address)
    presented.race.menu.turn_to("choices")
    room.wait(10)
    presented.update()
    assert (ada.view.clocks[0].seconds, presented.race.banner()) == (seconds_left, None)
    presented.race.menu.turn_to(None)
    room.wait(1)
    assert ada.view.clocks[0].seconds == seconds_left - 1


def test_the_menu_stops_the_playback_in_a_local_game(race):
    _room, ada = race(1)
    (presented := Presented(ada, None)).fill().confirm()
    presented.update(0)
    playback = presented.race.context.playback
    shown = playback.shown
    presented.race.menu.turn_to("choices")
    presented.update()
    assert playback.shown == shown and not playback.caught_up
    presented.race.menu.turn_to(None)
    presented.update()
    assert playback.shown > shown


@pytest.mark.parametrize(
    ("button", "announced", "next_question"),
    [("Keep running", [], AskProgram), ("Power down", [Announced(0)], AskStayDown)],
)
def test_someone_who_has_had_no_switch_this_round_is_asked(race, button, announced, next_question):
    _room, ada = race(1)
    ada.answer()
    prompt = Presented(ada).update()
    assert ada.asked == [(0, AskAnnounce)]
    next(each for each in prompt.message().actions if each.label == button).perform()
    assert (ada.asked, events(ada, Announced)) == ([(0, next_question)], announced)
