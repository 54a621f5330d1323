"""Beams, sparks, explosions and the like: what an event adds to the picture while it lasts."""

from math import pi, sin

import pygame
from pygame import Rect, Surface, Vector2

from roborally.engine import events
from roborally.engine.events import Fate, Shot
from roborally.engine.geometry import Square
from roborally.ui.board.camera import Camera
from roborally.ui.board.marks import ABOVE, draw_tag
from roborally.ui.board.robots import ahead, angle_of
from roborally.ui.kit import art, theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.theme import Color
from roborally.ui.race.playback import Beat
from roborally.ui.race.show import Footage
from roborally.words import _

BEAM_OFFSETS = {1: (0,), 2: (-7, 7), 3: (-12, 0, 12)}  # in 64ths of a square, as the emitters have them


def fate_name(fate: Fate) -> str:
    return {Fate.PIT: _("Pit"), Fate.EDGE: _("Edge"), Fate.DAMAGE: _("Destroyed")}[fate]


def draw_beam(ui: Ui, camera: Camera, shot: Shot, color: Color) -> None:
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


def _beam_end(camera: Camera, shot: Shot) -> Vector2:
    reach = -0.25 if shot.target is not None else 0.4
    return camera.center_of(shot.end) + ahead(angle_of(shot.toward)) * reach * camera.size


def draw_flourish(ui: Ui, camera: Camera, show: Footage, beat: Beat) -> None:
    """What reduced motion leaves out."""
    (event, progress), robots = beat, show.state.robots
    match event:
        case events.Fired():
            for shot in event.shots:
                if shot.target is not None:
                    _burst(ui, camera, "spark", _beam_end(camera, shot), 0.4 + 0.4 * sin(pi * progress))
        case events.Blocked():
            wall = Vector2(robots[event.seat].square) + ahead(angle_of(event.toward)) / 2
            _burst(ui, camera, "spark", camera.center_of(wall), 0.45 * sin(pi * progress))
        case events.Destroyed(fate=Fate.DAMAGE):
            square = robots[event.seat].square
            _burst(ui, camera, "blast", camera.center_of(square), 0.6 + 1.4 * progress**0.5, 1 - progress**3)
            _scatter(ui, camera, square, progress, 1.6, (show.color(event.seat), theme.INK))
        case events.FlagTouched():
            _ring(ui, camera, robots[event.seat].square, progress, theme.GOLD)
        case events.Repaired():
            _ring(ui, camera, robots[event.seat].square, progress, theme.GOOD)
        case events.Reentered():
            _ring(ui, camera, event.square, 1 - progress, show.color(event.seat))
        case events.RaceEnded():
            for seat in event.result.winners:
                square, colors = robots[seat].square, (theme.GOLD, show.color(seat), theme.TEXT)
                for lag in (0, 0.5):
                    _ring(ui, camera, square, (3 * progress + lag) % 1, theme.GOLD)
                    _scatter(ui, camera, square, (2 * progress + lag) % 1, 3 + 2 * lag, colors)


def draw_caption(ui: Ui, camera: Camera, show: Footage, event: events.Event) -> None:
    """Names what has happened, where it happened."""

    def tag(seat: int, text: str, color: Color, icon: str) -> None:
        draw_tag(ui, camera, show.state.robots[seat].square, ABOVE, text, color, icon)

    match event:
        case events.Destroyed():
            tag(event.seat, fate_name(event.fate), theme.DANGER, "icon-warning")
        case events.FlagTouched():
            tag(event.seat, _("Flag {flag}").format(flag=event.flag), theme.GOLD, "icon-flag")
        case events.FlagDeferred():
            tag(event.seat, _("One flag a round"), theme.DAMAGE, "icon-warning")
        case events.Repaired():
            tag(event.seat, _("Repair"), theme.GOOD, "icon-add")
        case events.RaceEnded():
            for seat in event.result.winners:
                tag(seat, _("{name} wins").format(name=show.name(seat)), theme.GOLD, "icon-flag")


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
