"""The opening of a race on the board: each flag swells in its turn, and a line runs from one to the next."""

from itertools import pairwise
from math import pi, sin

import pygame
from pygame import Vector2

from roborally.engine.objectives import counts_flags_in_order
from roborally.presenter.context import RaceContext
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import flag_picture
from roborally.ui.board.marks import mark
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui

TRAVEL = 0.4  # the share of a stop in which the line reaches its flag
BEADS = 2  # to a square


def draw_tour(ui: Ui, camera: Camera, context: RaceContext) -> None:
    tour, is_ordered = context.tour, counts_flags_in_order(context.race.board)
    flags, into_stop = tour.flags[: tour.stop], 1 if ui.reduced_motion else tour.reached - tour.stop + 1
    if is_ordered:
        own = context.own_robot
        legs = [*pairwise(map(Vector2, (own.square if own and own.on_board else flags[0], *flags)))]
        for number, (start, end) in enumerate(legs, 1):
            _draw_leg(ui, camera, start, end, min(1, into_stop / TRAVEL) if number == tour.stop else 1)
    for square in flags:
        mark(ui, camera, square, theme.GOLD)
    if into_stop < 1:
        picture = flag_picture(tour.stop if is_ordered else 0, 2 * camera.size)
        picture = pygame.transform.smoothscale_by(picture, 0.5 + 0.5 * sin(pi * into_stop))
        place = picture.get_rect(center=camera.center_of(flags[-1]))
        ui.surface.blit(picture, place.clamp(camera.frame) if place.colliderect(camera.frame) else place)


def _draw_leg(ui: Ui, camera: Camera, start: Vector2, end: Vector2, share: float) -> None:
    beads, size = round(BEADS * start.distance_to(end)), max(6, round(camera.size / 4.5 / ui.scale))
    for bead in range(BEADS, min(round(beads * share), beads - BEADS) + 1):
        if camera.frame.collidepoint(center := camera.center_of(start.lerp(end, bead / beads))):
            ui.disc(center / ui.scale, size, theme.GOLD, theme.INK)
