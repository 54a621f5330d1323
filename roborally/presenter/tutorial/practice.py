"""One attempt at a lesson: the real rules behind a table with no thread, no record and no socket."""

from collections.abc import Iterable

from msgspec.structs import replace

from roborally.courses.course import Course
from roborally.engine.events import Docked, RoundBegan
from roborally.engine.questions import Answer, AskAnnounce, AskProgram, Choice, Question
from roborally.engine.race import Moment, Race, visible_moment
from roborally.engine.settings import Settings
from roborally.engine.state import Seat
from roborally.presenter.tutorial.lessons import LEARNER, Lesson
from roborally.table.commands import AnswerPrompt, Command
from roborally.table.people import Person
from roborally.table.players import MODELS, Player
from roborally.table.views import Prompt, RaceView, SeatView, TableView


class PracticeTable:
    """A `TableLink` for one try at a lesson. It takes answers, and ignores every other command."""

    def __init__(self, lesson: Lesson, title: str, learner: Player) -> None:
        rival = next(model for model in MODELS if model != learner.model)
        seats = (SeatView(learner, mine=True), SeatView(Player(rival.title(), rival, "normal")))
        start, settings = lesson.start(), Settings(lives=None, suggestions=False)
        self.lesson = lesson
        self.race = RaceView(
            lesson.topic,
            Course(title, lesson.board),
            lesson.board,
            settings,
            seats[: len(start.robots)],
            people=(Person("learner", learner.name, (LEARNER,)),),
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

    def send(self, command: Command) -> None:
        if isinstance(command, AnswerPrompt) and any(each.id == command.prompt for each in self.race.prompts):
            self._play(command.choice)

    def _play(self, choice: Choice | None) -> None:
        moments = self._advance({LEARNER: Answer(choice)})
        while not self._asked() and not self._has_run_its_course():
            moments += self._advance({})
        if self._engine.questions and isinstance(self._engine.questions[0], AskProgram):
            # The next deal is no part of the lesson.
            last = max(at for at, each in enumerate(moments) if isinstance(each.event, RoundBegan))
            del moments[last:]
        self._tell(moments)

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
        seen = (visible_moment(each, LEARNER) for each in moments)
        prompts = tuple(
            Prompt(self._step, each, self._engine.view(LEARNER), self._step) for each in self._asked()
        )
        learner, *rivals = self.race.seats
        seats = (replace(learner, thinking=bool(prompts)), *rivals)
        self.race = replace(self.race, seats=seats, moments=(*self.race.moments, *seen), prompts=prompts)
        self.view = TableView(race=self.race)
