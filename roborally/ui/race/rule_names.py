"""The course's own rules, named in as much room as there is."""

from pygame import Rect

from roborally.courses.rules import rule_words
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.learn.catalogue import rule_icon
from roborally.ui.race.show import Footage
from roborally.ui.race.tips import explain

ICON = 17


def draw_rule_names(ui: Ui, name: str, rect: Rect, show: Footage) -> None:
    """Where not all names fit, the first ones get theirs, and the rest their icons."""
    rules = show.race.board.rules

    def draw() -> None:
        words, x = rule_words(), rect.x
        for at, rule in enumerate(rules[: rect.w // ICON]):
            ui.sprite(rule_icon(rule), (x + 7, rect.centery), 13, theme.GOLD)
            x += ICON
            if x + ui.measure(words[rule].name, plain(12)) + ICON * len(rules[at + 1 :]) <= rect.right:
                x = ui.text(words[rule].name, (x, rect.centery), plain(12), theme.GOLD).right + 6

    if rules:
        ui.keep(name, rect, rules, draw)
        explain(ui, show, name, rect, lambda: "\n".join(": ".join(rule_words()[rule]) for rule in rules))
