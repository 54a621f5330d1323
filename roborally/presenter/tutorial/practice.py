"""One attempt at a lesson: the real rules behind a table with no thread, no record and no socket."""

from collections.abc import Iterable

from msgspec.structs import replace

from roborally.courses.course import Course
from roborally.engine.events import Docked, RoundBegan
from roborally.engine.questions import Answer, AskAnnounce, AskProgram, Choice, Question
from roborally.engine.race import Moment, Race
from roborally.engine.settings import Settings
from roborally.engine.state import Seat
from roborally.engine.view import visible_event, visible_state
from roborally.presenter.tutorial.lessons import LEARNER, Lesson
from roborally.table.commands import Command
from roborally.table.players import MODELS, Player
from roborally.table.table import Table
from roborally.table.views import Prompt, RaceView, SeatView, TableView


class Practice(Table):
    def __init__(self, lesson: Lesson, title: str, learner: Player) -> None:
        rival = next(model for model in MODELS if model != learner.model)
        seats = (SeatView(learner, mine=True), SeatView(Player(rival.title(), rival, "normal")))
        start, settings = lesson.start(), Settings(lives=None, suggestions=False)
        self.lesson = lesson
        self.race = RaceView(
            lesson.topic, Course(title, lesson.board), lesson.board, settings, seats[: len(start.robots)]
        )
        self._engine = Race(lesson.board, settings, len(start.robots), stored=start)
        self._step = 0
        self._tell([Moment(Docked(start.robots), start), Moment(RoundBegan(start.round), start)])

    @property
    def over(self) -> bool:
        return not self.race.prompts

    @property
    def solved(self) -> bool:
        return self.over and self.lesson.solved(self.lesson, self.race.moments[-1].state)

    def answer(self, prompt: Prompt, choice: Choice) -> None:
        if prompt not in self.race.prompts:
            return
        moments = self._advance({LEARNER: Answer(choice)})
        while not self._asked() and not self._has_run_its_course():
            moments += self._advance({})
        if self._engine.questions and isinstance(self._engine.questions[0], AskProgram):
            # The next deal is no part of the lesson.
            last = max(at for at, each in enumerate(moments) if isinstance(each.event, RoundBegan))
            del moments[last:]
        self._tell(moments)

    def send(self, command: Command) -> None:
        """Pausing, pacing and the like mean nothing here."""

    def _advance(self, answers: dict[Seat, Answer]) -> list[Moment]:
        self._step += 1
        return [moment for each in self._engine.advance(answers, b"lesson") for moment in each.moments]

    def _asked(self) -> list[Question]:
        questions = self._engine.questions if self._engine.state.round == 1 else ()
        return [each for each in questions if each.seat == LEARNER and isinstance(each, self.lesson.asks)]

    def _has_run_its_course(self) -> bool:
        """Only an announcement, and a round in which nobody runs, pass without the learner."""
        questions = self._engine.questions
        return bool(self._engine.state.result) or any(not isinstance(each, AskAnnounce) for each in questions)

    def _tell(self, moments: Iterable[Moment]) -> None:
        seen = (
            Moment(visible_event(event, LEARNER), visible_state(state, LEARNER)) for event, state in moments
        )
        prompts = tuple(Prompt(self._step, each, self._engine.view(LEARNER)) for each in self._asked())
        learner, *rivals = self.race.seats
        seats = (replace(learner, thinking=bool(prompts)), *rivals)
        self.race = replace(self.race, seats=seats, moments=(*self.race.moments, *seen), prompts=prompts)
        self.view = TableView(race=self.race)
