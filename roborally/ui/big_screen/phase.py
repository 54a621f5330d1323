"""While a round plays: the caption, and the cards of the phase."""

from collections.abc import Sequence

from pygame import Rect

from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.big_screen.headlines import Headline
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Note, Tone
from roborally.presenter.panels.phase import PhaseCard, phase_cards
from roborally.presenter.playback.durations import Stage
from roborally.presenter.text.cards import card_name
from roborally.presenter.text.labels import labels
from roborally.table.players import Player
from roborally.ui.big_screen.lettering import draw_name, draw_sentence, draw_status, legible, status_width
from roborally.ui.board.robots import ASLEEP
from roborally.ui.common.cards import draw_symbol
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold

PICTURES_NEED = 90  # of height
DIMMED = 0.6


def draw_headline(ui: Ui, rect: Rect, context: RaceContext, headline: Headline) -> None:
    ui.reuse(
        _draw_headline, rect, headline, tuple(context.race.seats[seat].player for seat in headline.seats)
    )


def _draw_headline(ui: Ui, rect: Rect, headline: Headline, players: Sequence[Player]) -> None:
    color, is_plain = color_of(headline.tone), headline.tone == Tone.MUTED
    if is_plain:
        ui.box(rect, theme.RAISED)
    else:
        ui.box(rect, theme.mix(theme.WINDOW, color, 0.24), edge=color, line=2)
    inner = rect.inflate(-20, -10)
    tint = theme.TEXT if is_plain else color
    if rect.h >= PICTURES_NEED:
        count = len(players) + 1
        first, *others = columns(cut(inner, "top", 50).move_to(x=inner.x - 6, w=58 * count), count)
        icon, robots = (others[0], [first, *others[1:]]) if players else (first, [])
        _draw_icon(ui, around(icon.center, 36, 36), headline.icon, tint)
        for cell, player in zip(robots, players, strict=True):
            ui.sprite(f"robot-{player.model}", cell.center, 46)
    else:
        _draw_icon(ui, around(cut(inner, "left", 28, 8).center, 28, 28), headline.icon, tint)
    names = {player.name: legible(color_of(player.model)) for player in players}
    draw_sentence(ui, headline.text, inner, 22, names)


def _draw_icon(ui: Ui, rect: Rect, icon: str, tint: theme.Color) -> None:
    """The art of a square keeps its own colours."""
    ui.sprite(icon, rect.center, rect.w, tint if icon.startswith(("icon", "card", "option")) else None)
    for quarters in range(4) if icon == "pit" else ():
        ui.sprite("pit-rim", rect.center, rect.w, quarters=quarters)


def draw_cards(ui: Ui, area: Rect, context: RaceContext, as_strip: bool) -> None:
    """In the order of play. Those that have been played are dimmed."""
    cards, playback = phase_cards(context), context.playback
    acting = next((at for at, each in enumerate(cards) if each.is_acting), 0)
    played = acting if playback.stage == Stage.CARDS else len(cards)
    places = columns(area, MAX_ROBOTS, 3) if as_strip else rows(area, MAX_ROBOTS, 3)
    for at, (place, card) in enumerate(zip(places, cards, strict=False)):
        is_gone = not context.state.robots[card.seat].on_board
        ui.reuse(_draw_cell if as_strip else _draw_row, place, card, at < played or is_gone or not card.card)


def _draw_ground(ui: Ui, rect: Rect, card: PhaseCard, is_over: bool) -> None:
    if card.is_acting:
        ui.box(rect, theme.mix(theme.PANEL, theme.GOLD, 0.22), 7, theme.GOLD, 1.5)
    elif not is_over:
        ui.box(rect, theme.PANEL, 7)


def _draw_row(ui: Ui, rect: Rect, card: PhaseCard, is_over: bool) -> None:
    _draw_ground(ui, rect, card, is_over)
    inner = around(rect.center, rect.w - 8, min(rect.h - 6, 26))
    ui.sprite(
        f"robot-{card.player.model}", cut(inner, "left", 24, 4).center, inner.h, ASLEEP if is_over else None
    )
    if card.card is None:
        note = _idle_note(card)
        draw_status(ui, note, cut(inner, "right", status_width(ui, note), 4))
    else:
        face = cut(inner, "right", 80, 4)
        ui.box(face, theme.RAISED if is_over else theme.TEXT, 5)
        face.inflate_ip(-4, -4)
        for each in (card.card, *([card.pair.card] if card.pair else [])):
            draw_symbol(ui, cut(face, "left", face.h, 3), each, DIMMED * is_over)
        if not card.pair:
            ui.text(card_name(card.card), face.midleft, bold(12), theme.MUTED if is_over else theme.INK)
        color = theme.GOLD if card.is_acting else theme.MUTED
        ui.text(str(card.card), cut(inner, "right", 22, 2).midright, bold(12), color, "midright")
    draw_name(ui, card.player.name, inner.midleft, 14, inner.w, theme.MUTED if is_over else theme.TEXT)


def _draw_cell(ui: Ui, rect: Rect, card: PhaseCard, is_over: bool) -> None:
    _draw_ground(ui, rect, card, is_over)
    inner = rect.inflate(-6, -6)
    color = theme.MUTED if is_over else theme.TEXT
    draw_name(ui, card.player.name, cut(inner, "top", 16).center, 12, rect.w - 2, color, "center")
    priority, (robot, symbol) = cut(inner, "bottom", 16), columns(inner, 2)
    ui.sprite(f"robot-{card.player.model}", robot.center, robot.w, ASLEEP if is_over else None)
    if card.card is None:
        ui.sprite(_idle_note(card).icon or "", symbol.center, 16, theme.MUTED)
        return
    draw_symbol(ui, around(symbol.center, symbol.w - 2, symbol.w - 2), card.card, DIMMED * is_over)
    if card.pair:
        draw_symbol(ui, around(cut(priority, "right", 18).center, 15, 15), card.pair.card, DIMMED * is_over)
    ui.text(
        str(card.card), priority.center, bold(12), theme.GOLD if card.is_acting else theme.MUTED, "center"
    )


def _idle_note(card: PhaseCard) -> Note:
    return (
        Note(labels().copies, icon="icon-copy")
        if card.copies
        else Note(labels().powered_down, icon="icon-power")
    )
