"""What the table adds to the engine's Options: timed prompts, and a spare hand that stays hidden."""

import pytest

from roborally import bots
from roborally.engine import setting_up
from roborally.engine.cards import HIDDEN
from roborally.engine.events import PhaseBegan
from roborally.engine.option_events import OptionUsed
from roborally.engine.orders import order_of
from roborally.engine.questions import AskOption, AskProgram, Program
from roborally.engine.settings import Timer
from roborally.table.commands import AnswerPrompt, GiveTime, HandToBot
from roborally.table.records.replay import as_cases, as_moments
from roborally.table.views import Clock, RoundPlayed


@pytest.fixture
def holding(race, monkeypatch):
    """A race in which the robot on the first dock has this Option, and nobody has another."""

    def holding(option, *people, **settings):
        monkeypatch.setattr(setting_up, "OPTIONS", [option])
        return race(*people, rules=["starting_option"], options=True, power_down="immediate", **settings)

    return holding


def until_prompted(room):
    for screen in room.screens:
        screen.answer(Program(orders=(("abort_switch", "ask"),)))
    return next(each for each in room.screens if each.view.prompts)


def first_phase(screen):
    return next(state for event, state in screen.view.moments if isinstance(event, PhaseBegan))


def used(screen):
    return [event.option for event, _ in screen.view.moments if isinstance(event, OptionUsed)]


def test_a_prompt_that_keeps_someone_waiting_takes_its_default_in_time(holding):
    room, *both = holding("abort_switch", 1, 1, timer=Timer("last"), prompt_seconds=10)
    owner = until_prompted(room)
    prompt = owner.view.prompts[0]
    room.wait(9)
    for screen in both:
        assert screen.view.clocks == (Clock((prompt.question.seat,), 1, 10, True),)
        assert screen.view.can_give_time == (screen is not owner)
    room.wait(1)
    assert (owner.view.prompts[0].view.state.phase, used(owner)) == (2, [])


@pytest.mark.parametrize("timer", [None, Timer("everyone")])
def test_whoever_waits_for_a_prompt_can_give_it_more_time(holding, timer):
    room, *both = holding("abort_switch", 1, 1, timer=timer, prompt_seconds=10)
    owner = until_prompted(room)
    prompts = owner.view.prompts
    next(each for each in both if each is not owner).send(GiveTime())
    room.wait(39)
    assert owner.view.prompts == prompts
    room.wait(1)
    assert owner.view.clocks == (Clock((prompts[0].question.seat,), 10, 10, True),)  # for the next phase


@pytest.mark.parametrize(
    ("option", "first", "given"),
    [
        ("mini_howitzer", "ask", None),
        ("mini_howitzer", "ask", "always"),
        ("brakes", "if_controlled", None),
        ("brakes", "if_controlled", "never"),
    ],
)
def test_a_persons_option_starts_at_its_order_for_people_and_keeps_any_other(holding, option, first, given):
    _room, ada = holding(option, 1)
    assert order_of(ada.view.prompts[0].view.robot, option) == first

    ada.answer(Program(orders=((option, given),) if given else ()))
    while ada.view.prompts[0].view.state.round == 1:
        ada.answer()

    assert order_of(first_phase(ada).robots[0], option) == (given or first)
    assert order_of(ada.view.prompts[0].view.robot, option) == (given or first)


@pytest.mark.parametrize(("people", "seconds"), [((1,), 10), ((1, 1), None)])
def test_a_prompt_is_not_timed_for_a_lone_person_or_when_switched_off(holding, people, seconds):
    room, *_ = holding("abort_switch", *people, timer=Timer("everyone"), prompt_seconds=seconds)
    owner = until_prompted(room)
    prompts = owner.view.prompts
    room.wait(45)
    assert isinstance(prompts[0].question, AskOption)
    assert (owner.view.prompts, owner.view.clocks) == (prompts, ())


def test_the_draft_goes_by_the_timer(race):
    _room, ada, bo = race(1, 1, rules=["option_draft"], options=True, timer=Timer("last"), prompt_seconds=10)
    assert (ada.asked, ada.view.clocks) == ([(0, AskOption)], ())
    ada.answer()
    assert bo.view.clocks == (Clock((1,), 30, 30, True),)


def test_a_spare_hand_is_shown_only_once_taken_and_is_kept_when_time_runs_out(holding):
    room, ada = holding("recompile", 1, timer=Timer("everyone"))
    dealt = ada.view.prompts[0]
    assert set(dealt.question.spare) == {HIDDEN}
    room.wait(10)
    ada.answer(Program(redraw=True))
    spare = ada.view.prompts[0].question.hand
    assert set(spare).isdisjoint((HIDDEN, *dealt.question.hand))
    ada.send(AnswerPrompt(dealt.id, Program(dealt.question.hand[:5])))
    room.wait(20)
    assert set(first_phase(ada).robots[0].registers) <= set(spare)
    assert used(ada) == ["recompile"]


def test_a_bot_sees_the_spare_hand_only_once_it_has_taken_it(holding, monkeypatch):
    asked = []

    def choose(_view, question, _level):
        asked.append(question)
        return Program(redraw=True) if question.spare else Program(question.hand[:5])

    monkeypatch.setattr(bots, "choose", choose)
    _room, ada = holding("recompile", 1)
    ada.keeps_pace = False
    ada.send(HandToBot(0, True))
    before, after = asked
    assert isinstance(after, AskProgram) and set(before.spare) == {HIDDEN}
    assert first_phase(ada).robots[0].registers == after.hand[:5]


def test_a_spare_hand_that_was_seen_is_stored_before_it_is_shown(holding):
    _room, ada = holding("recompile", 1)
    ada.answer(Program(redraw=True))
    spare = ada.view.prompts[0].question.hand

    ada.computer.restart()
    ada.room.wait(5)

    assert ada.view.prompts[0].question.hand == spare


def test_a_round_with_prompts_is_reported_and_shown_only_when_it_has_ended(holding):
    room, _ada = holding("abort_switch", 1)
    ada = until_prompted(room)
    for _ in range(4):
        ada.answer()
        assert not [each for each in ada.view.milestones if isinstance(each, RoundPlayed)]
        assert not list(as_cases(ada.race.peer.ledger))

    ada.answer()

    assert [len(each.hashes) for each in ada.view.milestones if isinstance(each, RoundPlayed)] == [5]
    assert len(list(as_cases(ada.race.peer.ledger))) == 1


def test_the_replay_of_a_race_under_way_hides_a_stored_card(holding):
    _room, ada = holding("flywheel", 1)
    hand = ada.view.prompts[0].question.hand
    ada.answer(Program(stored=(("flywheel", hand[0]),)))

    last = list(as_moments(ada.race.peer.ledger))[-1]

    assert last.state.robots[0].stored_cards == (HIDDEN,)
