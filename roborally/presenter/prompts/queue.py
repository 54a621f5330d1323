"""Decides which prompt is on the screen, and whose turn it is to look."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from roborally.engine.questions import (
    AskAnnounce,
    AskOption,
    AskProgram,
    AskReentry,
    AskStayDown,
    Choice,
    Question,
)
from roborally.engine.state import Seat
from roborally.engine.view import asks_for_spare
from roborally.table.views import Prompt
from roborally.ui.kit.messages import MessageBox
from roborally.ui.kit.widgets import Button
from roborally.ui.race.context import Show
from roborally.ui.race.panels.timer import own_clock
from roborally.ui.race.prompts.base import Task
from roborally.ui.race.prompts.option_choice import Deciding
from roborally.ui.race.prompts.power_down import Announcing, PowerSwitch, StayingDown
from roborally.ui.race.prompts.program import Programming
from roborally.ui.race.prompts.reentry import Reentering
from roborally.ui.race.prompts.standing_orders import StandingOrders
from roborally.words import _

# An answer that the table has not taken by then is asked for again, with the cards where they were.
PATIENCE_MS = 2000
# The window may miss the very last second of a clock.
NEARLY_OUT = 2


class Asking(NamedTuple):
    """The same question can come again in another phase, while a prompt's step can move on under it."""

    question: Question
    round: int
    phase: int

    @classmethod
    def of(cls, prompt: Prompt) -> "Asking":
        return cls(prompt.question, prompt.view.state.round, prompt.view.state.phase)


