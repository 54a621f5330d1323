"""The table for one try at the set position of a lesson or a puzzle."""

from functools import cached_property
from itertools import islice
from typing import NamedTuple

from roborally.courses.course import Course
from roborally.engine.cards import Card
from roborally.engine.events import RoundBegan
from roborally.engine.preview import Leg, preview
from roborally.engine.questions import AskAnnounce, AskProgram, Choice, Program, Question
from roborally.engine.race import Moment
from roborally.engine.settings import Settings
from roborally.engine.state import Robot
from roborally.engine.view import View
from roborally.presenter.practice.table import PracticeTable
from roborally.puzzles.position import PLAYER, Position
from roborally.table.people import Person
from roborally.table.players import Model, Player
from roborally.table.views import RaceView, SeatView
from roborally.words import _

RIVAL_MODELS: tuple[Model, ...] = ("brunt", "mite", "auger")


class RivalPlan(NamedTuple):
    """A rival's program, which the player is shown."""

    player: Player
    robot: Robot
    program: tuple[Card, ...]
    legs: list[Leg]  # if it is left alone

    @property
    def title(self) -> str:
        return _("{name} plays").format(name=self.player.name)


class PositionTable(PracticeTable):
    """The rivals play their set programs, and the player gets only the kinds of question in `asks`."""

    def __init__(
        self, position: Position, title: str, player: Player, asks: tuple[type[Question], ...] = (AskProgram,)
    ) -> None:
        self.program: Program | None = None  # the player's, once it is confirmed
        self._position, self._asks = position, asks
        models = (model for model in RIVAL_MODELS if model != player.model)
        rivals = (SeatView(Player(model.title(), model, "normal")) for model in models)
        seats = (SeatView(player, mine=True), *islice(rivals, len(position.rivals)))
        settings = Settings(lives=None, options=bool(position.options), suggestions=False)
        board, person = position.board, Person("player", player.name, (PLAYER,))
        race = RaceView("practice", Course(title, board), board, settings, seats, people=(person,))
        super().__init__(race, position.dealt(), PLAYER)

    @cached_property
    def rival_plans(self) -> list[RivalPlan]:
        race, start = self.race, self._position.dealt()
        return [
            RivalPlan(
                race.seats[seat].player,
                start.robots[seat],
                rival.program,
                preview(View(race.board, race.settings, start, seat), rival.program),
            )
            for seat, rival in enumerate(self._position.rivals, 1)
            if rival.program
        ]

    def _asked(self) -> list[Question]:
        questions = self._engine.questions if self._engine.state.round == 1 else ()
        return [each for each in questions if each.seat == PLAYER and isinstance(each, self._asks)]

    def _rivals_choice(self, question: Question) -> Choice | None:
        is_program = isinstance(question, AskProgram)
        return Program(self._engine.state.robots[question.seat].hand) if is_program else None

    def _play(self, choice: Choice | None) -> list[Moment]:
        if isinstance(self.race.prompts[0].question, AskProgram):
            self.program = choice if isinstance(choice, Program) else None
        moments = self._advance(choice)
        while not self._asked() and not self._has_run_its_course():
            moments += self._advance(None)
        if self._engine.questions and isinstance(self._engine.questions[0], AskProgram):
            # The next deal is no part of the try.
            last = max(at for at, each in enumerate(moments) if isinstance(each.event, RoundBegan))
            del moments[last:]
        return moments

    def _has_run_its_course(self) -> bool:
        """Only an announcement, and a round in which nobody runs, pass without the player."""
        questions = self._engine.questions
        return bool(self._engine.state.result) or any(not isinstance(each, AskAnnounce) for each in questions)
