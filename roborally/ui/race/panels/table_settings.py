"""The settings of the table, as they apply in this race."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from roborally.courses.rules import rule_words
from roborally.presenter.context import RaceContext
from roborally.presenter.text.labels import labels
from roborally.presenter.text.race_settings import course_rule_line, settings_in_words
from roborally.presenter.text.rules import Topic, rule_icon, topic_of_rule
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button, pressable
from roborally.ui.race.panels.rule_names import draw_rule_names

OpenRule = Callable[[Topic | None, str], object]


def draw_table_settings(ui: Ui, panel: Rect, context: RaceContext, back: Button, open_rule: OpenRule) -> None:
    buttons = (Button("rules", labels().the_rules, partial(open_rule, None, ""), icon="icon-learn"), back)
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -2 * GAP)
    settings, rules = list(settings_in_words(context)), context.race.board.rules
    if panel.h < 200:
        places = rows(cut(inner, "right", 200, GAP), len(buttons), GAP)
        head = cut(inner, "top", 22)
        cut(head, "left", ui.caption(labels().table_settings, head.midleft).w, PAD)
        draw_rule_names(ui, "about-house-rules", head, context)
        cells = [cell for column in columns(inner, 3, 4) for cell in rows(column, 4)]
    else:
        places = rows(cut(inner, "bottom", 48 * len(buttons), GAP).inflate(0, -GAP), len(buttons), GAP)
        ui.caption(labels().table_settings, cut(inner, "top", 30).midleft)
        count = len(rules) + len(settings)
        cells = rows(cut(inner, "top", min(inner.h, count * 44)), count)
        for rule in rules:
            _draw_rule(ui, cells.pop(0), rule, open_rule)
    for cell, (icon, text) in zip(cells, settings, strict=False):
        ui.sprite(icon, cut(cell, "left", 18, 6).center, 16, theme.MUTED)
        ui.text(text, cell.midleft, plain(14 if cell.w > 260 else 13), width=cell.w)
    for place, button in zip(places, buttons, strict=True):
        draw_button(ui, place, button)


def _draw_rule(ui: Ui, cell: Rect, rule: str, open_rule: OpenRule) -> None:
    name, description = rule_words()[rule]
    button = Button(f"rule:{rule}", name, partial(open_rule, topic_of_rule(rule), rule))
    pressable(ui, cell.copy(), button)
    ui.explain(cell, description, button.name)
    ui.sprite(rule_icon(rule), cut(cell, "left", 18, 6).center, 16, theme.GOLD)
    ui.text(course_rule_line(rule), cell.midleft, plain(14), theme.GOLD, width=cell.w)
