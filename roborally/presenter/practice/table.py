"""The real rules behind a table with no thread, no record and no socket."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from roborally.engine.events import Docked, RoundBegan
from roborally.engine.questions import Answer, Choice, Question
from roborally.engine.race import Moment, Race, visible_moment
from roborally.engine.state import Seat, State
from roborally.engine.view import asks_for_spare, visible_question
from roborally.table.commands import AnswerPrompt, Command
from roborally.table.views import Prompt, RaceView, TableView


class PracticeTable(ABC):
    """A `TableLink` at which one seat plays on from a deal. It takes answers, and ignores other commands.

    A subclass says what the player is asked, what the others answer, and where the try ends.
    """

    def __init__(self, race: RaceView, dealt: State, seat: Seat) -> None:
        self.race, self.seat = race, seat
        self._engine = Race(race.course.board, race.settings, len(race.seats), stored=dealt)
        self._prompt_ids = count(1)
        self._has_redrawn = False
        self._show([Moment(Docked(dealt.robots), dealt), Moment(RoundBegan(dealt.round), dealt)])

    @property
    def is_over(self) -> bool:
        return not self.race.prompts

    @property
    def state(self) -> State:
        return self.race.moments[-1].state

    def send(self, command: Command) -> None:
        if not isinstance(command, AnswerPrompt) or all(
            each.id != command.prompt for each in self.race.prompts
        ):
            return
        if asks_for_spare(self.race.prompts[0].question, command.choice):
            self._has_redrawn = True
            self._show(())
        else:
            self._show(self._play(command.choice))

    @abstractmethod
    def _asked(self) -> list[Question]:
        """Those of the engine's questions that are put to the player."""

    @abstractmethod
    def _rivals_choice(self, question: Question) -> Choice | None:
        """None takes the default."""

    @abstractmethod
    def _play(self, choice: Choice | None) -> list[Moment]:
        """From the player's choice to their next question, or to the end of the try."""

    def _advance(self, own: Choice | None) -> list[Moment]:
        answers = {
            each.seat: Answer(own if each.seat == self.seat else self._rivals_choice(each))
            for each in self._engine.questions
        }
        return [moment for each in self._engine.advance(answers, b"practice") for moment in each.moments]

    def _show(self, moments: Iterable[Moment]) -> None:
        prompts = tuple(map(self._prompt, self._asked()))
        seats = tuple(replace(each, thinking=each.mine and bool(prompts)) for each in self.race.seats)
        seen = (*self.race.moments, *(visible_moment(each, self.seat) for each in moments))
        self.race = replace(self.race, seats=seats, moments=seen, prompts=prompts)
        self.view = TableView(race=self.race)

    def _prompt(self, asked: Question) -> Prompt:
        view, question = visible_question(self._engine.view(self.seat), asked, self._has_redrawn)
        return Prompt(number := next(self._prompt_ids), question, view, number)
