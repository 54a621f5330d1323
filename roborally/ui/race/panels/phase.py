"""The panels that follow a phase: its stages, its cards and the registers."""

from functools import partial
from math import ceil

from pygame import Rect

from roborally.engine.cards import REGISTERS, Kind
from roborally.engine.settings import MAX_ROBOTS
from roborally.engine.state import Robot
from roborally.presenter.context import RaceContext
from roborally.presenter.panels.phase import (
    PhaseCard,
    StageWords,
    about_card,
    followed_robot,
    phase_cards,
    registers_title,
    stages,
)
from roborally.presenter.playback.durations import Stage
from roborally.presenter.text import tooltips
from roborally.presenter.text.cards import card_name
from roborally.presenter.text.labels import labels
from roborally.presenter.text.options import option_icon
from roborally.ui.common import cards
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, measure, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.race.layout import Layout
from roborally.ui.race.tips import explain

COPYING = option_icon("radio_control")


def draw_phase(ui: Ui, layout: Layout, context: RaceContext) -> None:
    draw_stages(ui, layout.stages, context)
    if layout.tray:
        _draw_cards_across(ui, layout, context)
    else:
        _draw_cards_down(ui, layout.played, context)
    draw_registers(ui, layout.running_registers, layout, context, followed_robot(context))


def draw_registers(ui: Ui, panel: Rect, layout: Layout, context: RaceContext, robot: Robot) -> None:
    """A program that has been confirmed."""
    now = context.state.phase - 1
    colors = [theme.GOLD if register == now else None for register in range(REGISTERS)]
    slots = cards.draw_register_panel(
        ui, panel, layout.card, registers_title(context, robot.seat), robot, colors
    )
    for register, (slot, card) in enumerate(zip(slots, robot.registers, strict=True)):
        if card is None:
            cards.draw_empty_register(ui, slot)
            continue
        cards.draw_card(ui, slot, card, spent=register < now)
        if register == now:
            cards.draw_outline(ui, slot)
        if pair := robot.pair_in(register):
            cards.draw_pair(ui, slot, pair)
        explain(
            ui, context, f"about-register:{register}", slot, partial(tooltips.of_register, robot, register)
        )


def draw_stages(ui: Ui, panel: Rect, context: RaceContext) -> None:
    ui.box(panel)
    every = stages()
    cells = _stage_cells(panel.inflate(-10, -10), [each.name for each in every.values()])
    for cell, (stage, words) in zip(cells, every.items(), strict=True):
        ui.reuse(_draw_stage, cell, stage, words, context.playback.stage, panel.h >= 60)
        explain(ui, context, f"about-stage:{stage.name}", cell, partial(str, words.title))


def _stage_cells(room: Rect, names: list[str]) -> list[Rect]:
    """Under labels, each is as wide as its label needs."""
    if room.h < 50:
        return columns(room, len(names))
    widths = [max(34, ceil(measure(name, bold(12), 1))) for name in names]
    spare = (room.w - sum(widths)) // len(widths)
    return [cut(room, "left", width + spare) for width in widths]


def _draw_stage(ui: Ui, cell: Rect, stage: Stage, words: StageWords, now: Stage, labelled: bool) -> None:
    if stage == now:
        ui.box(cell, theme.mix(theme.PANEL, theme.GOLD, 0.15), 8, theme.GOLD, 1.5)
    icon = around((cell.centerx, cell.centery - (9 if labelled else 0)), 28, 28)
    if stage == Stage.CARDS:
        ui.box(icon.inflate(-6, 0), cards.LOOKS[Kind.MOVE_1][1], 4, theme.TEXT, 2)
        icon.inflate_ip(-12, -12)
    ui.sprite(words.icon, icon.center, icon.w, None if stage == now else "#b4b8c2")
    if stage.value < now.value:
        ui.disc(tick := (icon.centerx + 10, icon.centery + 9), 13, theme.GOOD)
        ui.sprite("icon-ready", tick, 9, theme.INK)
    if labelled:
        style, color = (bold(12), theme.GOLD) if stage == now else (plain(12), theme.MUTED)
        ui.text(words.name, (cell.centerx, cell.bottom - 12), style, color, "center", cell.w)


