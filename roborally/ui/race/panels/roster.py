"""Everyone's lives, damage, flags, status and Options."""

from functools import partial

from pygame import Rect
from pygame.typing import Point

from roborally.engine.state import FULL_HAND
from roborally.presenter.context import RaceContext
from roborally.presenter.panels.roster import RosterEntry, about_entry, roster_of
from roborally.presenter.panels.standings import ordinal
from roborally.presenter.text.labels import labels
from roborally.ui.board.robots import ASLEEP
from roborally.ui.common.cards import draw_symbol
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.presenting import color_of
from roborally.ui.common.teams import draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import Color
from roborally.ui.race.panels import token_rows
from roborally.ui.race.panels.token_rows import TokenRow, width_of
from roborally.ui.race.signs import draw_power_mark
from roborally.ui.race.tips import explain

ROOMY = 270
NARROW = 150
LOW = 44
FLAGS_IN_A_ROW = 4


class Roster:
    """An entry for each robot, and the one whose Options are unfolded over the others."""

    def __init__(self) -> None:
        self.unfolded: TokenRow | None = None

    def draw(self, ui: Ui, places: list[Rect], context: RaceContext) -> None:
        _draw_ground(ui, places[0].unionall(places), places)
        seated = list(zip(places, roster_of(context), strict=False))
        for rect, entry in seated:
            ui.reuse(_draw_entry, rect, entry)
            about = partial(about_entry, context, context.state.robots[entry.seat])
            explain(ui, context, f"about-robot:{entry.seat}", rect, about)
        if ui.inspecting or self.unfolded or any(map(ui.hovers, places)):
            rows = [row for rect, entry in seated if (row := _token_row(ui, rect, entry))]
            self.unfolded = token_rows.explain_rows(ui, context, rows, self.unfolded)

    def draw_unfolded(self, ui: Ui) -> None:
        if self.unfolded:
            token_rows.draw_unfolded(ui, self.unfolded)


def _draw_ground(ui: Ui, whole: Rect, places: list[Rect]) -> None:
    """Side by side, each entry has an edge, or its signs would seem to go with the next name."""
    ui.box(whole)
    for at, rect in enumerate(places):
        if rect.w < whole.w:
            ui.box(rect.inflate(-2, -2), theme.ROW, 8, theme.LINE)
        elif at % 2:
            ui.box(rect, theme.ROW, 9)


def _token_row(ui: Ui, rect: Rect, entry: RosterEntry) -> TokenRow | None:
    if not entry.tokens:
        return None
    return TokenRow(
        entry.seat, entry.tokens, _room_for(ui, rect, entry.player.name, width_of(entry.tokens)), rect
    )


