"""The panels that follow a phase: its stages, its cards and the registers."""

from functools import cache, partial
from math import ceil
from typing import NamedTuple

from pygame import Rect

from roborally.engine.cards import KIND_OF, REGISTERS, Card, Kind
from roborally.engine.options.weapons import Controlled
from roborally.engine.state import Pair, Robot, Seat
from roborally.presenter.playback.durations import Stage
from roborally.presenter.text import tooltips
from roborally.presenter.text.events import played_name
from roborally.presenter.text.options import option_icon
from roborally.presenter.text.phase import card_notes
from roborally.ui.common import cards
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, measure, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.race.context import Footage
from roborally.ui.race.layout import Layout
from roborally.ui.race.tips import explain
from roborally.words import _, language

PHASE_STAGES = [stage for stage in Stage if stage != Stage.CLEAN_UP]


class Turn(NamedTuple):
    seat: Seat
    card: Card | None  # the one that it runs
    copies: bool = False


def _stages() -> dict[Stage, tuple[str, str, str]]:
    """The art, the short name and the title of each."""
    return {
        Stage.CARDS: ("card-right", _("Cards"), _("Cards are played")),
        Stage.EXPRESS: ("express", _("Express"), _("Express belts move")),
        Stage.BELTS: ("belt", _("Belts"), _("All belts move")),
        Stage.PUSHERS: ("pusher", _("Pushers"), _("Pushers push")),
        Stage.GEARS: ("gear-right", _("Gears"), _("Gears turn")),
        Stage.LASERS: ("spark", _("Lasers"), _("Lasers fire")),
        Stage.FLAGS: ("flag", _("Flags"), _("Flags are touched")),
    }


def running_title(show: Footage) -> str:
    playback = show.playback
    if not show.state.phase:
        return _("Getting ready")
    if playback.stage == Stage.CARDS and playback.acting is not None and (played := playback.played):
        return _("{name}: {card}").format(name=show.name(played.seat), card=played_name(played))
    return _stage_title(playback.stage)


def _stage_title(stage: Stage) -> str:
    return _("Cleaning up") if stage == Stage.CLEAN_UP else _stages()[stage][2]


def draw_running(ui: Ui, layout: Layout, show: Footage) -> None:
    draw_stages(ui, layout.stages, show)
    if layout.tray:
        _draw_played_across(ui, layout, show)
    else:
        _draw_played_down(ui, layout.played, show)
    seat = show.playback.acting
    if seat is None:
        seat = show.playback.revealed[0][0] if show.playback.revealed else 0
    own = show.own_robot
    draw_registers(
        ui, layout.running_registers, layout, show, own if own and own.running else show.state.robots[seat]
    )


def draw_registers(ui: Ui, panel: Rect, layout: Layout, show: Footage, robot: Robot) -> None:
    """A program that has been confirmed."""
    own, now = show.people == [robot.seat], show.state.phase - 1
    title = _("Your registers") if own else _("Registers of {name}").format(name=show.name(robot.seat))
    slots = cards.register_slots(panel, layout.card)

    def draw() -> None:
        colors = [theme.GOLD if register == now else None for register in range(REGISTERS)]
        cards.draw_register_panel(ui, panel, layout.card, title, robot, colors)
        for register, (slot, card) in enumerate(zip(slots, robot.registers, strict=True)):
            if card is None:
                cards.draw_empty_register(ui, slot)
                continue
            cards.draw_card(ui, slot, card, spent=register < now)
            if register == now:
                ui.box(slot.inflate(6, 8).move(0, 1), None, 10, theme.GOLD, 2)
            if pair := robot.pair_in(register):
                cards.draw_pair(ui, slot, pair)

    ui.keep("registers", panel, (title, now, robot.registers, robot.locked, robot.pins, robot.pairs), draw)
    for register, (slot, card) in enumerate(zip(slots, robot.registers, strict=True)):
        if card is not None:
            explain(
                ui, show, f"about-register:{register}", slot, partial(tooltips.of_register, robot, register)
            )


