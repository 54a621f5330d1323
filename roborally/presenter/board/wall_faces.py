"""On which side of its edge each wall is drawn. The rules know no such side."""

from collections.abc import Iterator

from roborally.engine.board import Board, Laser, Pusher, Wall
from roborally.engine.geometry import Direction


def wall_faces(board: Board) -> Iterator[Wall]:
    """A straight run keeps to one side, where it covers no flag and its lasers and pushers hang on it.

    Where no side suits the whole run, the flags and what hangs on it come first.
    """
    kept = {*board.walls}
    fixtures = list[Laser | Pusher]((*board.lasers, *board.pushers))
    carrying = {Wall(each.square, each.toward.opposite) for each in fixtures}

    def objection(face: Wall) -> tuple[bool, bool, bool]:
        leaves_a_fixture = face.other_face in carrying and face not in carrying
        return not board.contains(face.square), face.square in board.flags, leaves_a_fixture

    def objections(faces: list[Wall]) -> tuple[int, int]:
        return sum(any(objection(face)) for face in faces), sum(face not in kept for face in faces)

    for run in _runs(board):
        for face in min(run, [each.other_face for each in run], key=objections):
            yield (drawn := min(face, face.other_face, key=objection))
            if drawn.other_face in carrying and not any(objection(drawn.other_face)):
                yield drawn.other_face


def _runs(board: Board) -> Iterator[list[Wall]]:
    """Each as the north or west faces of its squares."""
    faces = {wall if wall.side in (Direction.N, Direction.W) else wall.other_face for wall in board.walls}
    for face in sorted(faces):
        along = Direction.E if face.side == Direction.N else Direction.S
        if _beside(face, along.opposite) not in faces:
            run = [face]
            while (following := _beside(run[-1], along)) in faces:
                run.append(following)
            yield run


def _beside(face: Wall, toward: Direction) -> Wall:
    return Wall(face.square.step(toward), face.side)
