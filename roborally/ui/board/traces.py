"""The way that a robot went in a round, or meant to go, as a line that can run beside others."""

from itertools import groupby, pairwise
from typing import NamedTuple

from pygame import Rect, Vector2

from roborally.coach.traces import Trace
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import quarters
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.theme import Color

DASHES = 3  # to a square


class Lane(NamedTuple):
    """How one line is told from the others."""

    color: Color
    shift: float = 0  # squares down and to the right of the middle
    dashed: bool = False
    ends_in_arrow: bool = True  # not where the robot itself stands there


def draw_traces(ui: Ui, camera: Camera, traces: list[tuple[Trace, Lane]]) -> None:
    """Each ends in an arrow that faces as the robot does, or in a blast."""
    ui.surface.set_clip(camera.frame)
    for trace, lane in traces:
        places = _places(camera, trace, lane)
        for color, width in ((theme.INK, 0.15), (lane.color, 0.08)):
            for start, end in pairwise(places):
                _draw_stretch(ui, camera, start, end, lane.dashed and color != theme.INK, color, width)
    for trace, lane in traces:
        center, size = camera.center_of(_places(camera, trace, lane)[-1]) / ui.scale, camera.size / ui.scale
        if trace.wreck:
            ui.disc(center, round(max(18, size * 0.5)), theme.INK, lane.color)
            ui.sprite("blast", center, max(18, size * 0.5))
        elif trace.steps and lane.ends_in_arrow:
            ui.sprite("step", center, max(22, size * 0.55), lane.color, quarters(trace.end.facing))
    ui.surface.set_clip(None)


def draw_sample(ui: Ui, rect: Rect, lane: Lane) -> None:
    """A stretch of the line, for a key."""
    for x, width in ((0, 0.4), (0.6, 0.4)) if lane.dashed else ((0, 1),):
        ui.box(Rect(rect.x + x * rect.w, rect.centery - 2, width * rect.w, 4), lane.color, 2)


def _places(camera: Camera, trace: Trace, lane: Lane) -> list[Vector2]:
    """It starts at the robot's rim, so as not to hide it. One that goes over the edge stops on the brink."""
    squares = groupby([trace.start.square, *(each.square for each in trace.steps)])
    places = [Vector2(square) + Vector2(lane.shift) for square, _turns in squares]
    if len(places) > 1 and not camera.frame.inflate(-4, -4).collidepoint(camera.center_of(places[-1])):
        places[-1] = places[-2].lerp(places[-1], 0.3)
    if len(places) > 1 and not (lane.ends_in_arrow or trace.wreck):
        places[-1] = places[-1].lerp(places[-2], 0.35)
    elif len(places) > 1:
        places[0] = places[0].lerp(places[1], 0.35)
    return places


def _draw_stretch(
    ui: Ui, camera: Camera, start: Vector2, end: Vector2, dashed: bool, color: Color, width: float
) -> None:
    thickness = max(2, round(camera.size * width))
    parts = [((at + 0.35) / DASHES, (at + 0.65) / DASHES) for at in range(DASHES)] if dashed else [(0, 1)]
    for first, last in parts:
        line = Rect(camera.center_of(start.lerp(end, first)), (end - start) * (last - first) * camera.size)
        line.normalize()
        ui.surface.fill(color, line.inflate(thickness, thickness))
