"""The places at the end of a race."""

from collections.abc import Sequence

from pygame import Rect

from roborally.engine.state import Robot
from roborally.ui.feed import Feed
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, draw_button
from roborally.ui.portraits import draw_portrait
from roborally.ui.race.narration import verdict
from roborally.ui.race.show import Show
from roborally.words import _, ngettext


def draw_results(ui: Ui, show: Show, chat: Feed | None, ways_on: Sequence[Button]) -> None:
    state = show.state
    assert state.result
    area = ui.area.inflate(-max(32, ui.area.w - 1120), -32)
    side = cut(area, "left", 400, 12)
    buttons = cut(side, "bottom", 60 * len(ways_on) - 8, 12)
    talk = cut(side, "bottom", 160, 12) if chat else None
    _draw_winner(ui, side, show)
    if chat and talk:
        chat.draw(ui, talk)
    for button in ways_on:
        draw_button(ui, cut(buttons, "top", 52, 8), button, 18)
    ui.box(area)
    inner = area.inflate(-24, 0)
    ui.caption(_("Places"), cut(inner, "top", 40).move(2, 0).midleft)
    cut(inner, "bottom", 12)
    for place, (row, seat) in enumerate(zip(rows(inner, 8, 6), state.result.places, strict=False), 1):
        _draw_place(ui, row, show, place, state.robots[seat], seat in state.result.winners)


def _draw_winner(ui: Ui, rect: Rect, show: Show) -> None:
    state = show.state
    assert state.result
    ui.box(rect)
    size = min(220, rect.h - 160)
    inner = rect.inflate(-2 * theme.PAD, size + 120 - rect.h)
    center = cut(inner, "top", size, 16).center
    if state.result.winners:
        winner = state.result.winners[0]
        ui.disc(center, size, theme.mix(theme.PANEL, show.color(winner), 0.25), theme.GOLD)
        ui.sprite(f"robot-{show.model(winner)}", center, size * 0.78)
    else:
        ui.sprite("icon-damage", center, size * 0.6, theme.DANGER)
    bottom = ui.paragraph(verdict(show), cut(inner, "top", 80), bold(28), theme.GOLD, "center")
    length = ngettext("{course} · {count} round", "{course} · {count} rounds", state.round)
    length = length.format(course=show.race.course.name, count=state.round)
    ui.text(length, (inner.centerx, bottom + 14), plain(15), theme.MUTED, "center", inner.w)


def _draw_place(ui: Ui, row: Rect, show: Show, place: int, robot: Robot, won: bool) -> None:
    mine = robot.seat in show.people
    ui.box(row, theme.RAISED if mine else theme.ROW, edge=show.color(robot.seat) if mine else None, line=1.5)
    inner = row.inflate(-12, -12)
    ui.text(str(place), cut(inner, "left", 40).center, bold(24), theme.GOLD if won else theme.MUTED, "center")
    draw_portrait(ui, cut(inner, "left", inner.h, 12), show.model(robot.seat))
    count = len(show.race.board.flags)
    flags = cut(inner, "right", 22 * count + 6, 8)
    for index in range(count):
        color = theme.GOLD if index < robot.flags else theme.LINE
        ui.sprite("icon-flag", (flags.x + 22 * index + 11, flags.centery), 20, color)
    ui.text(show.name(robot.seat), (inner.x, inner.centery - 11), bold(17), width=inner.w)
    ui.text(_outcome(robot, count), (inner.x, inner.centery + 12), plain(13), theme.MUTED, width=inner.w)


def _outcome(robot: Robot, flags: int) -> str:
    if robot.finished:
        sentence = _("Home in round {round}, phase {phase}")
    elif robot.retired:
        sentence = _("Retired, with {touched} of {flags} flags")
    elif robot.lives == 0:
        sentence = _("Out of lives, with {touched} of {flags} flags")
    elif robot.flags:
        sentence = _("Touched flag {touched} of {flags} in round {round}")
    else:
        sentence = _("Touched no flag")
    return sentence.format(
        round=robot.last_touch[0], phase=robot.last_touch[1], touched=robot.flags, flags=flags
    )
