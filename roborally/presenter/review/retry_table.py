"""One round of a finished race, played again: the real rules behind a table with no thread and no record."""

from collections.abc import Iterable
from itertools import count, takewhile

from msgspec.structs import replace

from roborally import bots
from roborally.engine.events import Docked, RoundBegan
from roborally.engine.questions import Answer, AskAnnounce, AskProgram, Choice, PowerDown, Program, Question
from roborally.engine.race import Moment, Race, visible_moment
from roborally.engine.state import Seat
from roborally.engine.view import asks_for_spare, visible_question
from roborally.table.commands import AnswerPrompt, Command
from roborally.table.people import Person
from roborally.table.records.review import RoundStart
from roborally.table.views import Prompt, RaceView, TableView


class RetryTable:
    """A `TableLink` on which one seat plays a round anew. It takes answers, and ignores every other command.

    The others play the programs that they played, and a bot answers whatever else they are asked.
    """

    def __init__(self, race: RaceView, start: RoundStart, seat: Seat) -> None:
        seats = tuple(
            replace(
                each, mine=at == seat, player=replace(each.player, bot=None) if at == seat else each.player
            )
            for at, each in enumerate(race.seats)
        )
        settings = replace(race.settings, timer=None, prompt_seconds=None, suggestions=False)
        person = Person("retry", seats[seat].player.name, (seat,))
        self.view = TableView(
            race=replace(race, id="retry", seats=seats, settings=settings, people=(person,))
        )
        self.moments = [Moment(RoundBegan(start.dealt.round), start.dealt)]  # with nothing hidden
        self.is_over = False
        self._start, self._seat = start, seat
        self._engine = Race(race.course.board, settings, len(seats), stored=start.dealt)
        self._ids = count(1)
        self._has_redrawn = False
        self._show([Moment(Docked(start.dealt.robots), start.dealt), *self.moments])

    def send(self, command: Command) -> None:
        assert self.view.race
        if not isinstance(command, AnswerPrompt) or all(
            each.id != command.prompt for each in self.view.race.prompts
        ):
            return
        question = self.view.race.prompts[0].question
        if asks_for_spare(question, command.choice):
            self._has_redrawn = True
            self._show(())
            return
        known = len(self.moments)
        self._advance(question.settle(command.choice))
        while not (self.is_over or self._own_questions()):
            self._advance(None)
        self._show(self.moments[known:])

    def _advance(self, own: Choice | None) -> None:
        answers = {
            each.seat: Answer(own if each.seat == self._seat else self._rival(each))
            for each in self._engine.questions
        }
        moments = (moment for each in self._engine.advance(answers, b"again") for moment in each.moments)
        self.moments += takewhile(lambda moment: not isinstance(moment.event, RoundBegan), moments)
        state = self._engine.state
        self.is_over = bool(state.result) or state.round > self._start.dealt.round

    def _rival(self, question: Question) -> Choice:
        robot = self._start.programmed.robots[question.seat]
        if isinstance(question, AskProgram):
            cards = tuple(robot.registers[at] for at in question.registers)
            return replace(self._start.programs.get(question.seat, Program()), cards=cards)
        if isinstance(question, AskAnnounce):
            return PowerDown(robot.announced)
        return bots.choose(self._engine.view(question.seat), question, None)

    def _own_questions(self) -> list[Question]:
        return [] if self.is_over else [each for each in self._engine.questions if each.seat == self._seat]

    def _show(self, moments: Iterable[Moment]) -> None:
        race, prompts = self.view.race, []
        assert race
        for each in self._own_questions():
            view, question = visible_question(self._engine.view(self._seat), each, self._has_redrawn)
            prompts.append(Prompt(number := next(self._ids), question, view, number))
        seats = tuple(replace(each, thinking=each.mine and bool(prompts)) for each in race.seats)
        seen = (*race.moments, *(visible_moment(each, self._seat) for each in moments))
        self.view = TableView(race=replace(race, seats=seats, moments=seen, prompts=tuple(prompts)))