def _room_for(ui: Ui, rect: Rect, name: str, wanted: int) -> Rect:
    """A line of their own where the entry has the height, and else what the name leaves of its line."""
    if rect.h >= LOW and rect.w >= ROOMY:
        return Rect(rect.x + 59, rect.centery + 9, rect.w - 66, 16)
    if rect.h >= LOW and rect.w < NARROW:
        return Rect(rect.x + 5, rect.centery + 12, rect.w - 9, 15)
    line = rect.w - (42 if rect.h < LOW else 16)
    width = min(wanted, max(line * 45 // 100, line - ui.measure(name, bold(13)) - 4))
    return Rect(rect.right - 8 - width, rect.centery - (15 if rect.h < LOW else 22), width, 15)


def _draw_entry(ui: Ui, rect: Rect, entry: RosterEntry) -> None:
    if entry.is_own:
        ui.box(rect, theme.RAISED, 9, color_of(entry.player.model), 1.5)
    tokens = _token_row(ui, rect, entry)
    form = _draw_low if rect.h < LOW else _draw_wide if rect.w >= ROOMY else _draw_narrow
    portrait = form(ui, rect, entry, tokens.rect if tokens else None)
    if entry.team is not None:
        draw_sign(ui, entry.team, (portrait.x + 3, portrait.y + 4), 7 + portrait.w / 6)
    if tokens:
        token_rows.draw_row(ui, tokens)


def _draw_wide(ui: Ui, rect: Rect, entry: RosterEntry, tokens: Rect | None) -> Rect:
    """Like the other two forms, returns the place of the portrait."""
    inner = around(rect.center, rect.w - 18, 42)
    portrait = cut(inner, "left", 42, 9)
    draw_portrait(ui, portrait, entry.player.model, entry.running)
    _draw_number(ui, (portrait.x + 4, portrait.bottom - 5), entry)
    if entry.announced:
        draw_power_mark(ui, (portrait.right - 3, portrait.y + 5), 16, theme.GOLD)
    if tokens:
        inner.update(inner.x, inner.y - 4, inner.w, 34)
    top, name = cut(inner, "top", inner.h // 2), entry.player.name
    if status := entry.status:
        # A long name takes the room of the word, and leaves the icon.
        if ui.measure(name, bold(13)) + ui.measure(status.text, bold(12)) + 26 <= top.w:
            top.w = (
                ui.text(status.text, top.midright, bold(12), color_of(status.tone), "midright").x - 3 - top.x
            )
        ui.sprite(status.icon, cut(top, "right", 16, 3).center, 14, color_of(status.tone))
    _draw_name(ui, top, entry, 14)

    x, y = inner.x, inner.centery + 1
    if entry.lives is None:
        _draw_lives(ui, (x, y), entry)
    else:
        lives = entry.starting_lives or 0
        for life in range(lives):
            color = theme.TEXT if life < entry.lives else theme.LINE
            ui.sprite("icon-life", (x + 7 + life * 48 / lives, y), 14 if lives < 4 else 12, color)
    _draw_damage(ui, (x + 52, y), entry)
    if entry.locked:
        _draw_locked_cards(ui, (x + 84, y), entry, 16)
    else:
        for point in range(FULL_HAND):
            pip = Rect(x + 82 + point * 7 + (3 if point >= 4 else 0), y - 5, 5, 11)
            ui.box(pip, theme.DAMAGE if point < entry.damage else theme.LINE, 2)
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


def _draw_name(ui: Ui, rect: Rect, entry: RosterEntry, size: int) -> None:
    """With who drives, if the name leaves room."""
    rest = rect.copy()
    cut(rest, "left", ui.text(entry.player.name, rect.midleft, bold(size), width=rect.w).w, 6)
    if entry.player.bot and rest.w >= 16:
        ui.sprite("icon-bot", (rest.x + 8, rest.centery), size + 1, theme.MUTED)
    elif entry.is_you and rest.w >= ui.measure(labels().you, plain(12)):
        ui.text(labels().you, (rest.x, rest.centery + 1), plain(12), color_of(entry.player.model))


def _draw_narrow(ui: Ui, rect: Rect, entry: RosterEntry, tokens: Rect | None) -> Rect:
    inner, status = around(rect.center, rect.w - (16 if rect.w >= NARROW else 10), 44), entry.status
    if tokens and rect.w < NARROW:
        inner.update(inner.x, inner.y - 4, inner.w, 40)
    top = cut(inner, "top", inner.h // 3 + 1)
    if tokens and rect.w >= NARROW:
        top.w = tokens.x - top.x - 2
    elif rect.w >= NARROW:
        top.w = rect.right - top.x - 3  # the longest names need it
    # Where the figures leave room for the robot, the name has the whole width.
    icon = cut(inner, "left", 28, 5) if rect.w >= NARROW else cut(top, "left", 18, 3)
    middle = cut(inner, "top", inner.h // 2)
    ui.sprite(f"robot-{entry.player.model}", icon.center, icon.w + 1, None if entry.running else ASLEEP)
    _draw_name(ui, top, entry, 13)
    step = min(44, middle.w // 3 + 1)
    _draw_lives(ui, (middle.x + 2, middle.centery), entry)
    _draw_damage(ui, (middle.x + 3 + step, middle.centery), entry)
    _draw_flag_count(ui, (middle.x + 2 + 2 * step, middle.centery), entry.flags)
    on_robot = (icon.x + 3, icon.bottom - 7)
    number = _draw_number(ui, on_robot if rect.w >= NARROW else (inner.x + 8, inner.centery), entry)
    if rect.w < NARROW:
        cut(inner, "left", number.w + 3)
    if entry.announced and not (status and status.icon == "icon-power"):
        draw_power_mark(ui, icon.center, 16, theme.GOLD)
    _draw_status(ui, inner.move(2, 0) if rect.w >= NARROW else inner, entry)
    return icon


def _draw_low(ui: Ui, rect: Rect, entry: RosterEntry, tokens: Rect | None) -> Rect:
    """Wide and low, for long names in the strip above a wide board."""
    inner = around(rect.center, rect.w - 8, 30)
    icon = cut(inner, "left", 26, 4)
    ui.sprite(f"robot-{entry.player.model}", icon.center, 27, None if entry.running else ASLEEP)
    _draw_number(ui, (icon.x + 5, icon.bottom - 6), entry)
    if entry.announced:
        draw_power_mark(ui, (icon.right - 3, icon.y + 5), 14, theme.GOLD)
    width = tokens.x - inner.x - 2 if tokens else inner.w
    _draw_name(ui, cut(inner, "top", 15).move_to(w=width), entry, 12)
    _draw_lives(ui, cut(inner, "left", 32).midleft, entry)
    _draw_damage(ui, cut(inner, "left", 28).midleft, entry)
    _draw_flag_count(ui, cut(inner, "left", 28).midleft, entry.flags)
    _draw_status(ui, inner, entry)
    return icon


def _draw_status(ui: Ui, rect: Rect, entry: RosterEntry) -> None:
    """Locked cards take the place of the word."""
    if status := entry.status:
        ui.sprite(status.icon, cut(rect, "left", 14, 1).center, 12, color_of(status.tone))
    if entry.locked:
        _draw_locked_cards(ui, rect.midleft, entry, min(15, rect.w // 5))
    elif status and ui.measure(status.text, bold(12)) <= rect.w:
        ui.text(status.text, (rect.x + 1, rect.centery), bold(12), color_of(status.tone))


def _draw_number(ui: Ui, center: Point, entry: RosterEntry) -> Rect:
    """Its place, or its dock until it has one. Round, since a number in a box is a key."""
    text, pill = ordinal(entry.place) if entry.place else str(entry.dock), around(center, 14, 14)
    if entry.place:
        pill.w = ui.measure(text, bold(12)) + 5
    ui.box(pill, theme.GOLD if entry.place == 1 else theme.INK, 7)
    color = theme.INK if entry.place == 1 else theme.TEXT if entry.place else theme.MUTED
    ui.text(text, pill.center, bold(12), color, "center")
    return pill


def _draw_count(ui: Ui, at: Point, icon: str, count: str, color: Color) -> None:
    ui.sprite(icon, (at[0] + 7, at[1]), 14, color)
    ui.text(count, (at[0] + 16, at[1]), bold(12), theme.MUTED if color == theme.FAINT else theme.TEXT)


def _draw_flag_count(ui: Ui, at: Point, flags: tuple[bool, ...]) -> None:
    if flags:
        _draw_count(ui, at, "icon-flag", str(sum(flags)), theme.GOLD if any(flags) else theme.FAINT)


def _draw_lives(ui: Ui, at: Point, entry: RosterEntry) -> None:
    _draw_count(ui, at, "icon-life", "" if entry.lives is None else str(entry.lives), theme.TEXT)
    if entry.lives is None:
        ui.sprite("icon-endless", (at[0] + 23, at[1]), 14, theme.TEXT)


def _draw_damage(ui: Ui, at: Point, entry: RosterEntry) -> None:
    color = theme.DANGER if entry.locked else theme.DAMAGE if entry.damage else theme.FAINT
    _draw_count(ui, at, "icon-lock" if entry.locked else "icon-damage", str(entry.damage), color)


def _draw_locked_cards(ui: Ui, at: Point, entry: RosterEntry, step: int) -> None:
    for index, card in enumerate(entry.locked):
        if card is not None:
            draw_symbol(ui, around((at[0] + (index + 0.5) * step, at[1]), step - 1, step - 1), card)
