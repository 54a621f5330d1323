"""What a rival is going to do: its cards, and its path on the board."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from pygame import Rect, Vector2

from roborally.engine.cards import REGISTERS
from roborally.engine.events import Moved
from roborally.engine.geometry import Square
from roborally.presenter.practice.position_table import RivalPlan
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import quarters
from roborally.ui.common.cards import draw_symbol
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import GAP

PLAN_CARD = 66
# Off the middle of a square, which is for robots and for the player's own path
STEP_PLACES = ((-0.3, 0.3), (0.3, 0.3), (0.3, -0.3), (-0.3, -0.3), (0, 0.3))
DOTS = 6  # to a square


def draw_program(ui: Ui, row: Rect, plan: RivalPlan, phase: int) -> None:
    """The card of this phase is framed."""
    color = color_of(plan.player.model)
    draw_portrait(ui, cut(row, "left", row.h, GAP), plan.player.model)
    cards = cut(row, "right", REGISTERS * (PLAN_CARD + 4) - 4, 4)
    words = row.inflate(0, min(0, ui.paragraph_height(plan.title, bold(12), row.w) - row.h))
    ui.paragraph(plan.title, words, bold(12), color)
    for number, (cell, card) in enumerate(zip(columns(cards, REGISTERS, 4), plan.program, strict=True), 1):
        ui.box(cell, theme.RAISED, 6, color if number == phase else None, 2)
        inner = cell.inflate(-6, -6)
        draw_symbol(ui, cut(inner, "left", inner.h), card)
        ui.text(str(card), inner.center, bold(13), anchor="center")


def draw_paths(plans: Sequence[RivalPlan], ui: Ui, camera: Camera) -> None:
    """Smaller than the player's, so that it hides neither that nor a robot."""
    size = camera.size / ui.scale
    for plan in plans:
        color = color_of(plan.player.model)
        squares = [plan.robot.square, *(each.moves[0].square for leg in plan.legs for each in leg.all(Moved))]
        for start, end in pairwise(Vector2(square) + STEP_PLACES[0] for square in squares):
            for dot in range(DOTS if start != end else 0):
                ui.disc(camera.center_of(start.lerp(end, dot / DOTS)) / ui.scale, 7, color, theme.INK)
        stops = Counter[Square]()
        for leg in plan.legs:
            square = leg.robot.square
            center = camera.center_of(Vector2(square) + STEP_PLACES[stops[square]]) / ui.scale
            stops[square] += 1
            ui.sprite("step", center, max(24, size * 0.42), color, quarters(leg.robot.facing))
            ui.text(str(leg.number), center, bold(12), theme.INK, "center")
