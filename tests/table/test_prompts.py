"""Prompt ids and receipts, and the clocks of people who each have a screen."""

import pytest

from roborally.engine import setting_up
from roborally.engine.events import LastRoundCalled, OrdersGiven
from roborally.engine.questions import AskAnnounce, Program
from roborally.engine.settings import Timer
from roborally.table import commands
from roborally.table.views import Clock, Receipt


def test_a_prompt_keeps_its_id_while_it_is_open_and_its_answer_leaves_a_receipt(race):
    room, ada, bo = race(1, 1)
    (first,), (theirs,) = ada.view.prompts, bo.view.prompts
    ada.answer(Program())
    room.wait(3)
    assert (ada.view.prompts, ada.view.receipts) == ((), (Receipt(first.id, "person"),))
    assert (bo.view.prompts, bo.view.receipts) == ((theirs,), ())

    bo.answer()
    (second,) = ada.view.prompts
    ada.send(commands.AnswerPrompt(first.id, Program()))
    assert isinstance(second.question, AskAnnounce) and second.id not in (first.id, theirs.id)
    assert (ada.view.prompts, len(ada.view.receipts)) == ((second,), 1)


def test_a_receipt_says_when_the_timer_or_a_bot_has_answered(race):
    room, ada, bo = race(1, 1, timer=Timer("everyone", 5))
    (timed,), (handed,) = ada.view.prompts, bo.view.prompts
    bo.send(commands.HandToBot(1, True))
    room.wait(5)
    assert ada.view.receipts == (Receipt(timed.id, "timer", timed),)
    assert bo.view.receipts == (Receipt(handed.id, "bot"),)


def test_the_spare_hand_comes_in_a_new_prompt(race, monkeypatch):
    monkeypatch.setattr(setting_up, "OPTIONS", ["recompile"])
    _room, ada = race(1, rules=["starting_option"], options=True)
    (dealt,) = ada.view.prompts
    ada.answer(Program(redraw=True))
    (spare,) = ada.view.prompts
    assert spare.question.redrawn and spare.id != dealt.id
    assert ada.view.receipts == (Receipt(dealt.id, "person"),)


def test_a_question_that_comes_back_has_a_new_id(race):
    _room, ada = race(1, keeps_pace=False)
    (before,) = ada.view.prompts
    ada.send(commands.HandToBot(0, True))
    ada.send(commands.HandToBot(0, False))
    (after,) = ada.view.prompts
    assert after.question == before.question and after.id != before.id


@pytest.mark.parametrize("order", ["x" * 5000, "blåbær", "\udce9"], ids=["long", "not ASCII", "not text"])
def test_an_answer_that_the_others_would_refuse_counts_as_the_default(race, order):
    _room, ada, bo = race(1, 1)
    ada.answer(Program(orders=(("loss", order),)))
    bo.answer()
    assert bo.asked == [(1, AskAnnounce)]
    assert not [event for event, _ in ada.view.moments if isinstance(event, OrdersGiven)]


def test_each_screen_has_its_own_clock_which_waits_for_its_own_playback(race):
    room, ada, bo, cy = race([1, 1], 1, timer=Timer("everyone", 20), keeps_pace=False)
    ada.send(commands.ReportPlayback(len(ada.view.moments)))
    room.wait(5)
    bo.send(commands.ReportPlayback(len(bo.view.moments)))
    room.wait(5)
    expected = (Clock((0,), 10, 20, True), Clock((1,), 15, 20, True), Clock((2,), 20, 20, False))
    assert ada.view.clocks == bo.view.clocks == cy.view.clocks == expected


def test_the_timer_takes_each_persons_own_draft(race):
    room, ada, bo = race([1, 1], timer=Timer("everyone", 5), power_down="immediate")
    placed = []
    for screen in (ada, bo):
        (prompt,) = screen.view.prompts
        placed.append(prompt.question.hand[:5])
        screen.send(commands.SaveDraft(prompt.id, Program(placed[-1])))
    ada.send(commands.SaveDraft(bo.view.prompts[0].id, None))
    room.wait(5)
    for seat, screen in enumerate((ada, bo)):
        assert placed[seat] in [state.robots[seat].registers for _, state in screen.view.moments]


def test_only_the_person_who_waits_can_give_extra_time(race):
    _room, ada, bo, watcher = race([1, 1, 0], timer=Timer("last"))
    ada.answer()
    assert [each.view.can_give_time for each in (ada, bo, watcher)] == [True, False, False]
    for screen in (ada, bo, watcher):
        screen.send(commands.GiveTime())
    assert bo.view.clocks == (Clock((1,), 60, 60, True),)


@pytest.mark.parametrize("cy_agrees", [False, True])
def test_each_screen_votes_for_its_own_people_and_a_watcher_has_no_vote(race, cy_agrees):
    _room, shared, cy, _watcher = race([2, 1, 0])
    shared.send(commands.WantLastRound(True))
    cy.send(commands.WantLastRound(cy_agrees))
    assert [seat.wants_last_round for seat in cy.view.seats] == [True, True, cy_agrees]
    for screen in (shared, shared, cy):
        screen.answer()
    assert any(isinstance(event, LastRoundCalled) for event, _ in cy.view.moments) == cy_agrees
