"""Shows where a program leads, and what befalls the robot on the way."""

from collections import defaultdict
from collections.abc import Sequence

from pygame import Rect, Vector2
from pygame.typing import Point

from roborally.engine import events
from roborally.engine.events import Cause
from roborally.engine.geometry import Direction, Square
from roborally.engine.preview import Leg
from roborally.engine.state import Robot
from roborally.presenter.context import RaceContext
from roborally.presenter.prompts.path_warnings import is_fatal, square_warning
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import quarters
from roborally.ui.board.marks import ABOVE, draw_tag
from roborally.ui.board.robots import Pose, ahead, angle_of, paint_robot
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import Color
from roborally.ui.race.board.poses import nearest_on

# Where the steps go that share a square with each other, or with the robot
CORNERS = ((-0.3, -0.3), (0.3, -0.3), (-0.3, 0.3), (0.3, 0.3), (0, 0))
TAG_SIDES = (Direction.N, Direction.E, Direction.W, Direction.S)  # below a flag stands “Next”
STEP, SMALL_STEP = 0.78, 0.6  # of a square


def draw_path(
    ui: Ui, camera: Camera, context: RaceContext, robot: Robot, legs: Sequence[Leg], sure: int
) -> None:
    """The legs after the first `sure` come from a card that is only pointed at."""
    ui.surface.set_clip(camera.frame)
    colors = {
        leg.number: color_of(context.model(robot.seat)) if leg.number <= sure else theme.MUTED for leg in legs
    }
    strokes, at = [], robot.square
    for leg in legs:
        for moved in leg.all(events.Moved):
            if (to := moved.moves[0].square) != at:
                # The line starts at the robot's rim, so as not to hide it.
                start = Vector2(at).lerp(to, 0.4) if at == robot.square else Vector2(at)
                strokes.append((start, Vector2(to), moved.cause == Cause.CARD, colors[leg.number]))
            at = to
    for start, end, driven, _color in strokes:
        draw_stroke(ui, camera, start, end, driven, theme.INK, 0.19)
    for start, end, driven, color in strokes:
        draw_stroke(ui, camera, start, end, driven, color, 0.11)
    stops: dict[Square, list[Leg]] = defaultdict(list)
    for leg in legs:
        stops[leg.robot.square].append(leg)
    for square, here in stops.items():
        crowded = len(here) > 1 or square == robot.square
        for leg, corner in zip(here, CORNERS, strict=False):
            if is_fatal(leg):
                _draw_wreck(ui, camera, context, leg)
            else:
                place = Vector2(square) + Vector2(corner if crowded else (0, 0))
                _draw_step(ui, camera, leg, place, SMALL_STEP if crowded else STEP, colors[leg.number])
    taken = {robot.square, *(moved.moves[0].square for leg in legs for moved in leg.all(events.Moved))}
    for square, here in stops.items():
        free = (side for side in TAG_SIDES if square.step(side) not in taken)
        if not any(map(is_fatal, here)):
            _draw_warning(ui, camera, square, next(free, ABOVE), here)
    ui.surface.set_clip(None)


def draw_flag_track(ui: Ui, camera: Camera, squares: Sequence[Square | None]) -> None:
    """Where a flag is at the end of each phase."""
    ui.surface.set_clip(camera.frame)
    for square in filter(None, dict.fromkeys(squares)):
        phases = ",".join(str(number) for number, each in enumerate(squares, 1) if each == square)
        rect = ui.points(camera.rect_of(square))
        ui.box(rect.inflate(-2, -2), None, 5, theme.GOLD, 2, dash=4)
        tag = Rect(0, 0, ui.measure(phases, bold(12)) + 10, 16).move_to(midbottom=rect.midbottom)
        ui.box(tag, theme.INK, 5)
        ui.text(phases, tag.center, bold(12), theme.GOLD, "center")
    ui.surface.set_clip(None)


def draw_stroke(
    ui: Ui, camera: Camera, start: Vector2, end: Vector2, solid: bool, color: Color, width: float
) -> None:
    thickness = max(2, round(camera.size * width))
    if solid:
        line = Rect(camera.center_of(start), (end - start) * camera.size)
        line.normalize()
        ui.surface.fill(color, line.inflate(thickness, thickness).clip(camera.frame))
        return
    for dot in range(int(start.distance_to(end) * 4)):
        center = camera.center_of(end.move_towards(start, dot / 4)) / ui.scale
        ui.box(Rect((0, 0), [round(thickness * 1.2 / ui.scale)] * 2).move_to(center=center), color, thickness)


def _draw_step(ui: Ui, camera: Camera, leg: Leg, place: Vector2, share: float, color: Color) -> None:
    size, center = max(22, camera.size * share / ui.scale), camera.center_of(place) / ui.scale
    ui.sprite("step", center, size, color, quarters(leg.robot.facing))
    digit_at = center - ahead(angle_of(leg.robot.facing)) * size * 0.06
    ui.text(str(leg.number), digit_at, bold(max(12, round(size * 0.44))), theme.INK, "center")


def _draw_wreck(ui: Ui, camera: Camera, context: RaceContext, leg: Leg) -> None:
    """One that goes over the edge is drawn on the brink."""
    square = leg.robot.square
    place = nearest_on(context.board, square).lerp(square, 0.12)
    rect = ui.points(camera.rect_of(place))
    ui.box(rect, theme.mix(theme.INK, theme.DANGER, 0.3), 4, theme.DANGER, 2.5)
    ghost = Pose(place, angle_of(leg.robot.facing), 0.8, 0.6)
    paint_robot(ui.surface, context.model(leg.robot.seat), camera.center_of(place), camera.size, ghost, True)
    ui.disc(
        corner := (rect.x + 9, rect.bottom - 9 if square.y > 0 else rect.y + 14), 18, theme.DANGER, theme.INK
    )
    ui.text(str(leg.number), corner, bold(12), theme.INK, "center")
    _draw_warning(ui, camera, place, ABOVE, [leg])


def _draw_warning(ui: Ui, camera: Camera, place: Point, side: Direction, legs: Sequence[Leg]) -> None:
    if note := square_warning(legs):
        draw_tag(ui, camera, place, side, note.text, color_of(note.tone), note.icon)
