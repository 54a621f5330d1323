"""A square floor on which everything is laid in symmetry."""

from collections.abc import Iterator, Sequence

from roborally.courses.generator.pieces import Piece, Transform
from roborally.engine.board import Laser, Pusher, Tile, Wall
from roborally.engine.geometry import Direction, Square

Symmetry = Sequence[Transform]

MIRROR = (Transform(0), Transform(0, mirrored=True))
HALF_TURN = (Transform(0), Transform(2))
TWO_MIRRORS = (*MIRROR, Transform(2), Transform(2, mirrored=True))
QUARTER_TURNS = tuple(map(Transform, range(4)))


class Floor:
    """A square floor under construction. Each piece is laid with all its images in the symmetry."""

    def __init__(self, side: int, symmetry: Symmetry) -> None:
        self.side = side
        self.symmetry = symmetry
        self.tiles: dict[Square, Tile | None] = {}  # the squares that are spoken for
        self.busy: set[Square] = set()
        self.walls: set[Wall] = set()  # each from both of its sides
        self.fixtures: list[Laser | Pusher] = []

    def squares(self) -> Iterator[Square]:
        return (Square(x, y) for y in range(self.side) for x in range(self.side))

    def contains(self, square: Square) -> bool:
        return 0 <= square.x < self.side and 0 <= square.y < self.side

    def is_free(self, square: Square) -> bool:
        return self.contains(square) and square not in self.tiles

    def has_wall(self, square: Square, side: Direction) -> bool:
        return Wall(square, side) in self.walls

    def has(self, element: type) -> bool:
        return any(isinstance(each, element) for each in (*self.tiles.values(), *self.fixtures))

    def finished(self) -> Piece:
        walls = tuple(wall for wall in sorted(self.walls) if self.contains(wall.square))
        return Piece(
            {square: self.tiles.get(square) for square in self.squares()}, walls, tuple(self.fixtures)
        )

    def images(self, piece: Piece) -> list[Piece]:
        """A piece that lies across the middle may be its own image, whichever way its belts run."""
        images: list[Piece] = []
        for transform in self.symmetry:
            image = piece.transformed(transform, self.side)
            if not image.tiles or all(image.tiles.keys() != each.tiles.keys() for each in images):
                images.append(image)
        return images

    def fits(self, piece: Piece) -> bool:
        """On free squares, with no image on another, and no wall in the way of a belt or beam of its own."""
        if not all(map(self.is_free, piece.tiles)):
            return False
        squares = [square for image in self.images(piece) for square in image.tiles]
        return (
            len(set(squares)) == len(squares)
            and all(map(self.is_free, squares))
            and not any(
                self.has_wall(square, side) and square.step(side) in piece.tiles
                for square in piece.tiles
                for side in Direction
            )
        )

    def lay(self, *pieces: Piece) -> None:
        for piece in pieces:
            for image in self.images(piece):
                self.tiles |= image.tiles
                self.busy |= image.busy()
                self.fixtures += image.fixtures
                for wall in image.walls:
                    self.walls |= {wall, wall.other_face}

    def lay_first(self, pieces: Sequence[Piece]) -> bool:
        """Lays the first of them that fits, if any does."""
        piece = next(filter(self.fits, pieces), None)
        if piece:
            self.lay(piece)
        return bool(piece)
