"""Teammates' paths and pointers, and pointing with a click."""

from collections.abc import Callable, Sequence

from pygame import Vector2

from roborally.engine.geometry import Square
from roborally.presenter.team import Mark, MatePath
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import quarters
from roborally.ui.board.marks import ABOVE, Tag, lay_out_tags, paint_tags
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import DRAG_DISTANCE, Control, Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.race.board.path import draw_stroke


def draw_mates(ui: Ui, camera: Camera, paths: Sequence[MatePath], marks: Sequence[Mark]) -> None:
    """Their paths are thinner than one's own, which is drawn over them."""
    ui.surface.set_clip(camera.frame)
    for path in paths:
        _draw_lines(ui, camera, path)
    for path in paths:
        _draw_stops(ui, camera, path)
    for square, _name, model in marks:
        rect = ui.points(camera.rect_of(square))
        ui.box(rect.inflate(4, 4), None, 8, theme.INK, 6)
        ui.box(rect.inflate(2, 2), None, 7, color_of(model), 3.5)
    tags = (Tag(square, ABOVE, name, color_of(model), "icon-pin") for square, name, model in marks)
    paint_tags(ui, lay_out_tags(ui, camera, tags))
    ui.surface.set_clip(None)


def _draw_lines(ui: Ui, camera: Camera, path: MatePath) -> None:
    for color, width in ((theme.INK, 0.11), (color_of(path.model), 0.055)):
        for start, end, driven in path.lines:
            rim = Vector2(start).lerp(end, 0.4 if start == path.start else 0)
            draw_stroke(ui, camera, rim, Vector2(end), driven, color, width)


def _draw_stops(ui: Ui, camera: Camera, path: MatePath) -> None:
    size = max(22, camera.size * 0.52 / ui.scale)
    for stop in path.stops:
        center = camera.center_of(stop.place) / ui.scale
        ui.sprite(
            "step",
            center,
            size,
            theme.DANGER if stop.is_fatal else color_of(path.model),
            quarters(stop.facing),
        )
        ui.text(str(stop.number), center, bold(12), theme.INK, "center")


class Pointing:
    """Makes a click on the board point at its square. A drag still moves a board that is zoomed."""

    def __init__(self, camera: Camera, point: Callable[[Square], object]) -> None:
        self._camera, self._point = camera, point
        self._dragged = 0.0

    def offer(self, ui: Ui) -> None:
        board = ui.controls.get("board")

        def drag(points: Vector2) -> None:
            self._dragged += points.length()
            if board and board.pan:
                board.pan(points)

        def click() -> None:
            dragged, self._dragged = self._dragged, 0.0
            square = self._camera.square_at(ui.mouse * ui.scale)
            if square and dragged <= DRAG_DISTANCE:
                self._point(square)

        frame = ui.points(self._camera.frame)
        if not ui.hovers(frame):
            self._dragged = 0.0
        ui.add(Control("point", frame, click, pan=drag, focusable=False))
