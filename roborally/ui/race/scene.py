"""What stands and happens on the board."""

from math import pi, sin

from pygame import Rect, Vector2

from roborally.engine import events
from roborally.engine.events import Fate
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import Seat, State
from roborally.ui.board.camera import Camera
from roborally.ui.board.marks import ABOVE, BELOW, draw_tag, mark, point_toward
from roborally.ui.board.robots import Pose, ahead, angle_of, paint_headlight, paint_robot
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.theme import ease
from roborally.ui.race import effects
from roborally.ui.race.playback import Beat, Stage, duration
from roborally.ui.race.roster import draw_power_mark
from roborally.ui.race.show import Footage
from roborally.words import _

FADE_MS = 100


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


def faded_poses(state: State, beat: Beat | None) -> dict[Seat, Pose]:
    """For reduced motion: a robot fades out where it was, and in where it ends."""
    if not beat:
        return poses(state, None)
    done = min(1, beat.progress * duration(beat.event) / FADE_MS)
    before, after = poses(state, None), poses(beat.event.apply(state), None)
    return {
        seat: pose if before.get(seat) == after.get(seat) else pose._replace(opacity=abs(1 - 2 * done))
        for seat, pose in (before if done < 0.5 else after).items()
    }


def draw_scene(ui: Ui, camera: Camera, area: Rect, show: Footage, watched: Seat | None) -> None:
    """`watched` is the robot that is marked, and whose next flag is named."""
    state, playback, beat = show.state, show.playback, show.playback.beat
    acting = playback.acting if beat and playback.stage == Stage.CARDS else None
    posed, surface = (faded_poses if show.reduced_motion else poses)(state, beat), ui.surface
    surface.set_clip(camera.frame)
    if beat and isinstance(beat.event, events.Moved) and not show.reduced_motion:
        progress = ease(beat.progress)
        show.floor.paint_motion(surface, camera.origin, camera.size, beat.event.cause, state.phase, progress)
    _draw_archives(ui, camera, show)
    firing = beat.event.shots if beat and isinstance(beat.event, events.Fired) else ()
    for shot in firing:
        effects.draw_beam(
            ui, camera, shot, theme.DANGER if shot.shooter is None else show.color(shot.shooter)
        )
    if watched is not None:
        _draw_next_flag(ui, camera, show, watched)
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
    if beat and not show.reduced_motion:
        effects.draw_flourish(ui, camera, show, beat)
    _draw_badges(ui, camera, show, posed)
    if beat:
        effects.draw_caption(ui, camera, show, beat.event)
    surface.set_clip(None)


def _draw_archives(ui: Ui, camera: Camera, show: Footage) -> None:
    stacked: dict[Square, int] = {}
    for robot in show.state.robots:
        if robot.racing:
            under = stacked[robot.archive] = stacked.get(robot.archive, -1) + 1
            offset = Vector2(0.34 - 0.22 * (under % 4), 0.34 - 0.3 * (under // 4)) * camera.size
            center = (camera.center_of(robot.archive) + offset) / ui.scale
            ui.sprite("archive", center, camera.size / 3 / ui.scale, show.color(robot.seat))


def _draw_next_flag(ui: Ui, camera: Camera, show: Footage, seat: Seat) -> None:
    flags, robot = show.race.board.flags, show.state.robots[seat]
    if not robot.racing or robot.flags >= len(flags):
        return
    if camera.frame.collidepoint(camera.center_of(flag := flags[robot.flags])):
        taken = {each.square for each in show.state.robots if each.on_board}
        side = next((side for side in (BELOW, ABOVE, *Direction) if flag.step(side) not in taken), BELOW)
        draw_tag(ui, camera, flag, side, _("Next"), theme.GOLD)
    else:
        point_toward(ui, camera, flag, robot.flags + 1)


def _draw_badges(ui: Ui, camera: Camera, show: Footage, posed: dict[Seat, Pose]) -> None:
    for badge in show.playback.badges:
        if badge.seat in posed:
            text, color = (f"+{badge.points}", theme.DANGER) if badge.points > 0 else ("−1", theme.GOOD)
            draw_tag(ui, camera, posed[badge.seat].place, ABOVE, text, color, "icon-damage")
