"""Random boards, settings and answers for property tests."""

from random import Random

from hypothesis import strategies as st

from roborally.courses.draft import Draft
from roborally.courses.drawing import SYMBOLS
from roborally.engine.board import Laser, Pit, Pusher
from roborally.engine.cards import ALL_CARDS
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import Answer, AskProgram, AskReentry, PowerDown, Program, Reentry
from roborally.engine.settings import Settings

DIRECTIONS = tuple(Direction)


def random_board(seed, width, height):
    """Small and crowded, so that robots and machines meet all the time."""
    rng, draft = Random(seed), Draft(width, height)
    squares = [Square(x, y) for x in range(width) for y in range(height)]
    docks, flags = rng.sample(squares, 8), rng.choices(squares, k=rng.randint(1, 4))
    for number, square in enumerate(docks, 1):
        draft.add_dock(square, number, rng.choice(DIRECTIONS))
    for number, square in enumerate(flags, 1):
        draft.add_flag(square, number)
    for square in squares:
        tile = rng.choice(list(SYMBOLS))
        if rng.random() < 0.6 and not (tile == Pit() and square in docks + flags):
            draft.lay(square, tile)
        for side in Direction:
            if rng.random() < 0.08:
                draft.add_wall(square, side)
            if rng.random() < 0.03:
                draft.hang(Laser(square, side, rng.randint(1, 3)))
            if rng.random() < 0.05:
                draft.hang(Pusher(square, side, tuple(sorted(rng.sample(range(1, 6), rng.randint(1, 5))))))
    return draft.board()


seeds = st.integers(0, 2**32)
boards = st.builds(random_board, seeds, st.integers(3, 7), st.integers(3, 7))
tables = st.builds(
    Settings,
    lives=st.sampled_from([None, 3, 4]),
    edges=st.sampled_from(["open", "walled"]),
    power_down=st.sampled_from(["announced", "immediate"]),
    flags_per_round=st.sampled_from(["one", "any"]),
    finish=st.sampled_from(["all", "first"]),
    max_rounds=st.integers(3, 10),
)


def random_answers(rng, race):
    """Mostly legal choices, some illegal ones, and now and then a word from a seat that was not asked."""
    answers = {each.seat: Answer(_legal(rng, each)) for each in race.questions}
    for robot in race.state.robots:
        if rng.random() < 0.15:
            answers[robot.seat] = Answer(_wild(rng), rng.random() < 0.03, rng.random() < 0.01)
    return answers


def _legal(rng, question):
    down = rng.random() < 0.2
    match question:
        case AskProgram():
            cards = rng.sample(question.hand, len(question.registers))
            return Program(tuple(cards), down and question.may_power_down)
        case AskReentry():
            return Reentry(*rng.choice(question.places), down)
    return PowerDown(down)


def _wild(rng):
    cards = tuple(rng.choices([None, 0, -10, *ALL_CARDS], k=rng.randint(0, 7)))
    square = Square(rng.randint(-1, 7), rng.randint(-1, 7))
    down = rng.random() < 0.5
    return rng.choice(
        [None, Program(cards, down), PowerDown(down), Reentry(square, rng.choice(DIRECTIONS), down)]
    )


def cards_in(state):
    return sorted([*state.deck, *state.discards, *(card for robot in state.robots for card in robot.cards)])
