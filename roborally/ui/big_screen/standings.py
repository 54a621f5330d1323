"""The live standings: a column beside the board, or a strip above it."""

from pygame import Rect

from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Note, Tone
from roborally.presenter.panels.roster import RosterEntry, roster_of
from roborally.presenter.panels.standings import places_of
from roborally.ui.big_screen.lettering import draw_name, draw_status, status_width
from roborally.ui.board.robots import ASLEEP
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.teams import draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.race.signs import draw_token

OVERTAKING_MS = 450
FLAGS_IN_A_ROW = 4
TOKEN = 15
# The console tells who is thinking and who is ready.
TOLD_ELSEWHERE = ("icon-thinking", "icon-ready")


def draw_standings(ui: Ui, area: Rect, context: RaceContext, as_strip: bool) -> None:
    """A robot that changes its place slides there."""
    places, entries = places_of(context), roster_of(context)
    first, second, *_rest = columns(area, max(4, len(entries)), 3) if as_strip else rows(area, MAX_ROBOTS, 3)
    for rank, entry in enumerate(sorted(entries, key=lambda each: places[each.seat])):
        at = ui.glide(("standing", context.race.id, entry.seat), rank, OVERTAKING_MS)
        rect = first.move(round((second.x - first.x) * at), round((second.y - first.y) * at))
        ui.reuse(_draw_cell if as_strip else _draw_row, rect, entry)


def _draw_row(ui: Ui, rect: Rect, entry: RosterEntry) -> None:
    _draw_ground(ui, rect, entry)
    inner = around(rect.center, rect.w - 8, min(rect.h - 2, 40))
    _draw_place(ui, cut(inner, "left", 16, 3), entry, 17)
    portrait = around(cut(inner, "left", inner.h - 6, 6).center, inner.h - 6, inner.h - 6)
    draw_portrait(ui, portrait, entry.player.model, entry.running)
    if entry.team is not None:
        draw_sign(ui, entry.team, (portrait.x + 2, portrait.y + 3), 11)
    top = cut(inner, "top", inner.h // 2 + 1).move(0, 1)
    if len(entry.flags) > FLAGS_IN_A_ROW:
        draw_status(ui, _flag_count(entry), cut(top, "right", 42, 2))
    for is_had in reversed(entry.flags) if len(entry.flags) <= FLAGS_IN_A_ROW else ():
        ui.sprite("icon-flag", cut(top, "right", 14).center, 14, theme.GOLD if is_had else theme.LINE)
    draw_name(ui, entry.player.name, top.midleft, 15, top.w - 2)
    for life in range(entry.starting_lives or 0):
        color = theme.TEXT if life < (entry.lives or 0) else theme.LINE
        ui.sprite("icon-life", cut(inner, "left", 12).center, 11, color)
    cut(inner, "left", 4 if entry.starting_lives else 0)
    status = _status(entry)
    if not status or status_width(ui, status) + 28 <= inner.w:
        draw_status(ui, _damage(entry), cut(inner, "left", status_width(ui, _damage(entry)), 5))
    _draw_rest(ui, inner, entry)


def _draw_cell(ui: Ui, rect: Rect, entry: RosterEntry) -> None:
    _draw_ground(ui, rect, entry)
    top, middle, bottom = rows(rect.inflate(-8, -4), 3)
    _draw_place(ui, cut(top, "left", 10, 2), entry, 14)
    robot = cut(top, "left", 17, 2).center
    ui.sprite(f"robot-{entry.player.model}", robot, 18, None if entry.running else ASLEEP)
    draw_name(ui, entry.player.name, top.midleft, 13, top.w + 2)
    lives = [] if entry.lives is None else [Note(str(entry.lives), Tone.PLAIN, "icon-life")]
    flags = [Note(str(sum(entry.flags)), Tone.NOTICE, "icon-flag")] if entry.flags else []
    for figure in (*flags, *lives, _damage(entry)):
        draw_status(ui, figure, cut(middle, "left", status_width(ui, figure), 6))
    if entry.team is not None:
        draw_sign(ui, entry.team, cut(bottom, "left", 12, 3).center, 10)
    _draw_rest(ui, bottom, entry)


def _draw_ground(ui: Ui, rect: Rect, entry: RosterEntry) -> None:
    is_harmed = entry.status and entry.status.icon == "icon-damage"
    ui.box(rect, theme.mix(theme.PANEL, theme.DANGER, 0.22 if is_harmed else 0), 6)


def _draw_place(ui: Ui, rect: Rect, entry: RosterEntry, size: int) -> None:
    color = theme.GOLD if entry.place == 1 else theme.MUTED
    ui.text(str(entry.place or "–"), rect.center, bold(size), color, "center")


def _draw_rest(ui: Ui, rect: Rect, entry: RosterEntry) -> None:
    """Its status, and then as many of its Options as there is room for."""
    if status := _status(entry):
        draw_status(ui, status, rect)
        cut(rect, "left", status_width(ui, status) if status_width(ui, status) <= rect.w else 12, 3)
    for token in entry.tokens[: max(0, rect.w // TOKEN)]:
        draw_token(ui, cut(rect, "left", TOKEN).center, TOKEN - 2, token)


def _status(entry: RosterEntry) -> Note | None:
    status = entry.status
    return (
        Note(status.text, status.tone, status.icon) if status and status.icon not in TOLD_ELSEWHERE else None
    )


def _damage(entry: RosterEntry) -> Note:
    if entry.locked:
        return Note(str(entry.damage), Tone.DANGER, "icon-lock")
    return Note(str(entry.damage), Tone.WARNING if entry.damage else Tone.MUTED, "icon-damage")


def _flag_count(entry: RosterEntry) -> Note:
    return Note(f"{sum(entry.flags)}/{len(entry.flags)}", Tone.NOTICE, "icon-flag")
