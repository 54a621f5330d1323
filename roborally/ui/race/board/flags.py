"""Flags that move, change hands or outstay their floor, and the teams' homes."""

from typing import NamedTuple

from pygame import Rect, Vector2

from roborally.engine.game import flag_squares
from roborally.engine.state import State
from roborally.engine.variants.capture_the_flag import CaptureTheFlag
from roborally.engine.variants.moving_flags import FlagFell, FlagRestored, FlagsCarried
from roborally.presenter.context import RaceContext
from roborally.presenter.playback.player import Beat
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import flag_picture
from roborally.ui.common.teams import TEAM_COLORS, draw_sign
from roborally.ui.kit import art, theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.theme import ease


class FlagPose(NamedTuple):
    place: Vector2
    opacity: float = 1


def flag_poses(context: RaceContext, state: State, beat: Beat | None) -> dict[int, FlagPose]:
    """Where each flag on the board is drawn, by its number."""
    squares = flag_squares(context.race.board, state)
    posed = {number: FlagPose(Vector2(square)) for number, square in enumerate(squares, 1) if square}
    if not beat:
        return posed
    done = ease(beat.progress)
    match beat.carried or beat.event:
        case FlagsCarried(moves=moves):
            for number, square in moves:
                posed[number] = FlagPose(posed[number].place.lerp(square, done))
        case FlagFell(number):
            posed[number] = posed[number]._replace(opacity=1 - done)
        case FlagRestored(number):
            posed[number] = FlagPose(Vector2(state.flags[number - 1].start), done)
    return posed


def draw_flags(ui: Ui, camera: Camera, context: RaceContext, posed: dict[int, FlagPose]) -> None:
    flags, size = context.state.flags, camera.size
    has_homes = CaptureTheFlag.name in context.race.board.rules
    for number, flag in enumerate(flags, 1):
        if has_homes and flag.team is not None:
            panel = context.race.board.panels[number - 1]
            home = Rect(camera.rect_of((panel.x, panel.y)).topleft, (panel.size * size,) * 2)
            _draw_home(ui, home, size, flag.team)
        if flag.square != flag.start:
            ui.sprite(
                "icon-flag", camera.center_of(flag.start) / ui.scale, size * 0.5 / ui.scale, theme.MUTED
            )
    for number, pose in posed.items():
        place, picture = camera.rect_of(pose.place), flag_picture(0 if has_homes else number, size)
        ui.surface.blit(art.faded(picture, pose.opacity) if pose.opacity < 1 else picture, place)
        if flags and (team := flags[number - 1].team) is not None:
            ui.box(ui.points(place), None, 4, TEAM_COLORS[team], 2.5)
            spot, share = ((0.53, 0.39), 0.32) if has_homes else ((0.86, 0.14), 0.36)
            draw_sign(ui, team, (place.topleft + Vector2(spot) * size) / ui.scale, size * share / ui.scale)


def _draw_home(ui: Ui, home: Rect, size: int, team: int) -> None:
    line = max(2, size // 14)
    for edge in (
        Rect(home.topleft, (home.w, line)),
        Rect(home.topleft, (line, home.h)),
        Rect(home.x, home.bottom - line, home.w, line),
        Rect(home.right - line, home.y, line, home.h),
    ):
        ui.surface.fill(TEAM_COLORS[team], edge)
    inner = home.inflate(-size * 0.7, -size * 0.7)
    for corner in (inner.topleft, inner.topright, inner.bottomleft, inner.bottomright):
        draw_sign(ui, team, Vector2(corner) / ui.scale, size * 0.45 / ui.scale)
