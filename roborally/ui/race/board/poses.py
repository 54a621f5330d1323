"""Where and how each robot is drawn, in the course of an event."""

from math import pi, sin

from pygame import Rect, Vector2
from pygame.math import clamp
from pygame.typing import Point

from roborally.engine import events
from roborally.engine.board import Board
from roborally.engine.events import Fate
from roborally.engine.state import Seat, State
from roborally.engine.variants.capture_the_flag import Tagged
from roborally.presenter.playback.durations import duration
from roborally.presenter.playback.player import Beat
from roborally.ui.board.camera import Camera
from roborally.ui.board.robots import Pose, ahead, angle_of
from roborally.ui.kit.theme import ease

FADE_MS = 100
TOTTER, GONE = 0.25, 0.7  # shares of a fall or a wreck: the robot shakes until the first
SHRINK = 0.45  # of a robot that has no room at all beyond the edge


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
        case events.Destroyed():
            posed[event.seat] = _going(posed[event.seat], event.fate, beat.progress)
        case events.LeftBoard() | Tagged():
            posed[event.seat] = posed[event.seat]._replace(size=1 + 0.4 * done, opacity=1 - done)
        case events.Reentered():
            posed[event.seat] = Pose(Vector2(event.square), angle_of(event.facing), 1.8 - 0.8 * done, done)
        case events.Finished():
            posed[event.seat] = _twirling(posed[event.seat], beat.progress)
        case events.RaceEnded():
            for seat in posed.keys() & event.result.winners:
                posed[seat] = _twirling(posed[seat], 2 * beat.progress % 1)
    return posed


def _going(pose: Pose, fate: Fate, progress: float) -> Pose:
    if progress < TOTTER:
        return pose._replace(angle=pose.angle + 14 * sin(4 * pi * progress / TOTTER))
    if fate == Fate.DAMAGE:
        return pose._replace(opacity=0)
    fallen = min(1, (progress - TOTTER) / (GONE - TOTTER))
    return Pose(pose.place, pose.angle + 400 * fallen**2, 1 - fallen**2, float(fallen < 1))


def _twirling(pose: Pose, progress: float) -> Pose:
    return Pose(pose.place, pose.angle + 360 * ease(progress), 1 + 0.45 * (1 - abs(2 * ease(progress) - 1)))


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


def nearest_on(board: Board, place: Point) -> Vector2:
    return Vector2(clamp(place[0], 0, board.width - 1), clamp(place[1], 0, board.height - 1))


def kept_in_view(pose: Pose, board: Board, camera: Camera, visible: Rect) -> Pose:
    """A robot that leaves the board goes only as far as there is room, and tips away from the eye."""
    edge = nearest_on(board, pose.place)
    if edge == pose.place or not camera.frame.collidepoint(camera.center_of(edge)):
        return pose
    whole = camera.rect_of(pose.place)
    size = 1 - SHRINK * min(1, Vector2(whole.center).distance_to(whole.clamp(visible).center) / camera.size)
    shrunk = whole.scale_by(size)
    back = Vector2(shrunk.clamp(visible).center) - Vector2(shrunk.center)
    return pose._replace(place=pose.place + back / camera.size, size=pose.size * size)


def idle_sway(pose: Pose, seat: Seat, cycle: float) -> Vector2:
    """In squares. Each robot rocks on its wheels, out of step with the others."""
    return ahead(pose.angle) * 0.028 * sin(2 * pi * (cycle + seat * 0.37))
