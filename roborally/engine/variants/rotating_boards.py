"""A flag taken may turn its board under robots, flags and archives, which all stay where they are."""

from functools import lru_cache

from msgspec.structs import replace

from roborally.engine.amendments import CourseRule
from roborally.engine.board import Belt, Board, Panel, Wall
from roborally.engine.damage import destroy
from roborally.engine.events import Destroyed, Event, Fate
from roborally.engine.flags import end_if_decided
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Square
from roborally.engine.reasons import BoardTurned
from roborally.engine.state import Seat, State


class Tossed(Event, frozen=True):
    """On heads the panel turns a quarter, clockwise."""

    seat: Seat
    panel: int  # from 0
    heads: bool

    def apply(self, state: State) -> State:
        if not self.heads:
            return state
        is_full_circle = state.turns.count(self.panel) == 3
        turns = (
            [each for each in state.turns if each != self.panel]
            if is_full_circle
            else [*state.turns, self.panel]
        )
        return replace(state, turns=tuple(sorted(turns)))


class RotatingBoards(CourseRule):
    """A robot that takes a flag tosses a coin, and on heads that flag's board turns."""

    name = "rotating_boards"
    tosses_coins = True

    def end_phase(self, game: Game) -> Rule:
        now = (game.state.round, game.state.phase)
        for robot in [each for each in game.state.in_dock_order() if each.last_touch == now]:
            for number, panel in enumerate(game.board.panels):
                if panel.contains(game.board.flags[robot.flags - 1]) and not game.state.result:
                    yield from _toss(game, robot.seat, number)


def _toss(game: Game, seat: Seat, panel: int) -> Rule:
    heads = game.tosses_heads(f"toss {game.state.phase} {seat}")
    yield Tossed(seat, panel, heads)
    if heads:
        game.board = turned(game.board, game.board.panels[panel])
        over_pits = [robot.seat for robot in game.on_board() if game.board.is_fatal(robot.square)]
        yield from game.explaining(
            destroy(game, dict.fromkeys(over_pits, Fate.PIT)), Destroyed, BoardTurned()
        )
        yield from end_if_decided(game)


def board_at(board: Board, state: State) -> Board:
    """How a board that has not turned lies in this state."""
    return _after(board, state.turns) if state.turns else board


@lru_cache(maxsize=8)
def _after(board: Board, turns: tuple[int, ...]) -> Board:
    for panel in turns:
        board = turned(board, board.panels[panel])
    return board


def turned(board: Board, panel: Panel) -> Board:
    """A quarter, clockwise. The walls of walled edges belong to no panel."""

    def moved(square: Square) -> Square:
        return Square(panel.x + panel.size - 1 - (square.y - panel.y), panel.y + square.x - panel.x)

    rows = [list(row) for row in board.tiles]
    for square in filter(panel.contains, board.squares()):
        tile, to = board.tiles[square.y][square.x], moved(square)
        rows[to.y][to.x] = replace(tile, toward=tile.toward.turned(1)) if isinstance(tile, Belt) else tile
    walls = (
        Wall(moved(wall.square), wall.side.turned(1)) if panel.contains(wall.square) else wall
        for wall in board.walls
        if wall not in (board.rim or ())
    )
    lasers, pushers = (
        tuple(
            sorted(
                replace(each, square=moved(each.square), toward=each.toward.turned(1))
                if panel.contains(each.square)
                else each
                for each in fixtures
            )
        )
        for fixtures in (board.lasers, board.pushers)
    )
    tiles = tuple(map(tuple, rows))
    bare = replace(board, tiles=tiles, walls=tuple(sorted(walls)), lasers=lasers, pushers=pushers, rim=None)
    return bare if board.rim is None else bare.walled()
