"""Sparks, rings, explosions and the like: what an event adds to the picture while it lasts."""

from math import pi, sin

import pygame
from pygame import Rect, Surface, Vector2

from roborally.engine import events, option_events
from roborally.engine.events import Fate
from roborally.engine.game import flag_squares
from roborally.engine.geometry import Square
from roborally.engine.options.driving import Rammed
from roborally.engine.options.fire_control import Pinned
from roborally.engine.state import Mark, Seat
from roborally.engine.variants.capture_the_flag import FlagPickedUp, FlagSentHome
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.engine.variants.superbot import Title
from roborally.presenter.context import RaceContext
from roborally.presenter.playback.player import Beat
from roborally.ui.board.camera import Camera
from roborally.ui.board.marks import mark
from roborally.ui.board.robots import ahead, angle_of
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import art, theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.theme import Color
from roborally.ui.race.board.beams import beam_end
from roborally.ui.race.board.poses import GONE, TOTTER


def draw_flourish(ui: Ui, camera: Camera, context: RaceContext, beat: Beat) -> None:
    """What reduced motion leaves out."""
    event, progress, robots = beat.event, beat.progress, context.state.robots
    _draw_options(ui, camera, context, beat)
    match event:
        case events.Fired():
            for shot in event.shots:
                if shot.target is not None and shot.damage:
                    _burst(ui, camera, "spark", beam_end(camera, shot), 0.4 + 0.4 * sin(pi * progress))
        case events.Blocked():
            wall = Vector2(robots[event.seat].square) + ahead(angle_of(event.toward)) / 2
            _burst(ui, camera, "spark", camera.center_of(wall), 0.45 * sin(pi * progress))
        case events.Destroyed(fate=Fate.DAMAGE):
            _draw_wreck(ui, camera, robots[event.seat].square, color_of(context.model(event.seat)), progress)
        case events.Destroyed(fate=Fate.PIT) if progress > GONE:
            dust = (progress - GONE) / (1 - GONE)
            _scatter(ui, camera, robots[event.seat].square, dust, 0.9, (theme.MUTED, theme.FAINT))
        case events.FlagTouched() | FlagClaimed() | FlagPickedUp():
            _ring(ui, camera, robots[event.seat].square, progress, theme.GOLD)
            _scatter(ui, camera, robots[event.seat].square, progress, 1.8, (theme.GOLD, theme.TEXT))
        case option_events.Marked(mark=Mark(Title.name)):
            _ring(ui, camera, robots[event.seat].square, progress, theme.GOLD)
        case events.Repaired():
            _ring(ui, camera, robots[event.seat].square, progress, theme.GOOD)
        case events.Reentered():
            _ring(ui, camera, event.square, 1 - progress, color_of(context.model(event.seat)))
        case events.Finished():
            _celebrate(ui, camera, context, event.seat, progress)
        case events.RaceEnded():
            for seat in (each for each in event.result.winners if robots[each].on_board):
                _celebrate(ui, camera, context, seat, 3 * progress % 1)


def _draw_wreck(ui: Ui, camera: Camera, square: Square, color: Color, progress: float) -> None:
    """Sparks fly while the robot shudders, and then it blows up."""
    if progress < TOTTER:
        spark = Vector2(square) + ahead(137.5 * int(20 * progress)) * 0.3
        _burst(ui, camera, "spark", camera.center_of(spark), 0.5)
        return
    blown = (progress - TOTTER) / (1 - TOTTER)
    _burst(ui, camera, "blast", camera.center_of(square), 0.8 + 1.7 * blown**0.4, 1 - blown**2)
    _ring(ui, camera, square, min(1, 2 * blown), theme.DAMAGE)
    _scatter(ui, camera, square, blown, 2.4, (color, theme.INK, theme.DAMAGE))


def _celebrate(ui: Ui, camera: Camera, context: RaceContext, seat: Seat, progress: float) -> None:
    square = context.state.robots[seat].square
    _ring(ui, camera, square, progress, theme.GOLD)
    _scatter(ui, camera, square, progress, 4, (theme.GOLD, color_of(context.model(seat)), theme.TEXT))


