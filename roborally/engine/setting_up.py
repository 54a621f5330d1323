"""Before the first deal: docks, teams and the deck of Options."""

from roborally.engine.board import Board
from roborally.engine.events import Docked
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction
from roborally.engine.option_events import OptionsShuffled
from roborally.engine.options import OPTIONS
from roborally.engine.settings import Settings
from roborally.engine.state import Robot, Seat
from roborally.engine.variants import COURSE_RULES, team_count


def set_up(game: Game, seats: int) -> Rule:
    docks = game.shuffled(range(seats), "docks")
    for rule in game.rules:
        docks = rule.dock_order(game, docks)
    teams = team_count(game.board, seats)
    yield Docked(
        tuple(_robot(game, seat, dock, seat % teams if teams else None) for seat, dock in enumerate(docks))
    )
    if game.settings.options:
        yield OptionsShuffled(game.shuffled(options_in_deck(game.board, game.settings), "options"))
    for rule in game.rules:
        yield from rule.set_up(game)


def options_in_deck(board: Board, settings: Settings) -> list[str]:
    """All but those that the table or the course leaves out."""
    removed = {name for rule in board.rules for name in COURSE_RULES[rule].removed_options}
    return [name for name in OPTIONS if name not in removed and name not in settings.options_left_out]


def _robot(game: Game, seat: Seat, index: int, team: int | None) -> Robot:
    """With no docks it waits off the board, for a course rule to place it."""
    docks, lives = game.board.docks, game.settings.lives
    square, facing = (
        (docks[index].square, docks[index].facing) if docks else (game.board.flags[0], Direction.N)
    )
    return Robot(seat, index + 1, square, facing, square, lives, on_board=bool(docks), team=team)
