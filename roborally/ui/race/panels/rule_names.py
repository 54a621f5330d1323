"""The course's own rules, named in as much room as there is."""

from pygame import Rect

from roborally.courses.rules import rule_words
from roborally.presenter.context import RaceContext
from roborally.presenter.text.rules import rule_icon
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.race.tips import explain

ICON = 17
COUNT = 22  # the room for the count of the rest


def draw_rule_names(ui: Ui, name: str, rect: Rect, context: RaceContext) -> None:
    if rules := context.race.board.rules:
        ui.reuse(_draw_names, rect, rules)
        explain(ui, context, name, rect, lambda: "\n".join(": ".join(rule_words()[rule]) for rule in rules))


def _draw_names(ui: Ui, rect: Rect, rules: tuple[str, ...]) -> None:
    """Where not all names fit, the rest are counted. The first rule always has its icon."""
    words, x = rule_words(), rect.x
    for at, rule in enumerate(rules):
        room = rect.right - x - ICON - (COUNT if rules[at + 1 :] else 0)
        if at and ui.measure(words[rule].name, plain(12)) > room:
            ui.text(f"+{len(rules) - at}", (x, rect.centery), plain(12), theme.GOLD)
            break
        ui.sprite(rule_icon(rule), (x + 7, rect.centery), 13, theme.GOLD)
        x += ICON
        if room > COUNT:
            x = ui.text(words[rule].name, (x, rect.centery), plain(12), theme.GOLD, width=room).right + 6
