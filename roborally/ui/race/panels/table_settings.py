"""The settings of the table, as they apply in this race."""

from collections.abc import Iterator
from functools import partial

import pygame
from pygame import Rect

from roborally.courses.rules import rule_words
from roborally.engine.settings import Timer
from roborally.engine.variants import COURSE_RULES
from roborally.engine.variants.hardships import NoPowerDown
from roborally.presenter.text.rules import rule_icon, topic_of_rule
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button, pressable
from roborally.ui.race.board.inspector import open_rule
from roborally.ui.race.context import Footage
from roborally.ui.race.goals import counts_flags_in_order
from roborally.ui.race.panels.rule_names import draw_rule_names
from roborally.words import _, ngettext


def _in_words(show: Footage) -> Iterator[tuple[str, str]]:
    settings, board = show.race.settings, show.race.board
    lives, limit = settings.lives, settings.max_rounds
    yield (
        "icon-life",
        _("Each robot has {count} lives").format(count=lives) if lives else _("Unlimited lives"),
    )
    edges = {"open": _("Robots fall off the open edges"), "walled": _("A wall runs all round the board")}
    yield "icon-warning", edges["open" if show.floor.open_edges else "walled"]
    power = {"announced": _("Announce a power down a round ahead"), "immediate": _("Power down at once")}
    yield "icon-power", _("No power down") if NoPowerDown.name in board.rules else power[settings.power_down]
    flags = {"one": _("One flag a round"), "any": _("Any number of flags a round")}
    if counts_flags_in_order(board):
        yield "icon-flag", flags[settings.flags_per_round]
    finish = {
        "first": _("The first robot home ends the race"),
        "all": _("The race goes on until all are home"),
    }
    if not any(COURSE_RULES[rule].decides_winner for rule in board.rules):
        yield "icon-ready", finish[settings.finish]
    limited = ngettext("At most {count} round", "At most {count} rounds", limit or 0).format(count=limit)
    yield "icon-endless", limited if limit else _("No round limit")
    yield "icon-option", _("Options are on") if settings.options else _("No Options")
    yield "icon-wait", _timer(settings.timer)
    if settings.options and settings.prompt_seconds:
        yield "icon-thinking", _("{seconds} s for an Option prompt").format(seconds=settings.prompt_seconds)
    yield "icon-ask", _("The path is shown") if settings.preview else _("The path is not shown")
    yield "icon-bot", _("Suggestions are allowed") if settings.suggestions else _("No suggestions")


def _timer(timer: Timer | None) -> str:
    if not timer:
        return _("No timer")
    sentence = _("{seconds} s for the last one") if timer.times == "last" else _("{seconds} s for everyone")
    return sentence.format(seconds=timer.seconds)


def settings_button(toggle: Action) -> Button:
    return Button("house-rules", _("The table’s settings"), toggle, pygame.K_h, icon="icon-table")


def draw_house_rules(ui: Ui, panel: Rect, show: Footage, back: Button) -> None:
    buttons = (Button("rules", _("The rules"), partial(open_rule, show, None), icon="icon-learn"), back)
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -2 * GAP)
    settings, rules = list(_in_words(show)), show.race.board.rules
    if panel.h < 200:
        places = rows(cut(inner, "right", 200, GAP), len(buttons), GAP)
        head = cut(inner, "top", 22)
        cut(head, "left", ui.caption(_("The table’s settings"), head.midleft).w, PAD)
        draw_rule_names(ui, "about-house-rules", head, show)
        cells = [cell for column in columns(inner, 3, 4) for cell in rows(column, 4)]
    else:
        places = rows(cut(inner, "bottom", 48 * len(buttons), GAP).inflate(0, -GAP), len(buttons), GAP)
        ui.caption(_("The table’s settings"), cut(inner, "top", 30).midleft)
        count = len(rules) + len(settings)
        cells = rows(cut(inner, "top", min(inner.h, count * 44)), count)
        for rule in rules:
            _draw_rule(ui, cells.pop(0), show, rule)
    for cell, (icon, text) in zip(cells, settings, strict=False):
        ui.sprite(icon, cut(cell, "left", 18, 6).center, 16, theme.MUTED)
        ui.text(text, cell.midleft, plain(14 if cell.w > 260 else 13), width=cell.w)
    for place, button in zip(places, buttons, strict=True):
        draw_button(ui, place, button)


def _draw_rule(ui: Ui, cell: Rect, show: Footage, rule: str) -> None:
    name, description = rule_words()[rule]
    button = Button(f"rule:{rule}", name, partial(open_rule, show, topic_of_rule(rule), rule))
    pressable(ui, cell.copy(), button)
    ui.explain(cell, description, button.name)
    ui.sprite(rule_icon(rule), cut(cell, "left", 18, 6).center, 16, theme.GOLD)
    ui.text(_("Course rule: {rule}").format(rule=name), cell.midleft, plain(14), theme.GOLD, width=cell.w)
