"""Before the first deal: docks, teams and the deck of Options."""

from roborally.engine.events import Docked
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction
from roborally.engine.option_events import OptionsShuffled
from roborally.engine.options import OPTIONS
from roborally.engine.state import Robot, Seat
from roborally.engine.variants import team_count


def set_up(game: Game, seats: int) -> Rule:
    docks = game.shuffled(range(seats), "docks")
    for rule in game.rules:
        docks = rule.dock_order(game, docks)
    teams = team_count(game.board, seats)
    yield Docked(
        tuple(_robot(game, seat, dock, seat % teams if teams else None) for seat, dock in enumerate(docks))
    )
    if game.settings.options:
        removed = {name for rule in game.rules for name in rule.removed_options}
        yield OptionsShuffled(game.shuffled((name for name in OPTIONS if name not in removed), "options"))
    for rule in game.rules:
        yield from rule.set_up(game)


def _robot(game: Game, seat: Seat, index: int, team: int | None) -> Robot:
    """With no docks it waits off the board, for a course rule to place it."""
    docks, lives = game.board.docks, game.settings.lives
    square, facing = (
        (docks[index].square, docks[index].facing) if docks else (game.board.flags[0], Direction.N)
    )
    return Robot(seat, index + 1, square, facing, square, lives, on_board=bool(docks), team=team)
