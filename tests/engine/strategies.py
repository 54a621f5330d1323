"""Random boards, settings and answers for property tests."""

from random import Random

from hypothesis import strategies as st
from msgspec.structs import replace

from roborally.courses.builder import BoardBuilder
from roborally.courses.drawing import SYMBOLS
from roborally.engine.board import Laser, Panel, Pit, Pusher
from roborally.engine.cards import ALL_CARDS
from roborally.engine.geometry import Direction, Square
from roborally.engine.option_events import OptionDrawn
from roborally.engine.options import OPTIONS
from roborally.engine.orders import EXCHANGE, LOSS, possible_orders
from roborally.engine.questions import (
    Answer,
    AskOption,
    AskProgram,
    AskReentry,
    Pick,
    Picked,
    PowerDown,
    Program,
    Reentry,
)
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from roborally.engine.state import Pair

DIRECTIONS = tuple(Direction)
SMALL_RULES = (
    "starting_option",
    "option_draft",
    "option_sites",
    "double_lasers",
    "damaged_start",
    "slow_reentry",
)


def random_board(seed, width, height):
    """Small and crowded, so that robots and machines meet all the time."""
    rng, builder = Random(seed), BoardBuilder(width, height)
    squares = [Square(x, y) for x in range(width) for y in range(height)]
    docks, flags = rng.sample(squares, 8), rng.choices(squares, k=rng.randint(1, 4))
    for number, square in enumerate(docks, 1):
        builder.add_dock(square, number, rng.choice(DIRECTIONS))
    for number, square in enumerate(flags, 1):
        builder.add_flag(square, number)
    for square in squares:
        tile = rng.choice(list(SYMBOLS))
        if rng.random() < 0.6 and not (tile == Pit() and square in docks + flags):
            builder.lay(square, tile)
        for side in Direction:
            if rng.random() < 0.08:
                builder.add_wall(square, side)
            if rng.random() < 0.03:
                builder.hang(Laser(square, side, rng.randint(1, 3)))
            if rng.random() < 0.05:
                builder.hang(Pusher(square, side, tuple(sorted(rng.sample(range(1, 6), rng.randint(1, 5))))))
    return builder.board()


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


def board_with_rules(seed, *rules):
    """A random board of two panels, made fit for these rules."""
    board = replace(random_board(seed, 8, 4), rules=rules, panels=(Panel(0, 0, 4), Panel(4, 0, 4)))
    if "capture_the_flag" in rules:
        safe = [square for square in board.squares() if not board.is_fatal(square)]
        flags = tuple(Random(seed).choice([*filter(panel.contains, safe)]) for panel in board.panels)
        return replace(board, flags=flags, docks=())
    return replace(board, flags=()) if "team_battle" in rules else board


def dealt_options(race, rng):
    """The same race just after its first deal, with most or all of the deck of Options among the robots."""
    while not race.state.round:
        race.advance(random_answers(rng, race), rng.randbytes(8))
    state = race.state
    for name in state.option_deck[: rng.choice([12, 20, 26])]:
        robot = rng.choice(state.robots)
        state = OptionDrawn(robot.seat, name).apply(state) if robot.racing else state
    return Race(race.board, race.settings, len(state.robots), state)


def random_race(rule, rng, rounds):
    """Eight robots with random Options, under this rule and up to two small ones."""
    settings = Settings(
        options=True,
        max_rounds=rounds,
        lives=rng.choice([None, 3]),
        edges=rng.choice(["open", "walled", "walled"]),
        power_down=rng.choice(["announced", "immediate"]),
        flags_per_round=rng.choice(["one", "any"]),
        finish=rng.choice(["all", "first"]),
        who_powers_down=rng.choice(["anyone", "damaged"]),
    )
    rules = dict.fromkeys([rule, *rng.sample(SMALL_RULES, rng.randint(0, 2))])
    return dealt_options(Race(board_with_rules(rng.getrandbits(32), *rules), settings, 8), rng)


def random_answers(rng, race):
    return {robot.seat: random_answer(rng, race.questions, robot.seat) for robot in race.state.robots}


def random_answer(rng, questions, seat):
    """Mostly legal, sometimes illegal, and now and then a word from a seat that was not asked."""
    if rng.random() < 0.15:
        return Answer(_wild(rng), rng.random() < 0.03, rng.random() < 0.01)
    return next(
        (Answer(_with_orders(rng, _legal(rng, each))) for each in questions if each.seat == seat), Answer()
    )


def _legal(rng, question):
    down = rng.random() < 0.2
    match question:
        case AskProgram():
            return _program(rng, question, down and question.may_power_down)
        case AskReentry():
            return Reentry(*rng.choice(question.places), down)
        case AskOption():
            count = rng.randint(question.fewest, min(question.most, len(question.picks)))
            return Picked(tuple(rng.sample(question.picks, count)))
    return PowerDown(down)


def _program(rng, question, down):
    if question.spare and rng.random() < 0.3:
        question = question.after_redraw()
    hand = rng.sample(question.hand, len(question.hand))
    cards, left = hand[: len(question.registers)], hand[len(question.registers) :]
    pairs = []
    for register, card in zip(question.registers, cards, strict=True):
        if left and (ways := question.ways_to_pair(card, left[-1])):
            pairs.append(Pair(register, left.pop(), rng.choice(ways)))
    stored = tuple((option, left.pop()) for option, _ in question.stores if left and rng.random() < 0.7)
    switched_on = tuple(each for each in question.switches if rng.random() < 0.5)
    return Program(tuple(cards), down, tuple(pairs), stored, switched_on, question.redrawn)


def _with_orders(rng, choice):
    decisions = rng.sample([*OPTIONS, EXCHANGE, LOSS, "nonsense"], 4)
    return replace(
        choice, orders=tuple((each, rng.choice(possible_orders(each) or ["x"])) for each in decisions)
    )


def _wild(rng):
    cards = tuple(rng.choices([None, 0, -10, *ALL_CARDS], k=rng.randint(0, 7)))
    square = Square(rng.randint(-1, 7), rng.randint(-1, 7))
    down = rng.random() < 0.5
    option, card = rng.choice([*OPTIONS, ""]), rng.choice(ALL_CARDS)
    picks = (Pick(option, rng.choice([None, 0, 99]), rng.choice([None, 0, -1])),) * rng.randint(0, 2)
    return rng.choice(
        [
            None,
            Program(cards, down),
            Program((), down, (Pair(rng.randint(-1, 5), card, option),), redraw=down),
            Program(stored=((option, card),), switched_on=(option,)),
            PowerDown(down),
            Reentry(square, rng.choice(DIRECTIONS), down),
            Picked(picks),
        ]
    )


def cards_in(state):
    return sorted([*state.deck, *state.discards, *(card for robot in state.robots for card in robot.cards)])
