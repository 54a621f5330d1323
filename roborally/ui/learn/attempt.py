"""A lesson on the race screen, with its goal above the board and a verdict in place of the cards."""

from typing import NamedTuple

import pygame

from roborally.engine.cards import KIND_OF
from roborally.table.players import MODELS, Player
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.messages import Message
from roborally.ui.kit.widgets import Button
from roborally.ui.learn.coaching import script, what_went_wrong
from roborally.ui.learn.lessons import LESSONS, Lesson
from roborally.ui.learn.practice import Practice
from roborally.ui.learn.rules import RulesPage
from roborally.ui.race.cards import card_name
from roborally.ui.race.screen import Guide, RaceScreen
from roborally.ui.shell import Shell
from roborally.words import _

MISSES_BEFORE_THE_ANSWER = 2


class Ways(NamedTuple):
    on: Action
    out: Action


class Attempt:
    def __init__(self, shell: Shell, lesson: Lesson, ways: Ways) -> None:
        self.lesson = lesson
        self._shell = shell
        self._ways = ways
        self._misses = 0
        self._begin()

    def _begin(self) -> None:
        remembered = self._shell.remembered
        learner = Player(remembered.name, remembered.model or MODELS[0])
        table = self._table = Practice(self.lesson, script(self.lesson).title, learner)
        self.race = RaceScreen(self._shell, table, table.view, table.race, self._ways.on)
        self._judged = False

    def update(self, elapsed_ms: int) -> bool:
        table, done = self._table, self._shell.remembered.lessons_done
        changed = table.race is not self.race.show.race
        changed |= self.race.update(table.view, elapsed_ms)
        if self._judged or not (table.over and self.race.show.playback.shown == len(table.race.moments)):
            return changed
        self._judged = True
        if not table.solved:
            self._misses += 1
        elif self.lesson.topic not in done:
            self._shell.remember(lessons_done=(*done, self.lesson.topic))
        return True

    def draw(self, ui: Ui) -> None:
        out = Button("menu", _("All lessons"), self._ways.out, pygame.K_ESCAPE, icon="icon-menu")
        self.race.draw(ui, Guide(self._goal(), self._verdict() if self._judged else None, out))

    def _goal(self) -> Message:
        words = script(self.lesson)
        title = _("Lesson {number} of {count}: {title}").format(
            number=LESSONS.index(self.lesson) + 1, count=len(LESSONS), title=words.title
        )
        text = f"{words.goal}\n{self._hint()}" if self._misses and not self._judged else words.goal
        rule = Button("rule", _("Read the rule"), self._read_the_rule)
        return Message(title, text, (rule, Button("skip-lesson", _("Skip"), self._ways.on)), "icon-learn")

    def _hint(self) -> str:
        hint = _("Hint: {hint}").format(hint=script(self.lesson).hint)
        if self._misses < MISSES_BEFORE_THE_ANSWER:
            return hint
        cards = ", ".join(card_name(KIND_OF[card]) for card in self.lesson.solution)
        return "\n".join((hint, _("One program that works: {cards}.").format(cards=cards)))

    def _verdict(self) -> Message:
        out = Button("lessons", _("All lessons"), self._ways.out, pygame.K_ESCAPE)
        if self._table.solved:
            label = _("Finish") if self.lesson is LESSONS[-1] else _("Next lesson")
            on = Button("next-lesson", label, self._ways.on, pygame.K_RETURN, "main")
            again = Button("retry", _("Play it again"), self._begin)
            return Message(
                _("Solved!"), script(self.lesson).moral, (on, again, out), "icon-ready", theme.GOOD
            )
        again = Button("retry", _("Try again"), self._begin, pygame.K_RETURN, "main")
        title = what_went_wrong(self.lesson, self._table.race.moments)
        return Message(title, self._hint(), (again, out), "icon-replay")

    def _read_the_rule(self) -> None:
        self._shell.show(RulesPage(self._shell, self.lesson.topic))
