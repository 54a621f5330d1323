"""The editor's page of course rules."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from roborally.courses.rules import Words, rule_words
from roborally.engine.settings import Timer
from roborally.engine.variants import COURSE_RULES
from roborally.presenter.text.settings import TIMER_SECONDS
from roborally.ui.editor.document import Document, obstacle
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, choice, draw_page, pressable
from roborally.words import _

ACROSS = 4


class CourseRulesPage:
    """The page on which a course's special rules and its timer are switched on and off."""

    def __init__(self, document: Document, back: Action) -> None:
        self._document = document
        self._back = back

    def update(self, elapsed_ms: int) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        area, rules = draw_page(ui, _("Course rules"), self._back), rule_words()
        self._draw_timer(ui, Rect(area.right - 560, area.y - 52, 560, 34))
        foot, board = cut(area, "bottom", 22, 6), self._document.course.board
        if reason := obstacle(board):
            ui.sprite("icon-warning", cut(foot, "left", 18, 8).center, 17, theme.DAMAGE)
            ui.text(reason, foot.midleft, bold(14), theme.DAMAGE, width=foot.w)
        else:
            hint = _("The rules with a round mark say who wins, so a course has one of them at most.")
            ui.text(hint, foot.midleft, plain(13), theme.MUTED, width=foot.w)
        cells = [cell for row in rows(area, -(-len(rules) // ACROSS), 8) for cell in columns(row, ACROSS, 8)]
        for cell, (rule, words) in zip(cells, rules.items(), strict=False):
            self._draw_rule(ui, cell, rule, words)

    def _draw_rule(self, ui: Ui, cell: Rect, rule: str, words: Words) -> None:
        on = rule in self._document.course.board.rules
        hovered = pressable(ui, cell, Button(f"rule:{rule}", words.name, partial(self._flip, rule)))
        fill = theme.mix(theme.RAISED if hovered else theme.PANEL, theme.GOLD, 0.12 * on)
        ui.box(cell, fill, edge=theme.GOLD if on else None, line=2)
        inner = cell.inflate(-20, -10)
        head = cut(inner, "top", 26)
        mark = around(cut(head, "left", 18, 8).center, 18, 18)
        ui.box(mark, theme.GOLD if on else theme.INK, 9 if _is_goal(rule) else 4, None if on else theme.FAINT)
        if on:
            ui.sprite("icon-ready", mark.center, 12, theme.INK)
        ui.text(words.name, head.midleft, bold(15), theme.GOLD if on else theme.TEXT, width=head.w)
        ui.paragraph(words.description, inner, plain(13 if ui.area.w >= 1280 else 12))

    def _draw_timer(self, ui: Ui, row: Rect) -> None:
        timer = self._document.course.timer
        seconds, lengths = (timer or Timer("last")).seconds, cut(row, "right", 200, 8)
        kinds = [
            (None, _("Off")),
            (Timer("last", seconds), _("The last")),
            (Timer("everyone", seconds), _("Everyone")),
        ]
        choice(ui, "timer", cut(row, "right", 260, 10), kinds, timer, self._set_timer)
        ui.text(_("Timer"), row.midright, bold(14), anchor="midright")
        options = [
            (Timer(timer.times if timer else "last", each), _("{seconds} s").format(seconds=each))
            for each in sorted({*TIMER_SECONDS, seconds})
        ]
        choice(ui, "seconds", lengths, options, timer, self._set_timer if timer else None)

    def _set_timer(self, timer: Timer | None) -> None:
        self._document.describe(timer=timer)

    def _flip(self, rule: str) -> None:
        board = self._document.course.board
        chosen = {*board.rules} ^ {rule}
        if _is_goal(rule):
            chosen = {each for each in chosen if each == rule or not _is_goal(each)}
        self._document.draw(replace(board, rules=tuple(each for each in rule_words() if each in chosen)))


def _is_goal(rule: str) -> bool:
    return COURSE_RULES[rule].decides_winner
