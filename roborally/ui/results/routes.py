"""The course with every robot's route on it, and one of them picked out."""

from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from roborally.courses.floorings import flooring_of
from roborally.engine.geometry import Square
from roborally.engine.state import Seat
from roborally.presenter.panels.results import Results
from roborally.ui.board.floor import rim_width, whole_picture
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import art, fonts, theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.widgets import Button, pressable

FINE = 2  # lines are drawn so many times too large and then shrunk, since pygame's own are jagged
DIMMED = (135, 135, 145)
ARROW_EVERY = 5  # squares


class RouteMap:
    """Pointing at a robot picks out its route, and a click keeps it so. At first it is the player's own."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self._picked: Seat = (*results.context.own_seats, results.rows()[0].seat)[0]
        self._square = 0  # pixels, in the pictures
        self._pictures: dict[Seat, Surface] = {}

    def draw(self, ui: Ui, room: Rect, pointed: Seat | None) -> None:
        results, board = self._results, self._results.context.race.board
        strip, seats = cut(room, "bottom", 30, 6), [row.seat for row in results.rows()]
        step = min(36, strip.w // len(seats))
        cells = {
            seat: around(
                (strip.centerx + (at - (len(seats) - 1) / 2) * step, strip.centery), step - 4, step - 4
            )
            for at, seat in enumerate(seats)
        }
        for seat, cell in cells.items():
            name, button = results.context.name(seat), f"route:{seat}"
            if pressable(ui, cell, Button(button, name, partial(self._pick, seat))) or ui.focus == button:
                pointed = seat
            ui.explain(cell, f"{name}\n{results.figures_in_words(seat)}", button)
            draw_portrait(ui, cell, results.context.model(seat))
        shown = self._picked if pointed is None else pointed
        ui.box(cells[shown].inflate(4, 4), None, 9, color_of(results.context.model(shown)), 2)
        square = max(2, int(min(room.w / (board.width + 1), room.h / (board.height + 1)) * ui.scale))
        if square != self._square:
            self._square, self._pictures = square, {}
        if shown not in self._pictures:
            self._pictures[shown] = _picture(results, shown, square, ui.scale)
        ui.place(self._pictures[shown], room.center)

    def _pick(self, seat: Seat) -> None:
        self._picked = seat


def _picture(results: Results, picked: Seat, square: int, scale: float) -> Surface:
    """It has half a square to spare all round, for those who drove off."""
    context, board = results.context, results.context.race.board
    picture = Surface(((board.width + 1) * square, (board.height + 1) * square), pygame.SRCALPHA)
    floor = whole_picture(board, square, flooring_of(context.race.course))
    floor.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
    picture.blit(floor, Vector2(square // 2 - rim_width(square)))

    def center(at: Square) -> Vector2:
        return (
            Vector2(min(max(at.x + 1, 0.4), board.width + 0.6), min(max(at.y + 1, 0.4), board.height + 0.6))
            * square
        )

    lines, routes = Surface(Vector2(picture.size) * FINE, pygame.SRCALPHA), results.routes
    for seat in sorted(range(len(routes)), key=lambda each: each == picked):
        color = color_of(context.model(seat))
        # Each robot keeps to a lane of its own, so that shared ways can be told apart.
        lane = Vector2(0 if seat == picked else ((seat + 0.5) / len(routes) - 0.5) * square * 0.7)
        for leg in routes[seat].legs:
            points = [(center(at) + lane) * FINE for at in leg]
            if seat == picked:
                _paint_picked(lines, points, color, max(2 * scale, square / 6) * FINE)
            else:
                _paint_line(
                    lines, points, theme.mix(theme.INK, color, 0.8), max(1.5 * scale, square / 14) * FINE
                )
    picture.blit(pygame.transform.smoothscale(lines, picture.size))

    def put(mark: Surface, at: Square) -> None:
        picture.blit(mark, mark.get_rect(center=center(at)))

    size = max(round(15 * scale), round(square * 0.85))
    for wreck in routes[picked].wrecks:  # on a flag, it shows around the number
        put(art.sprite("blast", size * 2 if wreck in board.flags else size), wreck)
    for number, flag in enumerate(board.flags, 1):
        put(art.rounded((size, size), size, theme.GOLD, theme.INK, 1, 0), flag)
        put(fonts.render(str(number), fonts.bold(12), size / 18, theme.INK), flag)
    for seat, route in enumerate(routes):
        if route.end:
            put(art.rounded((size, size), size, theme.INK, color_of(context.model(seat)), 1, 0), route.end)
            put(art.sprite(f"robot-{context.model(seat)}", size * 5 // 6), route.end)
    return picture


def _paint_line(surface: Surface, points: list[Vector2], color: theme.Color, width: float) -> None:
    for start, end in pairwise(points):
        pygame.draw.line(surface, color, start, end, round(width))
    for point in points:
        pygame.draw.circle(surface, color, point, width / 2)
    pygame.draw.circle(surface, color, points[0], width * 1.1)


def _paint_picked(surface: Surface, points: list[Vector2], color: theme.Color, width: float) -> None:
    _paint_line(surface, points, theme.INK, width * 1.8)
    _paint_line(surface, points, color, width)
    for start, end in list(pairwise(points))[2::ARROW_EVERY]:
        for size, shade in ((2.8 * width, theme.INK), (1.9 * width, color)):
            tip = (end - start).normalize() * size
            pygame.draw.polygon(
                surface, shade, [(start + end) / 2 + tip.rotate(120 * each) for each in range(3)]
            )
