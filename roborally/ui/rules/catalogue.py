"""The topics of the rules that are a list to browse: Options, course rules, team games and timers."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import Rect

from roborally.courses.rules import TEAM_SEATS, rule_words
from roborally.engine.variants import COURSE_RULES
from roborally.presenter.text.options import every_option, option_icon
from roborally.presenter.text.rules import Topic
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.words import _

ACROSS = 4
RULE_ICONS = {
    "double_lasers": "option-double_barreled_laser",
    "damaged_start": "icon-damage",
    "no_power_down": "icon-power",
    "moving_flags": "icon-flag",
    "rotating_boards": "icon-turn",
    "slow_reentry": "icon-wait",
    "superbot": "icon-crown",
    "racer_and_blocker": "icon-blocker",
    "team_relay": "icon-person",
    "team_race": "icon-person",
    "team_battle": "icon-damage",
    "flag_control": "icon-flag",
    "capture_the_flag": "icon-home",
}


class Entry(NamedTuple):
    icon: str
    name: str
    description: str


def rule_icon(rule: str) -> str:
    return RULE_ICONS.get(rule, "icon-option")


def topic_of_rule(rule: str) -> Topic:
    return "teams" if COURSE_RULES[rule].team_count(TEAM_SEATS[0]) else "course_rules"


def catalogue(topic: Topic) -> dict[str, Entry]:
    """Empty for a topic that has an example instead."""
    if topic == "options":
        return {name: Entry(option_icon(name), *words) for name, words in every_option().items()}
    if topic == "timers":
        return _timers()
    details = _details()
    return {
        rule: Entry(rule_icon(rule), name, f"{description}\n{details.get(rule, '')}".strip())
        for rule, (name, description) in rule_words().items()
        if topic_of_rule(rule) == topic
    }


def _details() -> dict[str, str]:
    return {
        "moving_flags": _("Walls stop a flag. Robots and pushers do not move it."),
        "rotating_boards": _(
            "Robots, flags and archives stay where they are. A robot left over a pit is destroyed."
        ),
        "superbot": _("The robot on dock 1 starts with the title. Everyone keeps the flags that they took."),
        "racer_and_blocker": _("Each robot has its own hand, lives and Options."),
        "team_relay": _("The limit of one flag a round is for the team as a whole."),
        "flag_control": _("A claim lasts until the other team touches that flag."),
        "capture_the_flag": _(
            "Robots start in the marked zone of their home, and an enemy that is tagged returns there when "
            "the round ends. Touch the enemy flag to pick it up. You drop it if you are destroyed, or pushed "
            "on the enemy board. At home, touch your own dropped flag to send it back."
        ),
    }


def _timers() -> dict[str, Entry]:
    return {
        "last": Entry(
            "icon-person",
            _("The last one"),
            _(
                "The clock starts when one person is still programming and another is waiting. "
                "Anyone who waits can give 30 seconds more."
            ),
        ),
        "everyone": Entry("icon-wait", _("Everyone"), _("Each person is timed from the deal.")),
        "prompt": Entry(
            "icon-option",
            _("Option prompts"),
            _("A question about an Option in mid-round has a short clock, if another person is waiting."),
        ),
    }


def draw_catalogue(
    ui: Ui, rect: Rect, entries: dict[str, Entry], chosen: str, choose: Callable[[str], object]
) -> None:
    down = ceil(len(entries) / ACROSS)
    grid = cut(rect, "top", min(rect.h - 72, down * 40), GAP)
    cells = (cell for row in rows(grid, down, 2) for cell in columns(row, ACROSS, 4))
    for cell, (key, entry) in zip(cells, entries.items(), strict=False):
        hovered = ui.add(Control(f"entry:{key}", cell.copy(), partial(choose, key), focusable=False))
        fill = theme.CHOSEN if key == chosen else theme.RAISED if hovered else theme.ROW
        ui.box(cell, fill, 6, theme.WHITE if key == chosen else None)
        ui.sprite(entry.icon, cut(cell, "left", 32).center, 20, theme.GOOD)
        ui.text(entry.name, cell.midleft, plain(14), width=cell.w - 2)
    icon, name, description = entries[chosen]
    ui.sprite(icon, (cut(rect, "left", 56, PAD).centerx, rect.y + 32), 48, theme.GOOD)
    ui.text(name, cut(rect, "top", 24).midleft, bold(17), width=rect.w)
    ui.paragraph(description, rect, plain(14), theme.TEXT)
