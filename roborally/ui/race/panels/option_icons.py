"""A robot's tokens in a row. Those that find no room are counted, and unfold when that count is asked."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect
from pygame.typing import Point

from roborally.engine.state import Seat
from roborally.presenter.text.tokens import Token
from roborally.ui.common.cards import draw_symbol
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.widgets import focus_ring
from roborally.ui.race.context import Footage
from roborally.ui.race.tips import explain
from roborally.words import _

SMALL, LARGE = 16, 26  # a token's step, in the row and unfolded
REST = 24  # the room for the count of the rest
UNFOLDED_WIDTH = 172


class Rack(NamedTuple):
    seat: Seat
    tokens: Sequence[Token]
    row: Rect
    entry: Rect  # of the roster


def width_of(tokens: Sequence[Token], step: int = SMALL) -> int:
    return sum(step + (9 if each.figure else 0) + (0 if each.card is None else step - 3) for each in tokens)


def draw_token(ui: Ui, center: Point, size: float, token: Token) -> None:
    if token.disc:
        ui.disc(center, round(size), token.disc)
    ui.sprite(token.icon, center, size * (0.7 if token.disc else 1), theme.INK if token.disc else theme.GOOD)


def draw_rack(ui: Ui, rack: Rack) -> None:
    ui.keep(f"rack:{rack.seat}", rack.row, rack.tokens, partial(_draw_row, ui, rack))


def explain_racks(ui: Ui, show: Footage, racks: Sequence[Rack]) -> None:
    show.unfolded = next((rack for rack in racks if _is_unfolded(ui, show, rack)), None)
    for rack in racks:
        _explain(ui, show, rack, _unfolded(ui, rack)[1] if rack is show.unfolded else _folded(rack))


def draw_unfolded(ui: Ui, show: Footage) -> None:
    """Over everything else."""
    if not (rack := show.unfolded):
        return
    sheet, places = _unfolded(ui, rack)
    ui.keep("unfolded", sheet, rack.tokens, partial(_draw_sheet, ui, sheet, places, rack.tokens))
    ui.add(Control("unfolded", sheet, press=lambda: None, focusable=False))
    ui.tip = None
    for at, (place, token) in enumerate(zip(places, rack.tokens, strict=True)):
        focus_ring(ui, name := f"token:{rack.seat}:{at}", place)
        if ui.focus == name or ui.hovers(place):
            ui.tip = (sheet, token.meaning)


def _explain(ui: Ui, show: Footage, rack: Rack, places: list[Rect]) -> None:
    """The count of the rest has the name of the first that it hides, so Tab simply goes on."""
    for at, (place, token) in enumerate(zip(places, rack.tokens, strict=False)):
        explain(ui, show, f"token:{rack.seat}:{at}", place, partial(str, token.meaning))
    if len(places) < len(rack.tokens):
        explain(ui, show, f"token:{rack.seat}:{len(places)}", _rest(rack, places), lambda: _("More Options"))


def _is_unfolded(ui: Ui, show: Footage, rack: Rack) -> bool:
    places = _folded(rack)
    if len(places) == len(rack.tokens):
        return False
    if show.asking and (ui.focus or "").startswith(f"token:{rack.seat}:"):
        return True
    if show.unfolded is None:
        return ui.hovers(_rest(rack, places))
    return show.unfolded.seat == rack.seat and ui.hovers(_unfolded(ui, rack)[0])


def _folded(rack: Rack) -> list[Rect]:
    row, places = rack.row, []
    x, end = row.x, row.right - (0 if width_of(rack.tokens) <= row.w else REST)
    for token in rack.tokens:
        if (place := Rect(x, row.y, width_of([token]), row.h)).right > end:
            break
        places.append(place)
        x = place.right
    return places


def _rest(rack: Rack, places: list[Rect]) -> Rect:
    return Rect(places[-1].right if places else rack.row.x, rack.row.y, REST, rack.row.h)


def _unfolded(ui: Ui, rack: Rack) -> tuple[Rect, list[Rect]]:
    width, x, y, places = max(rack.entry.w, UNFOLDED_WIDTH), 7, 7, []
    for token in rack.tokens:
        if x + (needed := width_of([token], LARGE)) > width - 7:
            x, y = 7, y + LARGE
        places.append(Rect(x, y, needed, LARGE))
        x += needed
    sheet = Rect(rack.entry.topleft, (width, max(rack.entry.h, y + LARGE + 7))).clamp(ui.area)
    return sheet, [place.move(sheet.topleft) for place in places]


def _draw_row(ui: Ui, rack: Rack) -> None:
    places = _folded(rack)
    _draw_tokens(ui, places, rack.tokens, SMALL)
    if hidden := len(rack.tokens) - len(places):
        ui.box(rest := around(_rest(rack, places).center, REST, 14), theme.CHOSEN, 4)
        ui.text(f"+{hidden}", rest.center, bold(12), anchor="center")


def _draw_sheet(ui: Ui, sheet: Rect, places: list[Rect], tokens: Sequence[Token]) -> None:
    ui.box(sheet, theme.INK, 9, theme.GOOD)
    _draw_tokens(ui, places, tokens, LARGE)


def _draw_tokens(ui: Ui, places: list[Rect], tokens: Sequence[Token], step: int) -> None:
    size = min(step - 1.5, 21)
    for place, token in zip(places, tokens, strict=False):
        draw_token(ui, (place.x + step / 2, place.centery), size, token)
        if token.figure:
            ui.text(token.figure, (place.x + step, place.centery), bold(12))
        if token.card is not None:
            card = around((place.right - step / 2 + 1, place.centery), round(size * 0.8), round(size))
            draw_symbol(ui, card, token.card)
            ui.box(card, None, 2, theme.MUTED)
