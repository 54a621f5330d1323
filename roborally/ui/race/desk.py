"""Decides which prompt is on the screen, and whose turn it is to look."""

from functools import partial

import pygame

from roborally.engine.questions import AskAnnounce, AskProgram, AskReentry, AskStayDown, Choice, Question
from roborally.engine.state import Seat
from roborally.table.views import Prompt
from roborally.ui.kit.messages import Message
from roborally.ui.kit.widgets import Button
from roborally.ui.race.power import Announcing, PowerSwitch, StayingDown
from roborally.ui.race.programming import Programming
from roborally.ui.race.reentry import Reentering
from roborally.ui.race.show import Show
from roborally.ui.race.task import Task
from roborally.words import _

# An answer that the table has not taken by then is asked for again, with the cards where they were.
PATIENCE_MS = 2000


class Desk:
    def __init__(self, show: Show) -> None:
        self.task: Task | None = None
        self.answered: Task | None = None  # the latest of this round
        self._show = show
        self._round = 0
        self._clock = 0
        self._tasks: dict[Question, Task] = {}
        self._switches: dict[Seat, PowerSwitch] = {}
        self._sent_at: dict[tuple[int, Seat], int] = {}
        self._looking: Task | None = None

    @property
    def awaits_hand_over(self) -> bool:
        return bool(self.task and self.task.secret and self._show.shared and self._looking is not self.task)

    def switch_of(self, seat: Seat) -> PowerSwitch:
        return self._switches.setdefault(seat, PowerSwitch())

    def update(self, elapsed_ms: int, attended: bool) -> bool:
        """A task's own time runs only while it is `attended`, that is, in view."""
        self._clock += elapsed_ms
        if self._round != self._show.state.round:
            self._round, self.answered = self._show.state.round, None
            self._tasks, self._switches, self._sent_at = {}, {}, {}
        before, self.task = self.task, self._due()
        changed = False
        while self.task:
            task = self.task
            changed |= task.update(elapsed_ms if attended and task is before else 0)
            self.task = self._due()
            if self.task is task:
                break
        if self.task is not self._looking:
            self._looking = None
        return changed or self.task is not before

    def hand_over(self) -> Message:
        assert self.task
        name, model = self._show.name(self.task.robot.seat), self._show.model(self.task.robot.seat)
        # Not Enter, which the player before has just pressed, and may press twice.
        show = Button("hand-over", _("Show my cards"), self._look, pygame.K_SPACE, "main")
        title = _("Pass the screen to {name}").format(name=name)
        return Message(title, _("Everyone else, look away."), (show,), f"robot-{model}", None)

    def _look(self) -> None:
        self._looking = self.task

    def _due(self) -> Task | None:
        """A prompt waits until the playback has reached it."""
        if self._show.playback.caught_up:
            for prompt in self._show.race.prompts:
                sent_at = self._sent_at.get((prompt.step, prompt.question.seat))
                if sent_at is None or self._clock - sent_at > PATIENCE_MS:
                    if prompt.question not in self._tasks:
                        self._tasks[prompt.question] = self._task_for(prompt)
                    return self._tasks[prompt.question]
        return None

    def _task_for(self, prompt: Prompt) -> Task:
        question = prompt.question
        common = (self._show, prompt.view.robot, partial(self._answer, question))
        match question:
            case AskProgram():
                return Programming(*common, prompt, question, self.switch_of(question.seat))
            case AskAnnounce():
                return Announcing(*common, self.switch_of(question.seat))
            case AskStayDown():
                return StayingDown(*common)
            case AskReentry():
                return Reentering(*common, question)

    def _answer(self, question: Question, choice: Choice) -> None:
        for prompt in self._show.race.prompts:
            if prompt.question == question:
                self._sent_at[prompt.step, question.seat] = self._clock
                self.answered = self._tasks.get(question)
                self._show.table.answer(prompt, choice)
                if not isinstance(question, AskAnnounce):
                    self._show.shell.sounds.play("confirm")