def draw_stages(ui: Ui, panel: Rect, show: Footage) -> None:
    cells, now = _stage_cells(panel.inflate(-10, -10)), show.playback.stage
    ui.keep("stages", panel, now, partial(_draw_stage_icons, ui, panel, cells, now))
    for cell, stage in zip(cells, PHASE_STAGES, strict=True):
        explain(ui, show, f"about-stage:{stage.name}", cell, partial(_stage_title, stage))


def _stage_cells(room: Rect) -> list[Rect]:
    """Under labels, each is as wide as its label needs."""
    if room.h < 50:
        return columns(room, len(PHASE_STAGES))
    widths = _label_widths(language())
    spare = (room.w - sum(widths)) // len(widths)
    return [cut(room, "left", width + spare) for width in widths]


@cache
def _label_widths(_language: str) -> list[int]:
    return [max(34, ceil(measure(label, bold(12), 1))) for _picture, label, _title in _stages().values()]


def _draw_stage_icons(ui: Ui, panel: Rect, cells: list[Rect], now: Stage) -> None:
    ui.box(panel)
    labelled = panel.h >= 60
    for cell, (stage, (picture, label, _title)) in zip(cells, _stages().items(), strict=True):
        if stage == now:
            ui.box(cell, theme.mix(theme.PANEL, theme.GOLD, 0.15), 8, theme.GOLD, 1.5)
        icon = around((cell.centerx, cell.centery - (9 if labelled else 0)), 28, 28)
        if stage == Stage.CARDS:
            ui.box(icon.inflate(-6, 0), cards.LOOKS[Kind.MOVE_1][1], 4, theme.TEXT, 2)
            icon.inflate_ip(-12, -12)
        ui.sprite(picture, icon.center, icon.w, None if stage == now else "#b4b8c2")
        if stage.value < now.value:
            ui.disc(tick := (icon.centerx + 10, icon.centery + 9), 13, theme.GOOD)
            ui.sprite("icon-ready", tick, 9, theme.INK)
        if labelled:
            style, color = (bold(12), theme.GOLD) if stage == now else (plain(12), theme.MUTED)
            ui.text(label, (cell.centerx, cell.bottom - 12), style, color, "center", cell.w)


def _turns(show: Footage) -> list[Turn]:
    """The cards by priority, each with the robots that copy it, then the robots that run none."""
    playback = show.playback
    # A robot that is taken over by this phase's lasers has played its own card.
    start = playback.this_phase[0][0] if playback.this_phase else show.state
    led = {
        each.seat: mark.by
        for each in start.in_dock_order()
        if each.on_board and (mark := each.marked(Controlled.name))
    }
    turns = []
    for seat, card in playback.revealed:
        if seat not in led:
            turns += [Turn(seat, card), *(Turn(each, card, True) for each in led if led[each] == seat)]
    listed = {turn.seat for turn in turns}
    idle = (each for each in show.state.robots if each.on_board and each.seat not in listed)
    return turns + [
        Turn(each.seat, None, each.seat in led)
        for each in idle
        if each.powered_down or (playback.revealed and each.seat in led)
    ]


def _is_acting(show: Footage, seat: Seat) -> bool:
    return show.playback.stage == Stage.CARDS and show.playback.acting == seat


def _pair(show: Footage, turn: Turn) -> Pair | None:
    return None if turn.copies else show.state.robots[turn.seat].pair_in(show.state.phase - 1)


def _draw_played_down(ui: Ui, panel: Rect, show: Footage) -> None:
    inner, playback = panel.inflate(-2 * PAD, 0), show.playback
    head = cut(inner, "top", 34)
    inner.h = min(inner.h - GAP, 8 * 40)
    turns = list(zip(rows(inner, 8, 3), _turns(show), strict=False))

    def draw_head() -> None:
        ui.box(panel)
        room = head.right - ui.caption(_("Cards this phase"), head.midleft).right - GAP
        ui.text(_("highest priority first"), head.midright, plain(12), theme.MUTED, "midright", room)

    def draw_turns() -> None:
        notes = card_notes(show)
        for row, turn in turns:
            note = notes.get(turn.seat, "")
            shown = (turn, note, _pair(show, turn), _is_acting(show, turn.seat), show.race.seats[turn.seat])
            ui.keep(f"turn:{turn.seat}", row, shown, partial(_draw_turn, ui, row, show, turn, note))

    ui.keep("played", panel, None, draw_head)
    moment = (playback, playback.shown, playback.stage, playback.acting)
    ui.keep("turns", panel, (moment, turns, show.race.seats), draw_turns)
    for row, turn in turns:
        explain(ui, show, f"about-turn:{turn.seat}", row, partial(_about_turn, show, turn))


