"""What a robot can do with its cards, given the Options that change how it moves."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from msgspec.structs import replace

from roborally.bots.move_table import SAMPLE_OF, STILL
from roborally.engine.amendments import OPTIONS, Motion
from roborally.engine.cards import KIND_OF, REGISTERS, Card, Kind
from roborally.engine.movement import other_motion, usual_motion
from roborally.engine.orders import order_of
from roborally.engine.questions import AskProgram, Program
from roborally.engine.state import Mark, Pair, Robot

GEARS = [name for name, option in OPTIONS.items() if any(map(option.alternative, Kind))]


class Play(NamedTuple):
    """What goes in one register."""

    motion: Motion
    cards: tuple[Card, ...] = ()  # samples, from the hand; of a pair, the move card is first
    pairing: str = ""


class Setup(NamedTuple):
    """One way to set a robot's Options for a round, with the plays that it then has."""

    held: tuple[Play | None, ...]  # by register; None is open
    plays: tuple[Play, ...] = ()  # that the hand offers
    steady: bool = False
    gears: tuple[str, ...] = ()  # those in use
    switched_on: tuple[str, ...] = ()


POWERED_DOWN = Setup((Play(STILL),) * REGISTERS)


def current_setup(robot: Robot) -> Setup:
    """With the registers and the standing orders that it has."""
    return _setup(robot, (), _gears_in_use(robot), ())


def setups(robot: Robot, question: AskProgram, keeps_orders: bool = False) -> Iterator[Setup]:
    """The plainest first. A gear is in or out for the whole round, since that takes no prompt."""
    kinds = {KIND_OF[card] for card in (*question.hand, *robot.registers) if card}
    useful = [name for name in GEARS if robot.holds(name) and any(map(OPTIONS[name].alternative, kinds))]
    gearings = [_gears_in_use(robot)] if keeps_orders else _subsets(useful)
    samples = sorted({SAMPLE_OF[card] for card in question.hand})
    pairings = [
        (name, move, turn)
        for name, move, turn in product(question.pairings, samples, samples)
        if OPTIONS[name].paired(KIND_OF[move], KIND_OF[turn])
    ]
    for gears, switched_on in product(gearings, _subsets(question.switches)):
        singles = tuple(Play(_motion(card, gears), (card,)) for card in samples)
        pairs = tuple(
            Play(_motion(move, gears, Pair(0, turn, name)), (move, turn), name)
            for name, move, turn in pairings
        )
        yield _setup(robot, singles + pairs, gears, switched_on)


def program_for(robot: Robot, question: AskProgram, setup: Setup, plays: Sequence[Play]) -> Program:
    """A play for each register; past the last, any card will do.

    The highest priorities go first, to move before anyone can push the robot off its path.
    """
    hand = sorted(question.hand, reverse=True)
    samples = [SAMPLE_OF[card] for card in hand]

    def take(sample: Card | None) -> Card:
        samples.pop(at := samples.index(sample) if sample else 0)
        return hand.pop(at)

    planned = {at: plays[at] for at in question.registers if at < len(plays)}
    cards = {at: take(play.cards[0]) for at, play in planned.items()}
    pairs = tuple(Pair(at, take(play.cards[1]), play.pairing) for at, play in planned.items() if play.pairing)
    orders = tuple(
        (name, "always" if name in setup.gears else "never")
        for name in [held.name for held in robot.options if held.name in GEARS]
        if (name in setup.gears) != (name in _gears_in_use(robot))
    )
    filled = tuple(cards.get(at) or take(None) for at in question.registers)
    return Program(filled, pairs=pairs, switched_on=setup.switched_on, redraw=question.redrawn, orders=orders)


def _setup(
    robot: Robot, plays: tuple[Play, ...], gears: tuple[str, ...], switched_on: tuple[str, ...]
) -> Setup:
    switched = replace(robot, marks=(*robot.marks, *map(Mark, switched_on)))
    steady = any(OPTIONS[held.name].holds_steady(switched) for held in robot.options)
    held = tuple(
        Play(_motion(card, gears, robot.pair_in(at))) if card else None
        for at, card in enumerate(robot.registers)
    )
    return Setup(held, plays, steady, gears, switched_on)


def _motion(card: Card, gears: tuple[str, ...], pair: Pair | None = None) -> Motion:
    geared = (other_motion(OPTIONS[name], card, pair) for name in gears)
    return next(filter(None, geared), usual_motion(card, pair))


def _gears_in_use(robot: Robot) -> tuple[str, ...]:
    return tuple(name for name in GEARS if robot.holds(name) and order_of(robot, name) == "always")


def _subsets(names: Sequence[str]) -> list[tuple[str, ...]]:
    return [subset for size in range(len(names) + 1) for subset in combinations(names, size)]
