"""Everyone's cards in a round: the five that were programmed, and those that were left in the hand."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from roborally.engine.cards import REGISTERS, Card
from roborally.engine.state import FULL_HAND, Robot, Seat, State
from roborally.presenter.playback.durations import Stage
from roborally.presenter.text import tooltips
from roborally.presenter.text.robot_status import status_of
from roborally.ui.common import cards
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.race.context import Footage
from roborally.ui.race.tips import explain
from roborally.words import _


def draw_hands(ui: Ui, panel: Rect, show: Footage, dealt: State, programmed: State | None) -> None:
    """With no `programmed`, the hands are shown as they were dealt."""
    inner, playback, title = panel.inflate(-PAD, -GAP), show.playback, _("Everyone’s cards")
    if tall := panel.h > 200:
        head = cut(inner, "top", 28).inflate(-PAD, 0)
        cells = rows(inner, 8, 2)
    else:
        cells = [cell for row in rows(inner, 2, 2) for cell in columns(row, 4, 2)]
    acting = playback.acting if playback.stage == Stage.CARDS else None
    now = [(robot.registers, robot.pairs) for robot in show.state.robots]
    hands = [
        (cell, robot, list(_places(cell, robot, _program(programmed, show.state, robot.seat))))
        for cell, robot in zip(cells, dealt.robots, strict=False)
    ]

    def draw() -> None:
        ui.box(panel)
        if tall:
            room = head.right - ui.caption(title, head.midleft).right - GAP
            hint = _("played · left over") if programmed else ""
            ui.text(hint, head.midright, plain(12), theme.MUTED, "midright", room)
        for cell, robot, places in hands:
            ui.box(cell, theme.ROW, 6, theme.GOLD if robot.seat == acting else None, 1.5)
            _draw_hand(ui, cell, show, robot, places)

    ui.keep("hands", panel, (dealt, programmed, now, show.state.phase, acting, show.race.id), draw)
    for _cell, robot, places in hands:
        for place, card, _register in places:
            explain(ui, show, f"about-card:{robot.seat}:{card}", place, partial(tooltips.of_card, card))


def _program(programmed: State | None, now: State, seat: Seat) -> Robot | None:
    """With the cards that Options have put in its registers so far."""
    if not programmed:
        return None
    robot, latest = programmed.robots[seat], now.robots[seat].registers
    return replace(
        robot, registers=tuple(new or old for old, new in zip(robot.registers, latest, strict=True))
    )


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
    ui: Ui, cell: Rect, show: Footage, robot: Robot, places: list[tuple[Rect, Card, int | None]]
) -> None:
    icon = (
        around((cell.x + 21, cell.centery), 32, 32) if cell.w > 280 else Rect(cell.x + 3, cell.y + 3, 17, 17)
    )
    ui.sprite(f"robot-{show.model(robot.seat)}", icon.center, icon.w)
    left = icon.right + 5
    ui.text(show.name(robot.seat), (left, cell.y + 10), bold(12), width=cell.right - left - 2)
    if not places and (status := status_of(show, robot)):
        ui.text(status.text, (left, cell.bottom - 15), plain(12), theme.MUTED)
    any_played = any(register is not None for _place, _card, register in places)
    for place, card, register in places:
        cards.draw_symbol(ui, place, card, 0.6 if any_played and register is None else 0)
        for pair in show.state.robots[robot.seat].pairs:
            if pair.register == register:
                ui.box(corner_card := around((place.right - 5, place.bottom - 5), 14, 14), theme.INK, 3)
                cards.draw_symbol(ui, corner_card.inflate(-2, -2), pair.card)
        if register in robot.locked:
            ui.disc(corner := (place.right - 3, place.y + 3), 13, theme.DANGER)
            ui.sprite("icon-lock", corner, 9, theme.INK)
        if register == show.state.phase - 1:
            ui.box(place.inflate(4, 4), None, 5, theme.GOLD, 2)
