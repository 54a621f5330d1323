"""What stands and happens on the board."""

from math import pi, sin

import pygame
from pygame import Rect, Vector2

from roborally.engine import events
from roborally.engine.events import Fate, Shot
from roborally.engine.geometry import Square
from roborally.engine.state import Seat, State
from roborally.ui.board.camera import Camera
from roborally.ui.board.robots import Pose, ahead, angle_of, paint_headlight, paint_robot
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import Color, ease
from roborally.ui.race.playback import Beat, Stage
from roborally.ui.race.roster import draw_power_mark
from roborally.ui.race.show import Show
from roborally.ui.words import _

BEAM_OFFSETS = {1: (0,), 2: (-7, 7), 3: (-12, 0, 12)}  # in 64ths of a square, as the emitters have them


def poses(state: State, beat: Beat | None) -> dict[Seat, Pose]:
    """Where each robot on the board is drawn."""
    posed = {
        each.seat: Pose(Vector2(each.square), angle_of(each.facing)) for each in state.robots if each.on_board
    }
    if not beat:
        return posed
    event, done = beat.event, ease(beat.progress)
    match event:
        case events.Moved():
            for move in event.moves:
                start, turn = posed[move.seat], state.robots[move.seat].facing.quarters_to(move.facing)
                posed[move.seat] = Pose(start.place.lerp(move.square, done), start.angle + 90 * turn * done)
        case events.Blocked():
            bump = ahead(angle_of(event.toward)) * 0.16 * sin(pi * beat.progress)
            posed[event.seat] = posed[event.seat]._replace(place=posed[event.seat].place + bump)
        case events.Destroyed(fate=Fate.PIT | Fate.EDGE):
            start = posed[event.seat]
            posed[event.seat] = Pose(start.place, start.angle + 300 * done, 1 - done)
        case events.Destroyed() | events.LeftBoard():
            posed[event.seat] = posed[event.seat]._replace(size=1 + 0.4 * done, opacity=1 - done)
        case events.Reentered():
            posed[event.seat] = Pose(Vector2(event.square), angle_of(event.facing), 1.8 - 0.8 * done, done)
    return posed


def draw_scene(ui: Ui, camera: Camera, area: Rect, show: Show, watched: Seat | None) -> None:
    """`watched` is the robot that is marked, and whose next flag is named."""
    state, playback, beat = show.state, show.playback, show.playback.beat
    acting = playback.acting if beat and playback.stage == Stage.CARDS else None
    posed, surface = poses(state, beat), ui.surface
    surface.set_clip(camera.frame)
    if beat and isinstance(beat.event, events.Moved):
        progress = ease(beat.progress)
        show.floor.paint_motion(surface, camera.origin, camera.size, beat.event.cause, state.phase, progress)
    _draw_archives(ui, camera, show)
    if watched is not None:
        _draw_next_flag(ui, camera, show, watched)
    firing = beat.event.shots if beat and isinstance(beat.event, events.Fired) else ()
    for shot in firing:
        _draw_beam(ui, camera, shot, theme.DANGER if shot.shooter is None else show.color(shot.shooter))
    for seat, pose in posed.items():
        if not firing and not state.robots[seat].powered_down:
            paint_headlight(surface, camera.center_of(pose.place), camera.size, pose)
    # A robot that falls off the edge is seen to go.
    surface.set_clip(
        camera.frame.inflate(2 * camera.size, 2 * camera.size).clip(ui.pixels(area.inflate(16, 16)))
    )
    for marked, color in ((watched, None), (acting, theme.GOLD)):
        if marked in posed:
            mark(ui, camera, posed[marked].place, color or show.color(marked))
    for seat, pose in posed.items():
        robot, center = state.robots[seat], camera.center_of(pose.place)
        paint_robot(surface, show.model(seat), center, camera.size, pose, not robot.powered_down)
        if robot.powered_down or robot.announced:
            corner = (center + Vector2(0.34, -0.34) * camera.size) / ui.scale
            draw_power_mark(
                ui, corner, round(camera.size * 0.4 / ui.scale), theme.GOLD if robot.announced else theme.TEXT
            )
    if beat:
        _draw_effect(ui, camera, show, beat)
    _draw_badges(ui, camera, show, posed)
    surface.set_clip(None)


def mark(ui: Ui, camera: Camera, place: Vector2, color: Color) -> None:
    ui.sprite("brackets", camera.center_of(place) / ui.scale, camera.size * 1.14 / ui.scale, color)


