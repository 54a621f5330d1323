"""Everyone's lives, damage, flags, status and Options."""

from functools import partial
from typing import NamedTuple

from pygame import Rect
from pygame.typing import Point

from roborally.engine.state import FULL_HAND, Robot
from roborally.presenter.text import tooltips
from roborally.presenter.text.robot_status import Status, status_of
from roborally.presenter.text.tokens import tokens_of
from roborally.ui.board.robots import ASLEEP
from roborally.ui.common.cards import draw_symbol
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.teams import draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import Color
from roborally.ui.race.context import Footage
from roborally.ui.race.goals import progress
from roborally.ui.race.panels.option_icons import Rack, draw_rack, explain_racks, width_of
from roborally.ui.race.tips import explain
from roborally.words import _

ROOMY = 270
NARROW = 150
LOW = 44
FLAGS_IN_A_ROW = 4


class Entry(NamedTuple):
    """All that the roster shows of a robot besides its own figures."""

    status: Status | None
    flags: tuple[bool, ...]
    rack: Rect | None  # where its tokens go


def draw_roster(ui: Ui, places: list[Rect], show: Footage) -> None:
    whole = places[0].unionall(places)
    ui.keep("roster", whole, places, partial(_draw_ground, ui, whole, places))
    state, seated = show.state, list(zip(places, show.state.robots, strict=False))
    race = (show.race.id, show.race.seats, state.round, state.flags, state.wrecks)
    for rect, robot in seated:
        status = status_of(show, robot)
        draw = partial(_draw_seat, ui, rect, show, robot, status)
        ui.keep(f"seat:{robot.seat}", rect, (robot, status, race), draw)
        explain(ui, show, f"about-robot:{robot.seat}", rect, partial(_summary, show, robot, status))
    if show.asking or show.unfolded or any(map(ui.hovers, places)):
        explain_racks(ui, show, [rack for rect, robot in seated if (rack := _rack(ui, rect, show, robot))])


def _draw_ground(ui: Ui, whole: Rect, places: list[Rect]) -> None:
    """Side by side, each entry has an edge, or its signs would seem to go with the next name."""
    ui.box(whole)
    for at, rect in enumerate(places):
        if rect.w < whole.w:
            ui.box(rect.inflate(-2, -2), theme.ROW, 8, theme.LINE)
        elif at % 2:
            ui.box(rect, theme.ROW, 9)


def _draw_seat(ui: Ui, rect: Rect, show: Footage, robot: Robot, status: Status | None) -> None:
    rack = _rack(ui, rect, show, robot)
    entry = Entry(status, progress(show.race.board, show.state, robot), rack.row if rack else None)
    shown = (_figures(robot), entry, show.race.id, show.race.seats[robot.seat].player, show.people)
    ui.keep(f"roster:{robot.seat}", rect, shown, partial(_draw_entry, ui, rect, show, robot, entry))
    if rack:
        draw_rack(ui, rack)


def _rack(ui: Ui, rect: Rect, show: Footage, robot: Robot) -> Rack | None:
    if not (tokens := tokens_of(show, robot)):
        return None
    return Rack(robot.seat, tokens, _room_for(ui, rect, show.name(robot.seat), width_of(tokens)), rect)