def _draw_options(ui: Ui, camera: Camera, context: RaceContext, beat: Beat) -> None:
    robots, progress = context.state.robots, beat.progress
    match beat.event, beat.then:
        case option_events.OptionUsed(), option_events.Marked(mark=Mark(Rammed.name, int(by)), seat=seat):
            between = Vector2(robots[by].square).lerp(robots[seat].square, 0.5)
            _burst(ui, camera, "blast", camera.center_of(between), 0.8 * sin(pi * progress))
        case option_events.OptionUsed(seat, "mechanical_arm"), then if square := _touched(context, then):
            _reach(ui, camera, robots[seat].square, square, min(1, 2 * progress))
        case (events.CardPlayed(seat, copying=int(by)), _):
            _reach(ui, camera, robots[by].square, robots[seat].square, min(1, 2 * progress), theme.DANGER)
        case option_events.OptionUsed(seat) | option_events.OptionDrawn(seat), _ if robots[seat].on_board:
            _ring(ui, camera, robots[seat].square, progress, theme.GOOD)
        case option_events.Prevented(seat), _:
            _ring(ui, camera, robots[seat].square, 0.2 * sin(pi * progress), theme.GOOD)
        case option_events.OptionLost(seat), _:
            _scatter(ui, camera, robots[seat].square, progress, 1, (theme.GOOD, theme.INK))
        case option_events.RegisterReplaced(seat) | Pinned(seat), _:
            _ring(ui, camera, robots[seat].square, 1 - progress, theme.DAMAGE)


def _touched(context: RaceContext, event: events.Event | None) -> Square | None:
    match event:
        case events.Archived():
            return event.square
        case events.FlagTouched() | FlagClaimed() | FlagPickedUp() | FlagSentHome():
            return flag_squares(context.board, context.state)[event.flag - 1]
    return None


def _reach(
    ui: Ui, camera: Camera, start: Square, end: Square, progress: float, color: Color = theme.GOOD
) -> None:
    """A chain of beads, which grows toward a square and then marks it."""
    beads, size = round(5 * Vector2(start).distance_to(end)), round(camera.size / 5 / ui.scale)
    for bead in range(2, round(beads * progress) + 1):
        ui.disc(camera.center_of(Vector2(start).lerp(end, bead / beads)) / ui.scale, size, color, theme.INK)
    if progress == 1:
        mark(ui, camera, end, color)


def _burst(ui: Ui, camera: Camera, name: str, center: Vector2, size: float, opacity: float = 1) -> None:
    picture = pygame.transform.rotozoom(art.sprite(name, camera.size), 40 * size, max(0.05, size))
    picture.set_alpha(round(255 * opacity))
    ui.place(picture, center / ui.scale)


def _ring(ui: Ui, camera: Camera, square: Square, progress: float, color: Color) -> None:
    radius, width = camera.size * (0.5 + 0.7 * progress), max(1, round(camera.size * 0.14 * (1 - progress)))
    reach = int(radius) + 2
    picture = Surface((2 * reach, 2 * reach), pygame.SRCALPHA)
    picture.fill(f"{color}00")  # or the smooth rim would be blended with black
    pygame.draw.aacircle(picture, color, (reach, reach), radius, width)
    ui.surface.blit(picture, camera.center_of(square) // 1 - Vector2(reach))


def _scatter(
    ui: Ui, camera: Camera, square: Square, progress: float, reach: float, colors: tuple[Color, ...]
) -> None:
    """Debris or confetti. The golden angle spreads it evenly, yet with no pattern."""
    size = max(1, camera.size * 0.17 * (1 - progress**2))
    for piece in range(18):
        flown = ahead(137.5 * piece) * reach * (0.45 + piece * 7 % 11 / 20) * (1 - (1 - progress) ** 2)
        corner = camera.center_of(Vector2(square) + flown) - Vector2(size / 2)
        ui.surface.fill(colors[piece % len(colors)], Rect(corner, (size, size)))