def _draw_archives(ui: Ui, camera: Camera, show: Show) -> None:
    stacked: dict[Square, int] = {}
    for robot in show.state.robots:
        if robot.racing:
            under = stacked[robot.archive] = stacked.get(robot.archive, -1) + 1
            offset = Vector2(0.34 - 0.22 * (under % 4), 0.34 - 0.3 * (under // 4)) * camera.size
            center = (camera.center_of(robot.archive) + offset) / ui.scale
            ui.sprite("archive", center, camera.size / 3 / ui.scale, show.color(robot.seat))


def _beam_end(camera: Camera, shot: Shot) -> Vector2:
    reach = -0.25 if shot.target is not None else 0.4
    return camera.center_of(shot.end) + ahead(angle_of(shot.toward)) * reach * camera.size


def _draw_beam(ui: Ui, camera: Camera, shot: Shot, color: Color) -> None:
    forward = ahead(angle_of(shot.toward)) * camera.size
    start = camera.center_of(shot.start) - forward * (0.14 if shot.shooter is None else 0)
    # A beam that hits is the brighter.
    layers = [(20, color)] if shot.target is None else [(10, color), (30, theme.mix(color, theme.WHITE, 0.8))]
    for offset in BEAM_OFFSETS.get(shot.damage, (0,)):
        aside = forward.rotate(90) * offset / 64
        line = Rect(start + aside, _beam_end(camera, shot) - start)
        line.normalize()
        for share, shade in layers:
            width = max(1, camera.size // share)
            ui.surface.fill(shade, line.inflate(width, width).clip(camera.frame))


def _draw_effect(ui: Ui, camera: Camera, show: Show, beat: Beat) -> None:
    event, robots = beat.event, show.state.robots
    match event:
        case events.Fired():
            for shot in event.shots:
                if shot.target is not None:
                    _draw_spark(ui, camera, _beam_end(camera, shot), 0.4 + 0.4 * sin(pi * beat.progress))
        case events.Destroyed(fate=Fate.DAMAGE):
            _draw_spark(ui, camera, camera.center_of(robots[event.seat].square), 2 * sin(pi * beat.progress))
        case events.FlagTouched():
            _draw_ring(ui, camera, robots[event.seat].square, beat.progress, theme.GOLD)
        case events.Repaired():
            _draw_ring(ui, camera, robots[event.seat].square, beat.progress, theme.GOOD)
        case events.RaceEnded():
            for seat in event.result.winners:
                for lag in (0, 0.5):
                    _draw_ring(ui, camera, robots[seat].square, (3 * beat.progress + lag) % 1, theme.GOLD)


def _draw_spark(ui: Ui, camera: Camera, center: Vector2, size: float) -> None:
    spark = pygame.transform.rotozoom(art.sprite("spark", camera.size), 40 * size, max(0.05, size))
    ui.place(spark, center / ui.scale)


def _draw_ring(ui: Ui, camera: Camera, square: Square, progress: float, color: Color) -> None:
    width = max(1, round(camera.size * 0.14 * (1 - progress)))
    pygame.draw.aacircle(
        ui.surface, color, camera.center_of(square), camera.size * (0.5 + 0.7 * progress), width
    )


def _draw_next_flag(ui: Ui, camera: Camera, show: Show, seat: Seat) -> None:
    flags, robot = show.race.board.flags, show.state.robots[seat]
    if robot.racing and robot.flags < len(flags):
        _draw_tag(ui, camera, Vector2(flags[robot.flags]), 1, _("Next"), theme.GOLD)


def _draw_badges(ui: Ui, camera: Camera, show: Show, posed: dict[Seat, Pose]) -> None:
    for badge in show.playback.badges:
        if badge.seat in posed:
            text, color = (f"+{badge.points}", theme.DANGER) if badge.points > 0 else ("−1", theme.GOOD)
            _draw_tag(ui, camera, posed[badge.seat].place, -1, text, color, "icon-damage")


def _draw_tag(
    ui: Ui, camera: Camera, place: Vector2, side: int, text: str, color: Color, icon: str | None = None
) -> None:
    """A label above (-1) or below (1) a square."""
    if not camera.frame.collidepoint(camera.center_of(place)):
        return
    center = camera.center_of(place + Vector2(0, side / 2)) / ui.scale + Vector2(0, side * 6)
    rect = around(center, ui.measure(text, bold(12)) + (28 if icon else 12), 18).clamp(
        ui.points(camera.frame)
    )
    ui.box(rect, color, 9, theme.INK, 1.5)
    if icon:
        ui.sprite(icon, (rect.x + 12, rect.centery), 12, theme.INK)
    ui.text(text, (rect.right - 6, rect.centery), bold(12), theme.INK, "midright")