def _draw_cards_down(ui: Ui, panel: Rect, context: RaceContext) -> None:
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, 0)
    ui.reuse(_draw_head, cut(inner, "top", 34))
    inner.h = min(inner.h - GAP, MAX_ROBOTS * 40)
    for row, played in zip(rows(inner, MAX_ROBOTS, 3), phase_cards(context), strict=False):
        ui.reuse(_draw_row, row, played)
        explain(ui, context, f"about-turn:{played.seat}", row, partial(about_card, context, played))


def _draw_head(ui: Ui, head: Rect) -> None:
    room = head.right - ui.caption(labels().cards_this_phase, head.midleft).right - GAP
    ui.text(labels().by_priority, head.midright, plain(12), theme.MUTED, "midright", room)


def _draw_row(ui: Ui, row: Rect, played: PhaseCard) -> None:
    card, player = played.card, played.player
    edge = theme.GOLD if played.is_acting else color_of(player.model) if played.is_own else None
    ui.box(row, theme.BUTTON if played.is_acting else theme.RAISED, 6, edge, 1.5)
    row = row.inflate(-14, 0)
    priority = cut(row, "left", 27, 5)
    ui.sprite(f"robot-{player.model}", cut(row, "left", 24, 6).center, min(24, row.h))
    if played.copies:
        ui.sprite(COPYING, priority.center, 17, theme.DANGER)
    elif card is None:
        ui.sprite("icon-power", priority.center, 14, theme.MUTED)
        row.w = (
            ui.text(labels().powered_down, row.midright, plain(13), theme.MUTED, "midright").x - row.x - GAP
        )
    else:
        ui.text(str(card), priority.midright, bold(15), anchor="midright")
    if card is not None:
        if row.w > 280:
            ui.text(played.note, cut(row, "right", 74, 2).midright, plain(12), theme.MUTED, "midright", 74)
        chip = around(cut(row, "right", 84, 4).center, 84, min(24, row.h - 4))
        ui.box(chip, theme.TEXT, 5)
        cards.draw_symbol(ui, cut(chip, "left", 28).inflate(-4, -4), card)
        ui.text(card_name(card), chip.move(2, 0).midleft, bold(12), theme.INK, width=chip.w - 3)
        if played.copies:
            row.w = ui.text(labels().copies, row.midright, plain(12), theme.DANGER, "midright").x - row.x - 4
        elif played.pair:
            cards.draw_symbol(ui, around(cut(row, "right", 20, 2).center, 20, 20), played.pair.card)
    ui.text(player.name, row.midleft, bold(14), theme.MUTED if card is None else theme.TEXT, width=row.w)


def _draw_cards_across(ui: Ui, layout: Layout, context: RaceContext) -> None:
    ui.box(panel := layout.played)
    slots = cards.card_row(panel, panel.y + 33, layout.card, MAX_ROBOTS)
    for slot, played in zip(slots, phase_cards(context), strict=False):
        ui.sprite(f"robot-{played.player.model}", (slot.centerx, slot.y - 16), 26)
        explain(ui, context, f"about-turn:{played.seat}", slot, partial(about_card, context, played))
        if played.card is None:
            cards.draw_empty_register(ui, slot)
            ui.sprite(COPYING if played.copies else "icon-power", slot.center, 24, theme.MUTED)
        else:
            cards.draw_card(ui, slot, played.card, spent=bool(played.note) and not played.is_acting)
            if played.pair:
                cards.draw_pair(ui, slot, played.pair)
        if played.copies:
            ui.sprite(COPYING, (slot.right - 8, slot.y - 16), 15, theme.DANGER)
        if played.is_acting:
            cards.draw_outline(ui, slot)
