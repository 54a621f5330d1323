"""The table at which one round of a finished race is played again."""

from itertools import takewhile

from msgspec.structs import replace

from roborally import bots
from roborally.engine.events import RoundBegan
from roborally.engine.questions import AskAnnounce, AskProgram, Choice, PowerDown, Program, Question
from roborally.engine.race import Moment
from roborally.engine.state import Seat
from roborally.presenter.practice.table import PracticeTable
from roborally.table.people import Person
from roborally.table.records.review import RoundStart
from roborally.table.views import RaceView


class RetryTable(PracticeTable):
    """The others play the programs that they played, and a bot answers whatever else they are asked."""

    def __init__(self, race: RaceView, start: RoundStart, seat: Seat) -> None:
        self.moments = [Moment(RoundBegan(start.dealt.round), start.dealt)]  # with nothing hidden
        self._start = start
        seats = tuple(
            replace(
                each, mine=at == seat, player=replace(each.player, bot=None) if at == seat else each.player
            )
            for at, each in enumerate(race.seats)
        )
        settings = replace(race.settings, timer=None, prompt_seconds=None, suggestions=False)
        person = Person("retry", seats[seat].player.name, (seat,))
        race = replace(race, id="retry", seats=seats, settings=settings, people=(person,))
        super().__init__(race, start.dealt, seat)

    def _asked(self) -> list[Question]:
        questions = () if self._round_has_ended() else self._engine.questions
        return [each for each in questions if each.seat == self.seat]

    def _rivals_choice(self, question: Question) -> Choice:
        robot = self._start.programmed.robots[question.seat]
        if isinstance(question, AskProgram):
            cards = tuple(robot.registers[at] for at in question.registers)
            return replace(self._start.programs.get(question.seat, Program()), cards=cards)
        if isinstance(question, AskAnnounce):
            return PowerDown(robot.announced)
        return bots.choose(self._engine.view(question.seat), question, None)

    def _play(self, choice: Choice | None) -> list[Moment]:
        played = self._advance(self.race.prompts[0].question.settle(choice))
        while not (self._round_has_ended() or self._asked()):
            played += self._advance(None)
        moments = list(takewhile(lambda moment: not isinstance(moment.event, RoundBegan), played))
        self.moments += moments
        return moments

    def _round_has_ended(self) -> bool:
        state = self._engine.state
        return bool(state.result) or state.round > self._start.dealt.round
