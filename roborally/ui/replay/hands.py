"""Everyone's cards in a round: the five that were programmed, and those that were left in the hand."""

from collections.abc import Iterator, Sequence
from functools import partial

from pygame import Rect

from roborally.engine.cards import REGISTERS, Card
from roborally.engine.state import FULL_HAND, Robot
from roborally.presenter.context import RaceContext
from roborally.presenter.playback.durations import Stage
from roborally.presenter.text import tooltips
from roborally.presenter.text.labels import labels
from roborally.presenter.text.robot_status import status_of
from roborally.ui.common import cards
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.race.tips import explain


def draw_hands(
    ui: Ui, panel: Rect, context: RaceContext, hands: Sequence[tuple[Robot, Robot | None]]
) -> None:
    ui.box(panel)
    inner, playback = panel.inflate(-PAD, -GAP), context.playback
    if panel.h > 200:
        head = cut(inner, "top", 28).inflate(-PAD, 0)
        cells = rows(inner, 8, 2)
        room = head.right - ui.caption(labels().everyones_cards, head.midleft).right - GAP
        hint = labels().played_and_left_over if hands[0][1] else ""
        ui.text(hint, head.midright, plain(12), theme.MUTED, "midright", room)
    else:
        cells = [cell for row in rows(inner, 2, 2) for cell in columns(row, 4, 2)]
    acting = playback.acting if playback.stage == Stage.CARDS else None
    for cell, (dealt, programmed) in zip(cells, hands, strict=False):
        places = list(_places(cell, dealt, programmed))
        ui.box(cell, theme.ROW, 6, theme.GOLD if dealt.seat == acting else None, 1.5)
        _draw_hand(ui, cell, context, dealt, places)
        for place, card, _register in places:
            explain(ui, context, f"about-card:{dealt.seat}:{card}", place, partial(tooltips.of_card, card))


def _places(cell: Rect, dealt: Robot, programmed: Robot | None) -> Iterator[tuple[Rect, Card, int | None]]:
    """Each card's place, and its register if it has one."""
    hand = (*dealt.hand, *dealt.stored_cards)
    if programmed and programmed.running:
        in_order = [*programmed.registers, *(card for card in hand if card not in programmed.registers)]
    else:
        in_order = [*hand]
    indent = 42 if cell.w > 280 else 4
    step = (cell.w - indent - 10) // max(FULL_HAND, len(in_order))
    size = (step - 2, min(step - 2, cell.h - 25))
    for at, card in enumerate(in_order):
        register = at if programmed and programmed.running and at < REGISTERS else None
        x = cell.x + indent + at * step + (6 if programmed and at >= REGISTERS else 0)
        if card:
            yield Rect((x, cell.bottom - size[1] - 4), size), card, register


def _draw_hand(
    ui: Ui, cell: Rect, context: RaceContext, robot: Robot, places: list[tuple[Rect, Card, int | None]]
) -> None:
    icon = (
        around((cell.x + 21, cell.centery), 32, 32) if cell.w > 280 else Rect(cell.x + 3, cell.y + 3, 17, 17)
    )
    ui.sprite(f"robot-{context.model(robot.seat)}", icon.center, icon.w)
    left = icon.right + 5
    ui.text(context.name(robot.seat), (left, cell.y + 10), bold(12), width=cell.right - left - 2)
    if not places and (status := status_of(context, robot)):
        ui.text(status.text, (left, cell.bottom - 15), plain(12), theme.MUTED)
    any_played = any(register is not None for _place, _card, register in places)
    for place, card, register in places:
        cards.draw_symbol(ui, place, card, 0.6 if any_played and register is None else 0)
        for pair in context.state.robots[robot.seat].pairs:
            if pair.register == register:
                ui.box(corner_card := around((place.right - 5, place.bottom - 5), 14, 14), theme.INK, 3)
                cards.draw_symbol(ui, corner_card.inflate(-2, -2), pair.card)
        if register in robot.locked:
            ui.disc(corner := (place.right - 3, place.y + 3), 13, theme.DANGER)
            ui.sprite("icon-lock", corner, 9, theme.INK)
        if register == context.state.phase - 1:
            ui.box(place.inflate(4, 4), None, 5, theme.GOLD, 2)
