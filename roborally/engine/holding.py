"""Drawing Options, and wearing them out."""

from roborally.engine.amendments import OPTIONS
from roborally.engine.game import Game, Rule
from roborally.engine.option_events import OptionDrawn, OptionLost, OptionWorn, StoredCardDiscarded
from roborally.engine.state import Seat


def draw_option(game: Game, seat: Seat) -> Rule:
    """Discarded Options never return, and an empty deck gives nothing."""
    if game.state.option_deck:
        yield OptionDrawn(seat, game.state.option_deck[0])


def wear(game: Game, seat: Seat, option: str, times: int = 1) -> Rule:
    held, uses = game.robot(seat).holds(option), OPTIONS[option].uses
    if held and uses:
        worn = held.worn + times
        yield OptionWorn(seat, option, worn) if worn < uses else OptionLost(seat, option, "used_up")


def discard_stored_cards(game: Game) -> Rule:
    for robot in game.state.in_dock_order():
        for held in robot.options:
            if held.card and not OPTIONS[held.name].keeps_card:
                yield StoredCardDiscarded(robot.seat, held.name)
