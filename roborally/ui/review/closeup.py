"""The part of the board on which a round was played, with its three lines."""

from collections.abc import Iterable

from pygame import Rect, Vector2

from roborally.coach.traces import Trace
from roborally.courses.floorings import flooring_of
from roborally.engine.game import flag_squares
from roborally.engine.geometry import Square
from roborally.engine.state import Robot
from roborally.presenter.review.browser import ReviewBrowser
from roborally.presenter.review.round_words import culprit_label
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import Floor, flag_picture
from roborally.ui.board.marks import ABOVE, draw_tag, frame, point_toward
from roborally.ui.board.robots import Pose, angle_of, paint_robot
from roborally.ui.board.traces import Lane, draw_traces
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui

SIZES = (56, 46, 38, 32, 26, 20, 14)  # points to a square; they are few, since the art is rendered for each
SMALLEST_WITH_FLAG = 32  # the next flag is kept in view if the squares can still be this large


class Closeup:
    """Aims a camera of its own at whichever round the browser shows."""

    def __init__(self, browser: ReviewBrowser) -> None:
        race = browser.context.race
        self._browser = browser
        self._floor = Floor(race.board, flooring_of(race.course))
        self._camera = Camera(self._floor)

    def draw(
        self, ui: Ui, rect: Rect, traces: list[tuple[Trace, Lane]], drawn: list[tuple[Trace, Lane]]
    ) -> None:
        """All the `traces` are kept in view, whichever are `drawn`."""
        browser, camera, state = self._browser, self._camera, self._browser.start
        context, robot, floor = browser.context, state.robots[browser.robot.seat], self._floor.during(state)
        flags = flag_squares(floor.board, state)
        goal = flags[robot.flags] or floor.board.flags[robot.flags]
        squares = [robot.square if robot.on_board else robot.archive]
        self._aim(ui, rect, squares + [step.square for trace, _lane in traces for step in trace.steps], goal)
        camera.paint(ui, floor)
        ui.surface.set_clip(camera.frame)
        for number, square in enumerate(() if floor.with_flags else flags, 1):
            if square:
                ui.surface.blit(flag_picture(number, camera.size), camera.rect_of(square))
        frame(ui, camera, goal, theme.GOLD, "", ())
        others = [each for each in state.robots if each.on_board and each is not robot]
        for each in others:
            self._draw_robot(ui, each, opacity=0.45)
        if not camera.frame.collidepoint(camera.center_of(goal)):
            point_toward(ui, camera, goal, "icon-flag", robot.flags + 1)
        if not robot.on_board:
            ui.surface.set_clip(None)
            return
        self._draw_robot(ui, robot)
        draw_traces(ui, camera, drawn)
        if (detour := browser.round.detour) and (label := culprit_label(context, detour)):
            draw_tag(ui, camera, detour.square, ABOVE, label, color_of(context.model(detour.by or 0)))

    def _draw_robot(self, ui: Ui, robot: Robot, opacity: float = 1) -> None:
        camera, model = self._camera, self._browser.context.model(robot.seat)
        pose = Pose(Vector2(robot.square), angle_of(robot.facing), opacity=opacity)
        paint_robot(ui.surface, model, camera.center_of(robot.square), camera.size, pose, robot.running)

    def _aim(self, ui: Ui, rect: Rect, squares: list[Square], goal: Square) -> None:
        camera, board, room = self._camera, self._floor.board, ui.pixels(rect)
        whole = Rect(0, 0, board.width, board.height)
        wanted = _bounds([*squares, goal]).clip(whole)
        if _size_for(wanted, room) < SMALLEST_WITH_FLAG * ui.scale:
            wanted = _bounds(squares).clip(whole)
        fitting = (each for each in SIZES if each * ui.scale <= _size_for(wanted, room))
        camera.size = round(next(fitting, SIZES[-1]) * ui.scale)
        middle = Vector2(wanted.topleft) + Vector2(wanted.size) / 2
        for axis in range(2):
            half = min(whole.size[axis], room.size[axis] / camera.size) / 2
            middle[axis] = max(half, min(whole.size[axis] - half, middle[axis]))
        corner = Vector2(room.center) - middle * camera.size
        camera.origin = (round(corner.x), round(corner.y))
        camera.frame = Rect(camera.origin, Vector2(whole.size) * camera.size).inflate(8, 8).clip(room)


def _bounds(squares: Iterable[Square]) -> Rect:
    first, *others = (Rect(each, (1, 1)) for each in squares)
    return first.unionall(others)


def _size_for(squares: Rect, room: Rect) -> float:
    """With half a square to spare on each side."""
    return min(room.w / (squares.w + 1), room.h / (squares.h + 1))
