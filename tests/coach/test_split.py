"""The three costs, over whole races between bots."""

from itertools import permutations
from statistics import fmean

import pytest
from msgspec.structs import replace

from roborally import bots
from roborally.coach.findings import RobotReview, can_judge
from roborally.coach.judge import judge
from roborally.coach.traces import alone
from roborally.courses.library import load
from roborally.courses.toml_format import parse
from roborally.engine.cards import KIND_OF, REGISTERS
from roborally.engine.questions import AskAnnounce, AskProgram, PowerDown, Program
from roborally.engine.settings import Settings
from tests.coach.races import SMALL, findings, rounds_of, values_for

BOARD = parse(SMALL).board
SETTINGS = Settings(max_rounds=12)


def rounds_played(rounds):
    return rounds[0].before + sum(RobotReview(0, rounds).totals) - rounds[-1].after


@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        ((), {"options": True}),
        ((), {"power_down": "immediate", "flags_per_round": "any", "finish": "all"}),
        (("slow_reentry", "double_lasers", "starting_option"), {"options": True}),
        (("moving_flags", "no_power_down"), {"max_rounds": 5}),
    ],
)
def test_the_first_value_and_the_three_totals_less_the_last_value_are_the_rounds_played(rules, changes):
    board, settings = replace(BOARD, rules=rules), replace(SETTINGS, **changes)
    for rounds in findings(board, settings, ["easy", "normal", "easy", "normal"], seed=1):
        assert rounds_played(rounds) == pytest.approx(len(rounds))
        assert min(each.costs.choice for each in rounds) > -1e-6
        assert (rounds[-1].after == 0) == rounds[-1].real.trace.end.finished


def test_alone_nothing_is_put_down_to_rivals_and_luck_evens_out():
    games = [findings(BOARD, SETTINGS, ["normal"], seed)[0] for seed in range(60)]
    rounds = [each for game in games for each in game]
    assert {each.costs.rivals for each in rounds} == {0}
    assert {each.detour for each in rounds} == {None}
    assert abs(fmean(each.costs.luck for each in rounds)) < 0.05
    assert max(each.costs.luck for each in rounds) > 0.3


def test_alone_a_wreck_or_a_power_down_is_not_put_down_to_rivals_either(monkeypatch):
    choose = bots.choose

    def carelessly(view, question, level):
        if isinstance(question, AskProgram):
            return Program(question.hand[: len(question.registers)])
        if isinstance(question, AskAnnounce):
            return PowerDown(view.state.round % 3 == 0)
        return choose(view, question, level)

    monkeypatch.setattr(bots, "choose", carelessly)
    rounds = [each for seed in range(4) for each in findings(BOARD, SETTINGS, ["easy"], seed)[0]]
    assert any(each.real.trace.wreck for each in rounds)
    assert any(each.real.trace.start.powered_down for each in rounds)
    assert max(abs(each.costs.rivals) for each in rounds) < 1e-6


def test_no_program_in_the_hand_does_better_than_the_best():
    """Every program is played by the engine, in hands that damage has made short enough for that."""
    rounds = rounds_of(BOARD, SETTINGS, ["easy"] * 4, seed=1)
    values = values_for(BOARD, SETTINGS, rounds[0].dealt)
    short = [(each, robot) for each in rounds for robot in each.dealt.robots if len(robot.hand) == 6]
    assert len(short) >= 2
    for played, robot in short[:2]:
        programs = {tuple(map(KIND_OF.get, each)): each for each in permutations(robot.hand, REGISTERS)}
        starts = (played.start.with_robot(robot.seat, registers=each) for each in programs.values())
        ends = (alone(BOARD, SETTINGS, each, robot.seat)[-1].state.robots[robot.seat] for each in starts)
        worth = values.of_round(played.number + 1, played.dealt)
        least = min(min(worth.running(end), worth.powered_down(end)) for end in ends if end.on_board)
        assert judge(values, played, robot.seat).best.to_go == pytest.approx(least, abs=0.01)


def test_choice_ranks_easy_worst_and_hard_best():
    easy, normal, hard = (
        fmean(each.costs.choice for seed in range(12) for each in findings(BOARD, SETTINGS, [level], seed)[0])
        for level in ("easy", "normal", "hard")
    )
    assert easy > normal > hard


def test_it_judges_races_to_the_flags_and_no_other_goal():
    judged = ["Clockwork", "Sushi Bar", "Turntables", "Thin Ice", "Peloton"]
    others = ["Heavy Crown", "Baton Pass", "Switchboard", "Sumo Ring", "Border Raid"]
    assert [name for name in judged + others if can_judge(load(name).board)] == judged
