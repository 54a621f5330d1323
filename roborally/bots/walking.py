"""How far things look to a bot that counts squares. Its unit is a quarter of a step."""

from roborally.bots.move_table import MoveTable, Pose
from roborally.engine.geometry import Square

STEP = 4
FACING_AWAY = 3
DAMAGE = 3  # a point of it


def walk(move_table: MoveTable, pose: Pose, goals: tuple[Square, ...]) -> int:
    distances = move_table.distances(goals)
    steps = distances.get(pose.square, len(distances))
    ahead = move_table.ahead(pose)
    facing_away = not ahead or distances.get(ahead, steps) >= steps
    return STEP * steps + FACING_AWAY * facing_away
