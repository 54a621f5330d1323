"""A scene in the making."""

from dataclasses import dataclass, field

from roborally.engine.geometry import Square
from roborally.engine.state import Robot
from roborally.web.blocks import Pose, Sprite, Stroke, Tag
from roborally.web.views.floor import angle_of


@dataclass
class Drawing:
    sprites: list[Sprite] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    focus: list[tuple[float, float]] = field(default_factory=list)
    is_close_up: bool = False


def pose_of(robot: Robot) -> Pose:
    return Pose(*robot.square, angle_of(robot.facing))


def outline(corner: Square, squares: int = 1) -> str:
    """A path just inside a square, or a block of them. Whole numbers are the middles of squares."""
    side = squares - 0.08
    return f"M{corner.x - 0.46:g} {corner.y - 0.46:g}h{side:g}v{side:g}h{-side:g}z"
