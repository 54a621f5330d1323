"""The corner of a factory behind the menu."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from roborally.engine.board import Belt, Board, Gear, Laser, Pit, Tile, Wall
from roborally.engine.geometry import Direction, Square
from roborally.table.players import Model
from roborally.ui.board.floor import Floor
from roborally.ui.board.robots import Pose, angle_of, paint_headlight, paint_robot
from roborally.ui.kit import theme

N, E, S, W = Direction
TILT = 9  # degrees

# A capital is an express belt.
PLAN = (
    ".s..........",
    ".s..........",
    ".s.EEEEES...",
    ".s.N....S...",
    ".s.N..g.SWWW",
    ".s.N....S...",
    "es.N..o.S...",
    ".s.N.oo.S...",
    ".s..........",
    "............",
)
ROBOTS: dict[Model, tuple[Square, Direction]] = {
    "brunt": (Square(5, 2), E),
    "mite": (Square(4, 3), E),
    "pip": (Square(7, 3), W),
    "shim": (Square(3, 4), N),
    "nip": (Square(7, 4), W),
    "auger": (Square(8, 5), S),
}


def _tile(letter: str) -> Tile | None:
    if letter.upper() in "NESW":
        return Belt(Direction(letter.upper()), express=letter.isupper())
    return Gear(1) if letter == "g" else Pit() if letter == "o" else None


def _scene(size: int) -> Surface:
    walls = (Wall(Square(5, 4), N), Wall(Square(5, 4), W), Wall(Square(4, 5), W), Wall(Square(7, 5), E))
    tiles = tuple(tuple(map(_tile, row)) for row in PLAN)
    board = Board(len(PLAN[0]), len(PLAN), tiles, (Square(5, 4),), (), walls, (Laser(Square(7, 5), W, 2),))
    scene = Surface((board.width * size, board.height * size))
    Floor(board).paint(scene, (0, 0), size)
    for model, (square, facing) in ROBOTS.items():
        pose, center = Pose(Vector2(square), angle_of(facing)), (Vector2(square) + Vector2(0.5)) * size
        paint_headlight(scene, center, size, pose)
        paint_robot(scene, model, center, size, pose, awake=True)
    return scene


def _gradient(opacities: list[int], across: bool, size: tuple[int, int]) -> Surface:
    """The window's colour, fading from one opacity to the next."""
    strip = Surface((len(opacities), 1) if across else (1, len(opacities)), pygame.SRCALPHA)
    for index, opacity in enumerate(opacities):
        strip.set_at((index, 0) if across else (0, index), (*pygame.Color(theme.WINDOW)[:3], opacity))
    return pygame.transform.smoothscale(strip, size)


@lru_cache(1)
def backdrop(size: tuple[int, int]) -> Surface:
    width, height = size
    scene = pygame.transform.rotozoom(_scene(max(8, width // 15, height // 9)), TILT, 1)
    picture = Surface(size)
    picture.fill(theme.WINDOW)
    picture.blit(scene, scene.get_rect(center=(width * 0.775, height * 0.385)))
    picture.blit(_gradient([255, 255, 255, 255, 255, 255, 255, 255, 255, 170, 80, 20, *[0] * 9], True, size))
    picture.blit(_gradient([0, 0, 0, 0, 0, 20, 90, 210, 255, 255, 255], False, size))
    return picture