class Desk:
    def __init__(self, show: Show) -> None:
        self.task: Task | None = None
        self.answered: Task | None = None  # the latest of this round
        self.timed_out: list[Task] = []  # until the next answer
        self._show = show
        self._round = 0
        self._clock = 0
        self._tasks: dict[Asking, Task] = {}
        self._switches: dict[Seat, PowerSwitch] = {}
        self._orders: dict[Seat, StandingOrders] = defaultdict(StandingOrders)
        self._sent_at: dict[Asking, tuple[int, int]] = {}  # the step, and the time
        self._drafted: object = None
        self._running_out: dict[Asking, Task] = {}
        self._looking: object = None

    @property
    def awaits_hand_over(self) -> bool:
        return bool(self.task and self.task.secret and self._show.shared and self._looking != self._turn())

    @property
    def partner(self) -> Programming | None:
        """The racer's confirmed program, while its blocker is programmed."""
        task, racer = self.task, self.answered
        if isinstance(task, Programming) and isinstance(racer, Programming):
            return racer if self._show.race.seats[task.robot.seat].blocks_for == racer.robot.seat else None
        return None

    def _turn(self) -> tuple[Seat, int, int]:
        """One look lasts for both of a person's robots, and for a new hand."""
        assert self.task
        return (
            self._show.person_of(self.task.robot.seat),
            self.task.view.state.round,
            self.task.view.state.phase,
        )

    def switch_of(self, seat: Seat) -> PowerSwitch:
        return self._switches.setdefault(seat, PowerSwitch())

    def update(self, elapsed_ms: int, attended: bool) -> bool:
        """A task's own time runs only while it is `attended`, that is, in view."""
        self._clock += elapsed_ms
        if self._round != self._show.state.round:
            self._round, self.answered = self._show.state.round, None
            self._tasks, self._switches, self._sent_at = {}, {}, {}
        changed = self._watch_clock()
        before, self.task = self.task, self._due()
        while self.task:
            task = self.task
            changed |= task.update(elapsed_ms if attended and task is before else 0)
            self.task = self._due()
            if self.task is task:
                break
        if before and self.task is not before:
            before.orders.close()
        self._send_draft()
        return changed or self.task is not before

    def hand_over(self) -> MessageBox:
        assert self.task
        person = self._show.person_of(self.task.robot.seat)
        # Not Enter, which the player before has just pressed, and may press twice.
        show = Button("hand-over", _("Show my cards"), self._look, pygame.K_SPACE, "main")
        title = _("Pass the screen to {name}").format(name=self._show.name(person))
        return MessageBox(
            title, _("Everyone else, look away."), (show,), f"robot-{self._show.model(person)}", None
        )

    def _look(self) -> None:
        self._looking = self._turn()

    def _due(self) -> Task | None:
        """A prompt waits until the playback has reached it."""
        show = self._show
        if show.playback.caught_up:
            for prompt in sorted(show.race.prompts, key=lambda each: show.person_of(each.question.seat)):
                step, sent_at = self._sent_at.get(Asking.of(prompt), (None, 0))
                if step != prompt.step or self._clock - sent_at > PATIENCE_MS:
                    return self._task_for(prompt)
        return None

    def _task_for(self, prompt: Prompt) -> Task:
        if (asking := Asking.of(prompt)) not in self._tasks:
            self._tasks[asking] = self._new_task(prompt)
        return self._tasks[asking]

    def _new_task(self, prompt: Prompt) -> Task:
        show, view, question = self._show, prompt.view, prompt.question
        answer, orders = partial(self._answer, Asking.of(prompt)), self._orders[question.seat]
        orders.catch_up(view.robot)
        match question:
            case AskProgram():
                return Programming(show, prompt, answer, orders, question, self.switch_of(question.seat))
            case AskAnnounce():
                return Announcing(show, view, answer, orders, self.switch_of(question.seat))
            case AskStayDown():
                return StayingDown(show, view, answer, orders)
            case AskReentry():
                return Reentering(show, view, answer, orders, question)
            case AskOption():
                return Deciding(show, view, answer, orders, question)

    def _with_orders(self, prompt: Prompt, choice: Choice) -> Choice:
        changes = dict(self._orders[prompt.question.seat].changes) | dict(choice.orders)
        return replace(choice, orders=tuple(changes.items()))

    def _answer(self, asking: Asking, choice: Choice) -> None:
        for prompt in self._show.race.prompts:
            if Asking.of(prompt) == asking:
                self._sent_at[asking] = (prompt.step, self._clock)
                self._running_out.pop(asking, None)
                self.answered = self._tasks.get(asking)
                if not asks_for_spare(asking.question, choice) and not self._has_more(asking.question.seat):
                    self._looking = None
                self._show.table.answer(prompt, self._with_orders(prompt, choice))
                if not isinstance(asking.question, AskAnnounce):
                    self.timed_out = []
                    self._show.app_state.sounds.play("confirm")

    def _has_more(self, seat: Seat) -> bool:
        """Whether the same person's other robot is still to be answered for."""
        show = self._show
        waiting = (each.question.seat for each in show.race.prompts if Asking.of(each) not in self._sent_at)
        return any(show.person_of(each) == show.person_of(seat) for each in waiting)

    # Time

    def _send_draft(self) -> None:
        if not self.task or self.awaits_hand_over:
            return
        for prompt in self._show.race.prompts:
            if self._tasks.get(asking := Asking.of(prompt)) is self.task:
                draft = self._with_orders(prompt, self.task.draft)
                if self._drafted != (prompt.step, asking, draft):
                    self._drafted = (prompt.step, asking, draft)
                    self._show.table.draft(prompt, draft)

    def _watch_clock(self) -> bool:
        """A question that goes unanswered in the last seconds has been answered by the clock."""
        show, clock = self._show, own_clock(self._show)
        if not (clock or self._running_out):
            return False
        asked = {Asking.of(prompt): prompt for prompt in show.race.prompts}
        gone = [self._running_out.pop(each) for each in list(self._running_out) if each not in asked]
        if gone := [task for task in gone if not show.race.seats[task.robot.seat].stand_in]:
            self.timed_out, self.answered = gone, gone[-1]
        if clock:
            self._running_out = {
                asking: self._task_for(prompt)
                for asking, prompt in asked.items()
                if clock.seconds <= NEARLY_OUT and asking.question.seat in clock.seats
                if asking not in self._sent_at
            }
        return bool(gone)