def _room_for(ui: Ui, rect: Rect, name: str, wanted: int) -> Rect:
    """A line of their own where the entry has the height, and else what the name leaves of its line."""
    if rect.h >= LOW and rect.w >= ROOMY:
        return Rect(rect.x + 59, rect.centery + 9, rect.w - 66, 16)
    if rect.h >= LOW and rect.w < NARROW:
        return Rect(rect.x + 5, rect.centery + 12, rect.w - 9, 15)
    line = rect.w - (42 if rect.h < LOW else 16)
    width = min(wanted, max(line * 45 // 100, line - ui.measure(name, bold(13)) - 4))
    return Rect(rect.right - 8 - width, rect.centery - (15 if rect.h < LOW else 22), width, 15)


def _draw_entry(ui: Ui, rect: Rect, show: Footage, robot: Robot, entry: Entry) -> None:
    if robot.seat in show.people:
        ui.box(rect, theme.RAISED, 9, show.color(robot.seat), 1.5)
    form = _draw_slip if rect.h < LOW else _draw_row if rect.w >= ROOMY else _draw_chip
    portrait = form(ui, rect, show, robot, entry)
    if robot.team is not None:
        draw_sign(ui, robot.team, (portrait.x + 3, portrait.y + 4), 7 + portrait.w / 6)


def _figures(robot: Robot) -> tuple[object, ...]:
    """Those that a mere move leaves as they are."""
    locked = [robot.registers[register] for register in robot.locked]
    return robot.dock, robot.team, robot.lives, robot.damage, robot.running, robot.announced, locked


def _summary(show: Footage, robot: Robot, status: Status | None) -> str:
    summary = tooltips.of_robot(show, robot)
    return f"{summary}\n{status.text}" if status else summary


def _draw_row(ui: Ui, rect: Rect, show: Footage, robot: Robot, entry: Entry) -> Rect:
    """Like the other two forms, returns the place of the portrait."""
    inner = around(rect.center, rect.w - 18, 42)
    portrait = cut(inner, "left", 42, 9)
    draw_portrait(ui, portrait, show.model(robot.seat), robot.running)
    _draw_dock(ui, (portrait.x + 4, portrait.bottom - 5), robot)
    if robot.announced:
        draw_power_mark(ui, (portrait.right - 3, portrait.y + 5), 16, theme.GOLD)
    if entry.rack:
        inner.update(inner.x, inner.y - 4, inner.w, 34)
    top, name = cut(inner, "top", inner.h // 2), show.name(robot.seat)
    if status := entry.status:
        # A long name takes the room of the word, and leaves the icon.
        if ui.measure(name, bold(13)) + ui.measure(status.text, bold(12)) + 26 <= top.w:
            top.w = ui.text(status.text, top.midright, bold(12), status.color, "midright").x - 3 - top.x
        ui.sprite(status.icon, cut(top, "right", 16, 3).center, 14, status.color)
    _draw_name(ui, top, show, robot, 14)

    x, y = inner.x, inner.centery + 1
    if robot.lives is None:
        _draw_lives(ui, (x, y), robot)
    else:
        lives = show.race.settings.lives or 0
        for life in range(lives):
            color = theme.TEXT if life < robot.lives else theme.LINE
            ui.sprite("icon-life", (x + 7 + life * 48 / lives, y), 14 if lives < 4 else 12, color)
    _draw_damage(ui, (x + 52, y), robot)
    if robot.locked:
        _draw_locked_cards(ui, (x + 84, y), robot, 16)
    else:
        for point in range(FULL_HAND):
            pip = Rect(x + 82 + point * 7 + (3 if point >= 4 else 0), y - 5, 5, 11)
            ui.box(pip, theme.DAMAGE if point < robot.damage else theme.LINE, 2)
    if (flags := len(entry.flags)) > FLAGS_IN_A_ROW:
        _draw_count(ui, (inner.right - 40, y), "icon-flag", f"{sum(entry.flags)}/{flags}", theme.GOLD)
    else:
        for flag, is_had in enumerate(entry.flags):
            ui.sprite(
                "icon-flag",
                (inner.right + 8 - (flags - flag) * 14, y),
                14,
                theme.GOLD if is_had else theme.LINE,
            )
    return portrait


def _draw_name(ui: Ui, rect: Rect, show: Footage, robot: Robot, size: int) -> None:
    """With who drives, if the name leaves room."""
    rest = rect.copy()
    cut(rest, "left", ui.text(show.name(robot.seat), rect.midleft, bold(size), width=rect.w).w, 6)
    if show.race.seats[robot.seat].player.bot and rest.w >= 16:
        ui.sprite("icon-bot", (rest.x + 8, rest.centery), size + 1, theme.MUTED)
    elif robot.seat in show.people and not show.shared and rest.w >= ui.measure(_("you"), plain(12)):
        ui.text(_("you"), (rest.x, rest.centery + 1), plain(12), show.color(robot.seat))


def _draw_chip(ui: Ui, rect: Rect, show: Footage, robot: Robot, entry: Entry) -> Rect:
    inner, status = around(rect.center, rect.w - (16 if rect.w >= NARROW else 10), 44), entry.status
    if entry.rack and rect.w < NARROW:
        inner.update(inner.x, inner.y - 4, inner.w, 40)
    top = cut(inner, "top", inner.h // 3 + 1)
    if entry.rack and rect.w >= NARROW:
        top.w = entry.rack.x - top.x - 2
    elif rect.w >= NARROW:
        top.w = rect.right - top.x - 3  # the longest names need it
    # Where the figures leave room for the robot, the name has the whole width.
    icon = cut(inner, "left", 28, 5) if rect.w >= NARROW else cut(top, "left", 18, 3)
    middle = cut(inner, "top", inner.h // 2)
    ui.sprite(f"robot-{show.model(robot.seat)}", icon.center, icon.w + 1, None if robot.running else ASLEEP)
    _draw_name(ui, top, show, robot, 13)
    step = min(44, middle.w // 3 + 1)
    _draw_lives(ui, (middle.x + 2, middle.centery), robot)
    _draw_damage(ui, (middle.x + 3 + step, middle.centery), robot)
    _draw_flag_count(ui, (middle.x + 2 + 2 * step, middle.centery), entry.flags)
    on_robot = (icon.x + 3, icon.bottom - 7)
    _draw_dock(ui, on_robot if rect.w >= NARROW else cut(inner, "left", 16, 1).center, robot)
    if robot.announced and not (status and status.icon == "icon-power"):
        draw_power_mark(ui, icon.center, 16, theme.GOLD)
    _draw_status(ui, inner.move(2, 0) if rect.w >= NARROW else inner, robot, status)
    return icon


def _draw_slip(ui: Ui, rect: Rect, show: Footage, robot: Robot, entry: Entry) -> Rect:
    """Wide and low, for long names in the strip above a wide board."""
    inner = around(rect.center, rect.w - 8, 30)
    icon = cut(inner, "left", 26, 4)
    ui.sprite(f"robot-{show.model(robot.seat)}", icon.center, 27, None if robot.running else ASLEEP)
    _draw_dock(ui, (icon.x + 5, icon.bottom - 6), robot)
    if robot.announced:
        draw_power_mark(ui, (icon.right - 3, icon.y + 5), 14, theme.GOLD)
    width = entry.rack.x - inner.x - 2 if entry.rack else inner.w
    _draw_name(ui, cut(inner, "top", 15).move_to(w=width), show, robot, 12)
    _draw_lives(ui, cut(inner, "left", 32).midleft, robot)
    _draw_damage(ui, cut(inner, "left", 28).midleft, robot)
    _draw_flag_count(ui, cut(inner, "left", 28).midleft, entry.flags)
    _draw_status(ui, inner, robot, entry.status)
    return icon


def _draw_status(ui: Ui, rect: Rect, robot: Robot, status: Status | None) -> None:
    """Locked cards take the place of the word."""
    if status:
        ui.sprite(status.icon, cut(rect, "left", 14, 1).center, 12, status.color)
    if robot.locked:
        _draw_locked_cards(ui, rect.midleft, robot, min(15, rect.w // 5))
    elif status and ui.measure(status.text, bold(12)) <= rect.w:
        ui.text(status.text, (rect.x + 1, rect.centery), bold(12), status.color)


def draw_power_mark(ui: Ui, center: Point, size: int, color: Color) -> None:
    ui.disc(center, size, theme.INK)
    ui.sprite("icon-power", center, size * 0.75, color)


def _draw_dock(ui: Ui, center: Point, robot: Robot) -> None:
    """Round, since a number in a box is a key."""
    ui.disc(center, 14, theme.INK)
    ui.text(str(robot.dock), center, bold(12), theme.MUTED, "center")


def _draw_count(ui: Ui, at: Point, icon: str, count: str, color: Color) -> None:
    ui.sprite(icon, (at[0] + 7, at[1]), 14, color)
    ui.text(count, (at[0] + 16, at[1]), bold(12), theme.MUTED if color == theme.FAINT else theme.TEXT)


def _draw_flag_count(ui: Ui, at: Point, flags: tuple[bool, ...]) -> None:
    if flags:
        _draw_count(ui, at, "icon-flag", str(sum(flags)), theme.GOLD if any(flags) else theme.FAINT)


def _draw_lives(ui: Ui, at: Point, robot: Robot) -> None:
    _draw_count(ui, at, "icon-life", "" if robot.lives is None else str(robot.lives), theme.TEXT)
    if robot.lives is None:
        ui.sprite("icon-endless", (at[0] + 23, at[1]), 14, theme.TEXT)


def _draw_damage(ui: Ui, at: Point, robot: Robot) -> None:
    color = theme.DANGER if robot.locked else theme.DAMAGE if robot.damage else theme.FAINT
    _draw_count(ui, at, "icon-lock" if robot.locked else "icon-damage", str(robot.damage), color)


def _draw_locked_cards(ui: Ui, at: Point, robot: Robot, step: int) -> None:
    for index, register in enumerate(robot.locked):
        if (card := robot.registers[register]) is not None:
            draw_symbol(ui, around((at[0] + (index + 0.5) * step, at[1]), step - 1, step - 1), card)
