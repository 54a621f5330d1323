from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from roborally.engine.cards import ALL_CARDS, HIDDEN
from roborally.engine.events import Dealt, Moved, Programmed, Revealed, RoundBegan, Shuffled
from roborally.engine.geometry import Direction
from roborally.engine.questions import AskProgram
from roborally.engine.race import Race
from roborally.engine.state import State
from roborally.engine.view import visible_event, visible_state
from tests.engine.strategies import boards, cards_in, random_answers, seeds, tables

races = st.builds(Race, boards, tables, st.just(8) | st.integers(1, 8))


def often(examples):
    return settings(max_examples=examples, deadline=None, derandomize=True, database=None)


def steps(race, seed):
    """Plays to the end. A round takes at most three steps, and one more for each robot that re-enters."""
    rng = Random(seed)
    for _ in range(1 + race.settings.max_rounds * (3 + 8)):
        answers, step_seed = random_answers(rng, race), rng.randbytes(8)
        yield answers, step_seed, race.advance(answers, step_seed)
        if race.state.result:
            return
    raise AssertionError("the race cannot go on")


def moments(race, seed):
    """Each event with the states before and after it."""
    before = race.state
    for _, _, checkpoints in steps(race, seed):
        for event, after in (moment for checkpoint in checkpoints for moment in checkpoint.moments):
            yield before, event, after
            before = after


@often(100)
@given(races, seeds)
def test_each_card_is_in_exactly_one_place_and_every_hand_is_full(race, seed):
    dealing = False
    for _, event, state in moments(race, seed):
        dealing = dealing or isinstance(event, Shuffled)
        assert not dealing or tuple(cards_in(state)) == ALL_CARDS
        if isinstance(event, Dealt):
            robot = state.robots[event.seat]
            assert len(robot.hand) == 9 - robot.damage
            assert [at for at, card in enumerate(robot.registers) if card] == list(robot.locked)


@often(100)
@given(races, seeds)
def test_robots_never_share_a_square_or_cross_a_wall(race, seed):
    board = race.board
    walls = {frozenset((wall.square, wall.square.step(wall.side))) for wall in board.walls}
    for before, event, after in moments(race, seed):
        squares = [robot.square for robot in after.robots if robot.on_board]
        assert len(set(squares)) == len(squares)
        if isinstance(event, Moved):
            for move in event.moves:
                start = before.robots[move.seat].square
                assert not board.is_fatal(start)
                assert move.square in (start, *map(start.step, Direction))
                assert frozenset((start, move.square)) not in walls


@often(100)
@given(races, seeds)
def test_every_race_goes_on_to_a_result(race, seed):
    for _, _, checkpoints in steps(race, seed):
        assert all(race.state.robots[question.seat].racing for question in race.questions)
        for robot in (robot for each in checkpoints for robot in each.state.robots if robot.on_board):
            assert not race.board.is_fatal(robot.square)
            assert 0 <= robot.damage <= 9

    assert sorted(race.state.result.places) == [robot.seat for robot in race.state.robots]


@often(50)
@given(races, seeds)
def test_a_race_taken_up_from_a_stored_state_continues_identically(race, seed):
    copies = []
    for answers, step_seed, checkpoints in steps(race, seed):
        for copy in copies:
            assert copy.advance(answers, step_seed) == checkpoints
        if any(isinstance(moment.event, RoundBegan) for moment in checkpoints[-1].moments):
            stored = msgspec.json.decode(msgspec.json.encode(race.state), type=State)
            copies = [*copies[-1:], Race(race.board, race.settings, len(stored.robots), stored)]
            assert copies[-1].questions == race.questions


@often(25)
@given(races, seeds, st.sampled_from([None, 0]))
def test_a_view_shows_no_card_before_it_is_revealed(race, seed, seat):
    secret = set()
    for _, event, state in moments(race, seed):
        if isinstance(event, Shuffled):
            secret -= set(event.deck)
        elif isinstance(event, Dealt) and event.seat != seat:
            secret |= set(state.robots[event.seat].hand)
        elif isinstance(event, Revealed):
            secret -= {card for _, card in event.cards}
        view, shown = visible_state(state, seat), visible_event(event, seat)

        assert secret.isdisjoint(cards_in(view))
        assert view.deck == view.discards == getattr(shown, "deck", ()) == ()
        if isinstance(shown, Programmed) and shown.seat != seat:
            assert set(shown.registers) == {HIDDEN}


@often(25)
@given(races, seeds)
def test_a_view_holds_all_of_a_seats_own_cards(race, seed):
    for _ in steps(race, seed):
        for question in race.questions:
            robot = race.view(question.seat).robot
            assert robot == race.state.robots[question.seat]
            assert not isinstance(question, AskProgram) or question.hand == robot.hand
