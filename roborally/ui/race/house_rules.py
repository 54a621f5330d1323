"""The settings of the table, as they apply in this race."""

from collections.abc import Iterator
from functools import partial

import pygame
from pygame import Rect

from roborally.engine.settings import Settings
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button
from roborally.ui.race.asking import open_rule
from roborally.ui.race.show import Footage
from roborally.words import _, ngettext


def _in_words(settings: Settings) -> Iterator[tuple[str, str]]:
    lives, limit = settings.lives, settings.max_rounds
    yield (
        "icon-life",
        _("Each robot has {count} lives").format(count=lives) if lives else _("Unlimited lives"),
    )
    edges = {"open": _("Robots fall off the open edges"), "walled": _("A wall runs all round the board")}
    yield "icon-warning", edges[settings.edges]
    power = {"announced": _("Announce a power down a round ahead"), "immediate": _("Power down at once")}
    yield "icon-power", power[settings.power_down]
    flags = {"one": _("One flag a round"), "any": _("Any number of flags a round")}
    yield "icon-flag", flags[settings.flags_per_round]
    finish = {
        "first": _("The first robot home ends the race"),
        "all": _("The race goes on until all are home"),
    }
    yield "icon-ready", finish[settings.finish]
    limited = ngettext("At most {count} round", "At most {count} rounds", limit or 0).format(count=limit)
    yield "icon-endless", limited if limit else _("No round limit")
    yield "icon-ask", _("The path is shown") if settings.preview else _("The path is not shown")
    yield "icon-bot", _("Suggestions are allowed") if settings.suggestions else _("No suggestions")


def settings_button(toggle: Action) -> Button:
    return Button("house-rules", _("The table’s settings"), toggle, pygame.K_h, icon="icon-table")


def draw_house_rules(ui: Ui, panel: Rect, show: Footage, back: Button) -> None:
    buttons = (Button("rules", _("The rules"), partial(open_rule, show, None), icon="icon-learn"), back)
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -2 * GAP)
    if panel.h < 200:
        places = rows(cut(inner, "right", 220, PAD), len(buttons), GAP)
        ui.caption(_("The table’s settings"), cut(inner, "top", 22).midleft)
        cells = [cell for column in columns(inner, 2, GAP) for cell in rows(column, 4)]
    else:
        places = rows(cut(inner, "bottom", 52 * len(buttons), GAP).inflate(0, -GAP), len(buttons), GAP)
        ui.caption(_("The table’s settings"), cut(inner, "top", 30).midleft)
        cells = rows(cut(inner, "top", min(inner.h, 8 * 44)), 8)
    for cell, (icon, text) in zip(cells, _in_words(show.race.settings), strict=True):
        ui.sprite(icon, cut(cell, "left", 18, GAP).center, 16, theme.MUTED)
        ui.text(text, cell.midleft, plain(14), width=cell.w)
    for place, button in zip(places, buttons, strict=True):
        draw_button(ui, place, button)