def _about_turn(show: Footage, turn: Turn) -> str:
    seat, card, copies = turn
    if copies:
        return show.name(seat) + "\n" + _("Its own card does not run, as it copies another robot.")
    if card is None:
        return tooltips.of_robot(show, show.state.robots[seat])
    if _pair(show, turn):
        return f"{show.name(seat)}\n{tooltips.of_register(show.state.robots[seat], show.state.phase - 1)}"
    return f"{show.name(seat)}\n{tooltips.of_card(card)}"


def _draw_turn(ui: Ui, row: Rect, show: Footage, turn: Turn, note: str) -> None:
    seat, card, copies = turn
    edge = theme.GOLD if _is_acting(show, seat) else show.color(seat) if seat in show.people else None
    ui.box(row, theme.BUTTON if _is_acting(show, seat) else theme.RAISED, 6, edge, 1.5)
    row = row.inflate(-14, 0)
    priority = cut(row, "left", 27, 5)
    ui.sprite(f"robot-{show.model(seat)}", cut(row, "left", 24, 6).center, min(24, row.h))
    if copies:
        ui.sprite(option_icon("radio_control"), priority.center, 17, theme.DANGER)
    elif card is None:
        ui.sprite("icon-power", priority.center, 14, theme.MUTED)
        row.w = ui.text(_("Powered down"), row.midright, plain(13), theme.MUTED, "midright").x - row.x - GAP
    else:
        ui.text(str(card), priority.midright, bold(15), anchor="midright")
    if card is not None:
        if row.w > 280:
            ui.text(note, cut(row, "right", 74, 2).midright, plain(12), theme.MUTED, "midright", 74)
        chip = around(cut(row, "right", 84, 4).center, 84, min(24, row.h - 4))
        ui.box(chip, theme.TEXT, 5)
        cards.draw_symbol(ui, cut(chip, "left", 28).inflate(-4, -4), card)
        name = cards.card_name(KIND_OF[card])
        ui.text(name, chip.move(2, 0).midleft, bold(12), theme.INK, width=chip.w - 3)
        if copies:
            row.w = ui.text(_("copies"), row.midright, plain(12), theme.DANGER, "midright").x - row.x - 4
        elif pair := _pair(show, turn):
            cards.draw_symbol(ui, around(cut(row, "right", 20, 2).center, 20, 20), pair.card)
    ui.text(show.name(seat), row.midleft, bold(14), theme.MUTED if card is None else theme.TEXT, width=row.w)


def _draw_played_across(ui: Ui, layout: Layout, show: Footage) -> None:
    ui.box(panel := layout.played)
    notes = card_notes(show)
    slots = cards.card_row(panel, panel.y + 33, layout.card, 8)
    for slot, turn in zip(slots, _turns(show), strict=False):
        seat, card, copies = turn
        ui.sprite(f"robot-{show.model(seat)}", (slot.centerx, slot.y - 16), 26)
        explain(ui, show, f"about-turn:{seat}", slot, partial(_about_turn, show, turn))
        if card is None:
            cards.draw_empty_register(ui, slot)
            ui.sprite(option_icon("radio_control") if copies else "icon-power", slot.center, 24, theme.MUTED)
        else:
            cards.draw_card(ui, slot, card, spent=seat in notes and not _is_acting(show, seat))
            if pair := _pair(show, turn):
                cards.draw_pair(ui, slot, pair)
        if copies:
            ui.sprite(option_icon("radio_control"), (slot.right - 8, slot.y - 16), 15, theme.DANGER)
        if _is_acting(show, seat):
            ui.box(slot.inflate(6, 8).move(0, 1), None, 10, theme.GOLD, 2)
