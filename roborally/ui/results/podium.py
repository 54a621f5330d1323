"""The podium, under the verdict. It is laid out for `USUAL_SIZE`, and grows or shrinks with its room."""

from functools import lru_cache
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from roborally.presenter.panels.results import Results, Step
from roborally.presenter.text.labels import labels
from roborally.ui.common.medals import MEDAL_COLORS
from roborally.ui.common.presenting import color_of
from roborally.ui.common.teams import TEAM_COLORS, draw_sign
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import SMALLEST, Style, bold, plain

USUAL_SIZE = (600, 468)
RISE_MS = 300  # for each step, from the lowest to the highest
PODIUM_MS = 3 * RISE_MS
# By place
HEIGHTS = {1: 166, 2: 128, 3: 104}
ROBOT_SIZES = {1: 168, 2: 124, 3: 112}
TOPS = {1: MEDAL_COLORS["gold"], 2: MEDAL_COLORS["silver"], 3: MEDAL_COLORS["bronze"]}
CHEQUER = 12


def draw_podium(ui: Ui, rect: Rect, results: Results, shown_ms: int = PODIUM_MS, occasion: str = "") -> None:
    """`shown_ms` is how long it has been on the screen. `occasion` goes before the name of the course."""
    zoom, steps = min(rect.w / USUAL_SIZE[0], rect.h / USUAL_SIZE[1]), results.podium()
    glow = _color(results, steps[0]) if steps else None
    ui.surface.blit(_backdrop(ui.pixels(rect).size, glow, zoom * ui.scale, ui.scale), ui.pixels(rect))
    inner = rect.inflate(-28, 0)
    cut(inner, "top", round(12 * zoom))
    cut(inner, "bottom", round(CHEQUER * zoom))
    caption = " · ".join(filter(None, (occasion, results.summary))).upper()
    ui.text(
        caption,
        cut(inner, "top", round(26 * zoom)).center,
        _zoomed(bold(12), zoom),
        theme.MUTED,
        "center",
        inner.w,
    )
    title = cut(inner, "top", round(58 * zoom))
    ui.text(results.verdict, title.center, _zoomed(bold(44), zoom), theme.TEXT, "center", inner.w)
    if deed := results.deed:
        line = cut(inner, "top", round(26 * zoom))
        ui.text(deed, line.center, _zoomed(bold(18), zoom), theme.GOLD, "center", inner.w)
    if not steps:
        ui.sprite("icon-damage", inner.center, 150 * zoom, theme.DANGER)
    # The second stands to the left of the first, and the third to its right.
    standing = [*steps[1:2], *steps[:1], *steps[2:]]
    width = min(inner.w // max(1, len(steps)), round(260 * zoom))
    for at, step in enumerate(standing):
        risen = (shown_ms - RISE_MS * (len(steps) - 1 - steps.index(step))) / RISE_MS
        block = Rect(inner.centerx + width * (at - len(steps) / 2), inner.y, width, inner.h)
        _draw_step(ui, block, results, step, zoom, theme.ease(max(0, min(1, risen))))


def _draw_step(ui: Ui, room: Rect, results: Results, step: Step, zoom: float, risen: float) -> None:
    if not risen:
        return
    context, top = results.context, TOPS[step.place]
    block = cut(room, "bottom", max(84, round(HEIGHTS[step.place] * zoom)))
    block = cut(block, "bottom", round(block.h * risen))
    ui.fill(block, theme.mix(theme.BUTTON, theme.CHOSEN, 0.35 if step.place == 1 else 0))
    ui.box(Rect(block.x, block.y - 8 * zoom, block.w, 12 * zoom), top, 3 * zoom, theme.INK, 1.5)
    size = min(ROBOT_SIZES[step.place] * zoom, block.w / (0.25 + 0.75 * len(step.seats)), room.h - 8 * zoom)
    for at, seat in enumerate(step.seats):
        x = block.centerx + (at - (len(step.seats) - 1) / 2) * size * 0.78
        ui.sprite(f"robot-{context.model(seat)}", (x, block.y - 6 * zoom - size * 0.45), size)
    if risen < 1:
        return
    words, small = block.inflate(-10, -10), _zoomed(plain(13), zoom)
    ui.text(
        step.outcome,
        cut(words, "bottom", round(small.size * 1.6)).center,
        small,
        theme.MUTED,
        "center",
        words.w,
    )
    style = _zoomed(bold(20 if step.place == 1 else 17), zoom)
    is_own = not context.is_shared and [step.name] == [context.name(seat) for seat in context.own_seats[:1]]
    you = ui.measure(labels().you, small) + 6 if is_own else 0
    line = cut(words, "bottom", round(style.size * 1.4))
    name = ui.text(
        step.name, (line.centerx - you / 2, line.centery), style, theme.TEXT, "center", line.w - you
    )
    if is_own:
        ui.text(labels().you, (name.right + 6, line.centery + zoom), small, _color(results, step))
    digit = ui.text(
        str(step.place), words.center, bold(min(round(60 * zoom), words.h * 3 // 4)), top, "center"
    )
    if (team := _team(results, step)) is not None:
        draw_sign(ui, team, (digit.right + 20 * zoom, words.centery), 20 * zoom)


def _team(results: Results, step: Step) -> int | None:
    team, *others = {results.context.state.robots[seat].team for seat in step.seats}
    return None if others else team


def _color(results: Results, step: Step) -> theme.Color:
    team = _team(results, step)
    return color_of(results.context.model(step.seats[0])) if team is None else TEAM_COLORS[team]


def _zoomed(style: Style, zoom: float) -> Style:
    return style._replace(size=max(SMALLEST, round(style.size * zoom)))


@lru_cache(2)
def _backdrop(size: tuple[int, int], glow: theme.Color | None, zoom: float, scale: float) -> Surface:
    """With no winner there are neither rays nor confetti."""
    picture, (width, height) = Surface(size, pygame.SRCALPHA), size
    picture.fill(theme.mix(theme.PANEL, glow, 0.07) if glow else theme.PANEL)
    if glow:
        rays = art.faded(art.sprite("sunburst", round(760 * zoom), glow), 0.35)
        picture.blit(rays, rays.get_rect(center=(width / 2, height - 250 * zoom)))
        _scatter_confetti(picture, zoom)
    side = max(1, round(CHEQUER * zoom / 2))
    for row in (1, 2):
        for column, x in enumerate(range(0, width, 2 * side)):
            color = theme.TEXT if (row + column) % 2 else theme.INK
            picture.fill(color, (x, height - row * side, 2 * side, side))
    corners = art.rounded(size, theme.RADIUS * scale, theme.WHITE, None, 1, 0)
    picture.blit(corners, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _scatter_confetti(picture: Surface, zoom: float) -> None:
    """It keeps clear of the words at the top."""
    dice, colors = Random(1), list(theme.ROBOT_COLORS.values())
    for _ in range(46):
        piece = Surface(Vector2(dice.uniform(4, 9), dice.uniform(3, 5)) * zoom, pygame.SRCALPHA)
        piece.fill(theme.mix(theme.PANEL, dice.choice(colors), dice.uniform(0.5, 0.9)))
        place = dice.random() * picture.width, dice.uniform(125 * zoom, picture.height * 0.7)
        picture.blit(pygame.transform.rotozoom(piece, dice.uniform(0, 180), 1), place)
