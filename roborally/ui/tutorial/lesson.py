"""A lesson on the race screen, with its goal above the board and a verdict in place of the cards."""

from typing import NamedTuple

import pygame
from pygame import Rect

from roborally.engine.cards import KIND_OF
from roborally.presenter.tutorial.coaching import script, what_went_wrong
from roborally.presenter.tutorial.lessons import LESSONS, Lesson
from roborally.presenter.tutorial.practice import Practice
from roborally.table.players import MODELS, Player
from roborally.ui.common.cards import card_name
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.messages import MessageBox
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, link
from roborally.ui.race.screen import Guide, RaceScreen
from roborally.ui.rules.screen import RulesPage
from roborally.ui.state.app_state import AppState
from roborally.words import _

MISSES_BEFORE_THE_ANSWER = 2


class Ways(NamedTuple):
    on: Action
    out: Action


class Attempt:
    def __init__(self, app_state: AppState, lesson: Lesson, ways: Ways) -> None:
        self.lesson = lesson
        self._app_state = app_state
        self._ways = ways
        self._misses = 0
        self._links = Rect()
        self.begin()

    def begin(self) -> None:
        remembered = self._app_state.preferences
        learner = Player(remembered.name, remembered.model or MODELS[0])
        table = self.table = Practice(self.lesson, script(self.lesson).title, learner)
        self.race = RaceScreen(self._app_state, table, table.view, table.race, self._ways.on)
        self._judged, self._just_begun = False, True
        self._earlier_misses = self._misses

    def update(self, elapsed_ms: int) -> bool:
        table, done = self.table, self._app_state.preferences.lessons_done
        changed = table.race is not self.race.show.race
        changed |= self.race.update(table.view, elapsed_ms)
        if self._judged or not (table.over and self.race.show.playback.shown == len(table.race.moments)):
            return changed
        self._judged = True
        if not table.solved:
            self._misses += 1
        elif self.lesson.topic not in done:
            self._app_state.remember(lessons_done=(*done, self.lesson.topic))
        return True

    def draw(self, ui: Ui) -> None:
        out = Button("menu", _("All lessons"), self._ways.out, pygame.K_ESCAPE, icon="icon-menu")
        if self._just_begun:
            self._just_begun, ui.focus = False, None  # or a second Enter on Skip would skip this one too
        self.race.draw(ui, Guide(self._draw_goal, self._verdict() if self._judged else None, out))
        # After the race's own controls, so that Tab comes to the cards first.
        skip = link(ui, self._links.midright, Button("skip-lesson", _("Skip"), self._ways.on), "midright")
        rule = Button("rule", _("Read the rule"), self._read_the_rule)
        link(ui, (skip.x - 20, skip.centery), rule, "midright")

    def _draw_goal(self, ui: Ui, area: Rect) -> None:
        words, width = script(self.lesson), area.w - 2 * PAD
        goal_height = ui.paragraph_height(words.goal, plain(16), width)
        hint = self._hint(self._earlier_misses) if self._earlier_misses else ""
        hint_height = ui.paragraph_height(hint, plain(14), width) + GAP if hint else 0
        panel = cut(area, "top", 80 + goal_height + hint_height, GAP)
        ui.box(panel, theme.PANEL, edge=theme.mix(theme.PANEL, theme.GOLD, 0.6), line=1.5)
        inner = panel.inflate(-2 * PAD, -2 * GAP)
        top = cut(inner, "top", 28)
        self._links = cut(top, "right", top.w * 6 // 10)
        number = _("Lesson {number} of {count}").format(
            number=LESSONS.index(self.lesson) + 1, count=len(LESSONS)
        )
        ui.caption(number, top.midleft, theme.GOLD, top.w)
        ui.text(words.title, cut(inner, "top", 30, 2).midleft, bold(22), width=inner.w)
        ui.paragraph(words.goal, cut(inner, "top", goal_height, GAP), plain(16), theme.TEXT)
        ui.paragraph(hint, inner, plain(14), theme.GOLD)

    def _hint(self, misses: int) -> str:
        hint = _("Hint: {hint}").format(hint=script(self.lesson).hint)
        if misses < MISSES_BEFORE_THE_ANSWER:
            return hint
        cards = ", ".join(card_name(KIND_OF[card]) for card in self.lesson.solution)
        return "\n".join((hint, _("One program that works: {cards}.").format(cards=cards)))

    def _verdict(self) -> MessageBox:
        out = Button("lessons", _("All lessons"), self._ways.out, pygame.K_ESCAPE)
        if self.table.solved:
            label = _("Finish") if self.lesson is LESSONS[-1] else _("Next lesson")
            on = Button("next-lesson", label, self._ways.on, pygame.K_RETURN, "main")
            again = Button("retry", _("Play it again"), self.begin)
            return MessageBox(
                _("Solved!"), script(self.lesson).moral, (on, again, out), "icon-ready", theme.GOOD
            )
        again = Button("retry", _("Try again"), self.begin, pygame.K_RETURN, "main")
        title = what_went_wrong(self.lesson, self.table.race.moments)
        return MessageBox(title, self._hint(self._misses), (again, out), "icon-replay")

    def _read_the_rule(self) -> None:
        self._app_state.show(RulesPage(self._app_state, self.lesson.topic))
