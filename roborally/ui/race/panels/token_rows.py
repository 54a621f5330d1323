"""A robot's tokens in a row. Those that find no room are counted, and unfold when that count is asked."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from roborally.engine.state import Seat
from roborally.presenter.context import RaceContext
from roborally.presenter.text.labels import labels
from roborally.presenter.text.tokens import Token
from roborally.ui.common.cards import draw_symbol
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, flow
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.widgets import focus_ring
from roborally.ui.race.signs import draw_token
from roborally.ui.race.tips import explain

SMALL, LARGE = 16, 26  # a token's step, in the row and unfolded
REST = 24  # the room for the count of the rest
UNFOLDED_WIDTH, MARGIN = 172, 7


class TokenRow(NamedTuple):
    """One robot's tokens, and where they go."""

    seat: Seat
    tokens: Sequence[Token]
    rect: Rect
    entry: Rect  # of the roster


def width_of(tokens: Sequence[Token], step: int = SMALL) -> int:
    return sum(step + (9 if each.figure else 0) + (0 if each.card is None else step - 3) for each in tokens)


def draw_row(ui: Ui, row: TokenRow) -> None:
    places = _folded(row)
    _draw_tokens(ui, places, row.tokens, SMALL)
    if hidden := len(row.tokens) - len(places):
        ui.box(rest := around(_rest(row, places).center, REST, 14), theme.CHOSEN, 4)
        ui.text(f"+{hidden}", rest.center, bold(12), anchor="center")


def explain_rows(
    ui: Ui, context: RaceContext, rows: Sequence[TokenRow], was_unfolded: TokenRow | None
) -> TokenRow | None:
    """Returns the row that is unfolded now."""
    unfolded = next((row for row in rows if _is_unfolded(ui, row, was_unfolded)), None)
    for row in rows:
        _explain(ui, context, row, _unfolded(ui, row)[1] if row is unfolded else _folded(row))
    return unfolded


def draw_unfolded(ui: Ui, row: TokenRow) -> None:
    panel, places = _unfolded(ui, row)
    ui.box(panel, theme.INK, 9, theme.GOOD)
    _draw_tokens(ui, places, row.tokens, LARGE)
    ui.add(Control("unfolded", panel, press=lambda: None, focusable=False))
    ui.tip = None
    for at, (place, token) in enumerate(zip(places, row.tokens, strict=True)):
        focus_ring(ui, name := f"token:{row.seat}:{at}", place)
        if ui.focus == name or ui.hovers(place):
            ui.tip = (panel, token.meaning)


def _explain(ui: Ui, context: RaceContext, row: TokenRow, places: list[Rect]) -> None:
    """The count of the rest has the name of the first that it hides, so Tab simply goes on."""
    for at, (place, token) in enumerate(zip(places, row.tokens, strict=False)):
        explain(ui, context, f"token:{row.seat}:{at}", place, partial(str, token.meaning))
    if len(places) < len(row.tokens):
        explain(
            ui, context, f"token:{row.seat}:{len(places)}", _rest(row, places), lambda: labels().more_options
        )


def _is_unfolded(ui: Ui, row: TokenRow, before: TokenRow | None) -> bool:
    places = _folded(row)
    if len(places) == len(row.tokens):
        return False
    if ui.inspecting and (ui.focus or "").startswith(f"token:{row.seat}:"):
        return True
    if before is None:
        return ui.hovers(_rest(row, places))
    return before.seat == row.seat and ui.hovers(_unfolded(ui, row)[0])


def _folded(row: TokenRow) -> list[Rect]:
    rect, places = row.rect, []
    x, end = rect.x, rect.right - (0 if width_of(row.tokens) <= rect.w else REST)
    for token in row.tokens:
        if (place := Rect(x, rect.y, width_of([token]), rect.h)).right > end:
            break
        places.append(place)
        x = place.right
    return places


def _rest(row: TokenRow, places: list[Rect]) -> Rect:
    return Rect(places[-1].right if places else row.rect.x, row.rect.y, REST, row.rect.h)


def _unfolded(ui: Ui, row: TokenRow) -> tuple[Rect, list[Rect]]:
    width = max(row.entry.w, UNFOLDED_WIDTH)
    places = flow((width_of([token], LARGE) for token in row.tokens), width - 2 * MARGIN, LARGE)
    panel = Rect(row.entry.topleft, (width, max(row.entry.h, places[-1].bottom + 2 * MARGIN))).clamp(ui.area)
    return panel, [place.move(panel.x + MARGIN, panel.y + MARGIN) for place in places]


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
