"""Everyone's lives, damage, flags and status."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pygame import Rect
from pygame.typing import Point

from roborally.engine.state import FULL_HAND, Robot
from roborally.ui.board.robots import ASLEEP
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import Color
from roborally.ui.portraits import draw_portrait
from roborally.ui.race import meanings
from roborally.ui.race.cards import draw_symbol
from roborally.ui.race.show import Footage, Show
from roborally.ui.race.tips import explain
from roborally.words import _

ROOMY = 270
LOW = 44
FLAGS_IN_A_ROW = 4


class Status(NamedTuple):
    text: str
    icon: str
    color: Color = theme.MUTED


def status_of(show: Footage, robot: Robot) -> Status | None:
    return next(_statuses(show, robot), None)


def _statuses(show: Footage, robot: Robot) -> Iterator[Status]:
    """The most pressing first."""
    seat, playback, hold = show.race.seats[robot.seat], show.playback, show.race.hold
    choosing = isinstance(show, Show) and playback.caught_up and not show.state.result
    if (hit := sum(each.points for each in playback.badges if each.seat == robot.seat)) > 0:
        yield Status(_("Hit +{points}").format(points=hit), "icon-damage", theme.DANGER)
    if robot.finished:
        yield Status(_("Home"), "icon-flag", theme.GOLD)
    if robot.retired or seat.retiring:
        yield Status(_("Retired"), "icon-close")
    if not robot.racing:
        yield Status(_("Out"), "icon-close", theme.DANGER)
    if seat.away or (hold and hold.reason in ("missing", "minority") and seat.player.name in hold.names):
        yield Status(_("Away"), "icon-away", theme.GOLD)
    if seat.stand_in:
        yield Status(_("Bot drives"), "icon-bot", theme.GOLD)
    if choosing and seat.thinking:
        yield Status(_("Thinking"), "icon-thinking")
    if not robot.on_board:
        yield Status(_("Destroyed"), "icon-damage", theme.DANGER)
    if robot.powered_down:
        yield Status(_("Powered down"), "icon-power")
    if robot.announced:
        yield Status(_("Down next"), "icon-power", theme.GOLD)
    if choosing and not show.state.phase:
        yield Status(_("Ready"), "icon-ready", theme.GOOD)


def draw_roster(ui: Ui, places: list[Rect], show: Footage) -> None:
    ui.box(places[0].unionall(places))
    people = show.people
    for rect, robot in zip(places, show.state.robots, strict=False):
        status = status_of(show, robot)
        shown = (_figures(robot), status, show.race.id, show.race.seats[robot.seat].player, people)
        ui.keep(f"roster:{robot.seat}", rect, shown, partial(_draw_entry, ui, rect, show, robot, status))
        explain(ui, show, f"about-robot:{robot.seat}", rect, partial(_summary, show, robot, status))


def _draw_entry(ui: Ui, rect: Rect, show: Footage, robot: Robot, status: Status | None) -> None:
    if robot.seat in show.people:
        ui.box(rect, theme.RAISED, 9, show.color(robot.seat), 1.5)
    elif robot.seat % 2:
        ui.box(rect, theme.ROW, 9)
    form = _draw_slip if rect.h < LOW else _draw_row if rect.w >= ROOMY else _draw_chip
    form(ui, rect, show, robot, status)


def _figures(robot: Robot) -> tuple[object, ...]:
    """All that the roster shows of a robot, which a mere move leaves as it is."""
    locked = [robot.registers[register] for register in robot.locked]
    return robot.dock, robot.lives, robot.damage, robot.flags, robot.running, robot.announced, locked


def _summary(show: Footage, robot: Robot, status: Status | None) -> str:
    summary = meanings.of_robot(show, robot)
    return f"{summary}\n{status.text}" if status else summary


def _draw_row(ui: Ui, rect: Rect, show: Footage, robot: Robot, status: Status | None) -> None:
    inner = around(rect.center, rect.w - 18, 42)
    portrait = cut(inner, "left", 42, 9)
    draw_portrait(ui, portrait, show.model(robot.seat), robot.running)
    _draw_dock(ui, (portrait.x + 4, portrait.bottom - 5), robot)
    if robot.announced:
        draw_power_mark(ui, (portrait.right - 3, portrait.y + 5), 16, theme.GOLD)
    top, name = cut(inner, "top", 21), show.name(robot.seat)
    if status:
        # A long name takes the room of the word, and leaves the icon.
        if ui.measure(name, bold(13)) + ui.measure(status.text, bold(12)) + 26 <= top.w:
            top.w = ui.text(status.text, top.midright, bold(12), status.color, "midright").x - 3 - top.x
        ui.sprite(status.icon, cut(top, "right", 16, 3).center, 14, status.color)
    cut(top, "left", ui.text(name, top.midleft, bold(14), width=top.w).w, 6)
    if show.race.seats[robot.seat].player.bot and top.w >= 16:
        ui.sprite("icon-bot", (top.x + 8, top.centery), 15, theme.MUTED)
    elif robot.seat in show.people and not show.shared and top.w >= ui.measure(_("you"), plain(12)):
        ui.text(_("you"), (top.x, top.centery + 1), plain(12), show.color(robot.seat))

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
    flags = len(show.race.board.flags)
    if flags > FLAGS_IN_A_ROW:
        _draw_count(ui, (inner.right - 40, y), "icon-flag", f"{robot.flags}/{flags}", theme.GOLD)
        return
    for flag in range(flags):
        center = (inner.right + 8 - (flags - flag) * 14, y)
        ui.sprite("icon-flag", center, 14, theme.GOLD if flag < robot.flags else theme.LINE)


def _draw_chip(ui: Ui, rect: Rect, show: Footage, robot: Robot, status: Status | None) -> None:
    inner = around((rect.centerx, rect.centery - 1), rect.w - 10, 47)
    top = cut(inner, "top", 17)
    # Where the figures leave room for the robot, the name has the whole width.
    icon = cut(inner, "left", 30, 5) if inner.w >= 140 else cut(top, "left", 18, 3)
    middle = cut(inner, "top", 15)
    ui.sprite(f"robot-{show.model(robot.seat)}", icon.center, icon.w + 1, None if robot.running else ASLEEP)
    ui.text(show.name(robot.seat), top.midleft, bold(13), width=top.w)
    step = min(44, middle.w // 3 + 1)
    _draw_lives(ui, (middle.x + 2, middle.centery), robot)
    _draw_damage(ui, (middle.x + 3 + step, middle.centery), robot)
    color = theme.GOLD if robot.flags else theme.FAINT
    _draw_count(ui, (middle.x + 2 + 2 * step, middle.centery), "icon-flag", str(robot.flags), color)
    _draw_dock(ui, cut(inner, "left", 16, 1).center, robot)
    if robot.announced and not (status and status.icon == "icon-power"):
        draw_power_mark(ui, icon.center, 16, theme.GOLD)
    _draw_status(ui, inner, robot, status)


def _draw_slip(ui: Ui, rect: Rect, show: Footage, robot: Robot, status: Status | None) -> None:
    """Wide and low, for long names in the strip above a wide board."""
    inner = around(rect.center, rect.w - 8, 30)
    icon = cut(inner, "left", 26, 4)
    ui.sprite(f"robot-{show.model(robot.seat)}", icon.center, 27, None if robot.running else ASLEEP)
    _draw_dock(ui, (icon.x + 5, icon.bottom - 6), robot)
    if robot.announced:
        draw_power_mark(ui, (icon.right - 3, icon.y + 5), 14, theme.GOLD)
    ui.text(show.name(robot.seat), cut(inner, "top", 15).midleft, bold(12), width=inner.w)
    _draw_lives(ui, cut(inner, "left", 32).midleft, robot)
    _draw_damage(ui, cut(inner, "left", 28).midleft, robot)
    color = theme.GOLD if robot.flags else theme.FAINT
    _draw_count(ui, cut(inner, "left", 28).midleft, "icon-flag", str(robot.flags), color)
    _draw_status(ui, inner, robot, status)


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
    ui.box(around(center, 13, 14), theme.INK, 3, theme.CHOSEN)
    ui.text(str(robot.dock), center, bold(12), theme.MUTED, "center")


def _draw_count(ui: Ui, at: Point, icon: str, count: str, color: Color) -> None:
    ui.sprite(icon, (at[0] + 7, at[1]), 14, color)
    ui.text(count, (at[0] + 16, at[1]), bold(12), theme.MUTED if color == theme.FAINT else theme.TEXT)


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
