"""Eight robots with random Options, under every course rule, give random legal and illegal answers."""

from collections import Counter
from functools import cache
from random import Random

import msgspec
import pytest

from roborally.engine.cards import ALL_CARDS
from roborally.engine.events import Dealt, Fired, Moved, Programmed, Revealed, RoundBegan, Shuffled
from roborally.engine.geometry import Direction
from roborally.engine.option_events import OptionDrawn, OptionUsed, Prevented, RegisterReplaced
from roborally.engine.options import OPTIONS
from roborally.engine.race import Race
from roborally.engine.state import FULL_HAND, State
from roborally.engine.stored import can_take_up
from roborally.engine.variants import COURSE_RULES
from roborally.engine.variants.rotating_boards import board_at
from roborally.engine.view import visible_event, visible_state
from tests.engine.strategies import cards_in, random_answers, random_race

GAMES = 4  # for each rule
ROUNDS = 6
each_rule = pytest.mark.parametrize("rule", COURSE_RULES)


def played(rule, seed):
    """The race, its first state, and each step's answers, seed and checkpoints."""
    race = random_race(rule, rng := Random(f"{rule} {seed}"), ROUNDS)
    first, steps = race.state, []
    while not race.state.result:
        assert len(steps) < 200 * ROUNDS, "the race cannot go on"
        assert all(race.state.robots[question.seat].racing for question in race.questions)
        answers, step_seed = random_answers(rng, race), rng.randbytes(8)
        steps.append((answers, step_seed, race.advance(answers, step_seed)))
    return race, first, steps


@cache
def games(rule):
    return [played(rule, seed) for seed in range(GAMES)]


def moments(rule):
    for race, before, steps in games(rule):
        for event, after in (
            moment for *_, checkpoints in steps for each in checkpoints for moment in each.moments
        ):
            yield race, before, event, after
            before = after


@each_rule
def test_each_card_and_option_is_in_one_place(rule):
    for _, before, event, after in moments(rule):
        held = [each.name for robot in after.robots for each in robot.options]
        assert tuple(cards_in(after)) == ALL_CARDS
        assert len({*held, *after.option_deck}) == len(held) + len(after.option_deck)
        assert isinstance(event, OptionDrawn) or len(held) <= sum(
            len(robot.options) for robot in before.robots
        )
        assert not any(robot.options for robot in after.robots if robot.lives == 0 or robot.retired)


@each_rule
def test_robots_never_share_a_square_or_cross_a_wall(rule):
    for race, before, event, after in moments(rule):
        squares = [robot.square for robot in after.robots if robot.on_board]
        assert len(set(squares)) == len(squares)
        for move in event.moves if isinstance(event, Moved) else ():
            board, robot = board_at(race.board, before), before.robots[move.seat]
            open_sides = [side for side in Direction if not board.has_wall(robot.square, side)]
            assert robot.on_board and not board.is_fatal(robot.square)
            assert move.square in (robot.square, *map(robot.square.step, open_sides))


@each_rule
def test_a_race_taken_up_from_any_deal_continues_identically(rule):
    for race, _, steps in games(rule):
        copy = None
        for answers, seed, checkpoints in steps:
            if copy:
                assert msgspec.json.encode(copy.advance(answers, seed)) == msgspec.json.encode(checkpoints)
            if any(isinstance(moment.event, RoundBegan) for moment in checkpoints[-1].moments):
                stored = msgspec.json.decode(msgspec.json.encode(checkpoints[-1].state), type=State)
                assert can_take_up(stored, race.board, 8)
                copy = Race(race.board, race.settings, 8, stored)
        assert can_take_up(race.state, race.board, 8)


@each_rule
def test_a_view_shows_no_secret(rule):
    for _, _, event, state in moments(rule):
        if not isinstance(event, Programmed | Revealed | RegisterReplaced | Dealt | Shuffled):
            continue
        view, shown = visible_state(state, None), visible_event(event, None)
        for robot, seen in zip(state.robots, view.robots, strict=True):
            unseen = [robot.registers[at] for at in robot.face_down]
            paired = [pair.card for pair in robot.pairs if pair.register in robot.face_down]
            assert {*robot.hand, *robot.stored_cards, *unseen, *paired}.isdisjoint(seen.cards)
            assert not seen.orders
        assert not view.option_deck and not getattr(shown, "pairs", ()) and not getattr(shown, "stored", ())


def effects(before, event):
    """The Options that this event shows to have done something."""
    match event:
        case OptionUsed() | Prevented():
            yield event.option
        case Dealt() if event.count > FULL_HAND - before.robots[event.seat].damage:
            yield "extra_memory"
        case Programmed() if before.robots[event.seat].stored_on("flywheel") in {*event.registers} - {None}:
            yield "flywheel"
        case Fired():
            for shot in event.shots:
                if shot.shooter is not None and shot.target is not None and not shot.weapon:
                    shooter = before.robots[shot.shooter]
                    yield from ["rear_firing_laser"] * (shot.toward != shooter.facing)
                    yield from ["high_power_laser"] * (shot.start != shooter.square)
                    yield from ["double_barreled_laser"] * (shot.damage == 4)


def test_every_option_takes_effect():
    uses = Counter(
        name
        for rule in COURSE_RULES
        for _, before, event, _ in moments(rule)
        for name in effects(before, event)
    )

    assert uses.keys() == OPTIONS.keys()
