"""The order of play."""

from roborally.engine.cards import REGISTERS
from roborally.engine.cleanup import clean_up
from roborally.engine.damage import destroy_the_worn_out
from roborally.engine.dealing import announce, deal, program
from roborally.engine.events import PhaseBegan, PhaseEnded, PoweredDown, RoundBegan
from roborally.engine.flags import end_if_decided, end_if_last_round, move_archives, touch_flags
from roborally.engine.flags import is_last_round as is_last_round
from roborally.engine.game import Game, Rule
from roborally.engine.lasers import fire_lasers
from roborally.engine.machinery import run_all_belts, run_express_belts, run_pushers, turn_gears
from roborally.engine.movement import play_cards
from roborally.engine.setting_up import set_up

STAGES = (
    play_cards,
    run_express_belts,
    run_all_belts,
    run_pushers,
    turn_gears,
    fire_lasers,
    destroy_the_worn_out,
    move_archives,
    touch_flags,
    end_if_decided,
)


def whole_race(game: Game, seats: int) -> Rule:
    yield from game.ask([])  # gathers the seed for the docks and the first deal
    yield from set_up(game, seats)
    yield from begin_round(game)
    yield from rounds(game)


def begin_round(game: Game) -> Rule:
    yield RoundBegan(game.state.round + 1)
    for robot in game.on_board():
        if robot.powered_down:
            yield PoweredDown(robot.seat)
    yield from deal(game)


def rounds(game: Game) -> Rule:
    """Starts just after a deal, which is where a stored state takes up the race."""
    while True:
        yield from program(game)
        yield from announce(game)
        yield from phases(game)
        if not game.state.result:
            yield from end_if_last_round(game)
        if game.state.result:
            return
        yield from clean_up(game)
        yield from begin_round(game)


def phases(game: Game) -> Rule:
    for number in range(1, REGISTERS + 1):
        yield from phase(game, number)
        if game.state.result:
            return


def phase(game: Game, number: int) -> Rule:
    yield PhaseBegan(number)
    for rule in game.rules:
        yield from rule.begin_phase(game)
    for stage in STAGES:
        yield from stage(game)
    for rule in game.rules:
        yield from rule.end_phase(game)
    yield PhaseEnded(number)
