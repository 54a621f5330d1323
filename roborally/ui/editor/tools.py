"""What each tool of the editor does to a board, whether the mouse or the keyboard moves it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from roborally.courses import editing
from roborally.engine.board import Belt, Board, Dock, Gear, Laser, Panel, Pit, Pusher, RepairSite, Tile, Wall
from roborally.engine.geometry import Direction, Square

Tool = Literal[
    "belt", "express", "pit", "gear-left", "gear-right", "wall", "repair", "upgrade", "laser", "pusher",
    "flag", "dock", "panel", "erase", "move",
]  # fmt: skip

TILES: dict[Tool, Tile] = {
    "pit": Pit(),
    "gear-left": Gear(-1),
    "gear-right": Gear(1),
    "repair": RepairSite(),
    "upgrade": RepairSite(upgrade=True),
}


@dataclass
class Brush:
    """The tool in hand, with its settings."""

    tool: Tool = "belt"
    facing: Direction = Direction.N
    beams: int = 1
    phases: tuple[int, ...] = (1, 3, 5)


class Stroke:
    """One use of a tool, from a press to its release.

    The result is always worked out from the board that it began on, so dragging back can undo a part.
    """

    def __init__(self, board: Board, brush: Brush, start: Square) -> None:
        self._board = board
        self._brush = brush
        self._path = [start]

    def reach(self, goal: Square) -> None:
        """A quick pointer skips squares, and they are filled in. Going back shortens a belt."""
        path = self._path
        while path[-1] != goal:
            step = path[-1].step(_toward(path[-1], goal))
            if self._brush.tool in ("belt", "express") and path[-2:-1] == [step]:
                path.pop()
            else:
                path.append(step)

    def result(self) -> Board:
        board, brush, first, last = self._board, self._brush, self._path[0], self._path[-1]
        aim = brush.facing if first == last else _toward(first, last)
        match brush.tool:
            case "belt" | "express":
                return self._belts(express=brush.tool == "express")
            case "wall":
                return self._walls()
            case "laser":
                return editing.hang(board, Laser(first, aim, brush.beams))
            case "pusher":
                return editing.hang(board, Pusher(first, aim, brush.phases))
            case "flag":
                return editing.put_flag(board, (*board.flags, first).index(first), last)
            case "dock":
                return self._docks()
            case "panel":
                return self._panel()
            case "erase":
                return editing.erase(board, set(self._path))
            case tool:
                return editing.lay(board, dict.fromkeys(self._path, TILES[tool]))

    def _belts(self, express: bool) -> Board:
        last = self._path[-1]
        belts = {here: Belt(_toward(here, there), express) for here, there in pairwise(self._path)}
        met = belts.get(last) or self._board.tile(last)
        if not belts:
            turns = isinstance(met, Belt) and met.express == express
            toward = met.toward.turned(turns) if isinstance(met, Belt) else self._brush.facing
            belts[last] = Belt(toward, express)
        else:
            arriving = belts[self._path[-2]]
            joins = isinstance(met, Belt) and met.toward.quarters_to(arriving.toward) in (-1, 1)
            if not joins:
                belts[last] = arriving
        return editing.lay(self._board, belts)

    def _walls(self) -> Board:
        """A straight run along the first edge. One that begins on a wall takes walls away."""
        board, side, first, last = self._board, self._brush.facing, self._path[0], self._path[-1]
        change = editing.remove_wall if board.has_wall(first, side) else editing.add_wall
        if side in (Direction.N, Direction.S):
            run = [Square(x, first.y) for x in range(min(first.x, last.x), max(first.x, last.x) + 1)]
        else:
            run = [Square(first.x, y) for y in range(min(first.y, last.y), max(first.y, last.y) + 1)]
        for square in filter(self._board.contains, run):
            board = change(board, Wall(square, side))
        return board

    def _docks(self) -> Board:
        board = self._board
        for index, dock in enumerate(board.docks):
            if dock.square == self._path[0]:
                facing = dock.facing.turned(len(self._path) == 1)
                return editing.put_dock(board, index, Dock(self._path[-1], facing))
        for square in self._path:
            board = editing.put_dock(board, len(board.docks), Dock(square, self._brush.facing))
        return board

    def _panel(self) -> Board:
        board, first, last = self._board, self._path[0], self._path[-1]
        if first == last:
            return replace(board, panels=tuple(each for each in board.panels if not each.contains(first)))
        left, up = last.x < first.x, last.y < first.y
        room = min(
            first.x + 1 if left else board.width - first.x, first.y + 1 if up else board.height - first.y
        )
        size = min(room, max(abs(last.x - first.x), abs(last.y - first.y)) + 1)
        return editing.mark_panel(board, Panel(first.x - (size - 1) * left, first.y - (size - 1) * up, size))


def _toward(here: Square, there: Square) -> Direction:
    dx, dy = there.x - here.x, there.y - here.y
    if abs(dx) > abs(dy):
        return Direction.E if dx > 0 else Direction.W
    return Direction.S if dy > 0 else Direction.N
