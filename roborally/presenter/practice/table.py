"""One try at a set position: the real rules behind a table with no thread, no record and no socket."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from roborally.courses.course import Course
from roborally.engine.events import Docked, RoundBegan
from roborally.engine.questions import Answer, AskAnnounce, AskProgram, Choice, Program, Question
from roborally.engine.race import Moment, Race, visible_moment
from roborally.engine.settings import Settings
from roborally.engine.state import Seat, State
from roborally.puzzles.position import PLAYER, Position
from roborally.table.commands import AnswerPrompt, Command
from roborally.table.people import Person
from roborally.table.players import Model, Player
from roborally.table.views import Prompt, RaceView, SeatView, TableView

RIVAL_MODELS: tuple[Model, ...] = ("brunt", "mite", "auger")


class PracticeTable:
    """A `TableLink` for one try at a position. It takes answers, and ignores every other command."""

    def __init__(
        self, position: Position, title: str, player: Player, asks: tuple[type[Question], ...] = (AskProgram,)
    ) -> None:
        """The player gets the kinds of question in `asks`."""
        board, start = position.board, position.dealt()
        models = (model for model in RIVAL_MODELS if model != player.model)
        rivals = (SeatView(Player(model.title(), model, "normal")) for model in models)
        seats = (SeatView(player, mine=True), *islice(rivals, len(position.rivals)))
        settings = Settings(lives=None, options=bool(position.options), suggestions=False)
        person = Person("player", player.name, (PLAYER,))
        self.position = position
        self.race = RaceView("practice", Course(title, board), board, settings, seats, people=(person,))
        self.program: Program | None = None  # the player's, once it is confirmed
        self._asks = asks
        self._engine = Race(board, settings, len(seats), stored=start)
        self._step = 0
        self._tell([Moment(Docked(start.robots), start), Moment(RoundBegan(start.round), start)])

    @property
    def over(self) -> bool:
        return not self.race.prompts

    @property
    def state(self) -> State:
        return self.race.moments[-1].state

    def send(self, command: Command) -> None:
        if isinstance(command, AnswerPrompt) and any(each.id == command.prompt for each in self.race.prompts):
            self._play(command.choice)

    def _play(self, choice: Choice | None) -> None:
        answers = {PLAYER: Answer(choice)}
        if isinstance(self.race.prompts[0].question, AskProgram):
            self.program = choice if isinstance(choice, Program) else None
            rivals = self._engine.state.robots[PLAYER + 1 :]
            answers |= {rival.seat: Answer(Program(rival.hand)) for rival in rivals if rival.running}
        moments = self._advance(answers)
        while not self._asked() and not self._has_run_its_course():
            moments += self._advance({})
        if self._engine.questions and isinstance(self._engine.questions[0], AskProgram):
            # The next deal is no part of the try.
            last = max(at for at, each in enumerate(moments) if isinstance(each.event, RoundBegan))
            del moments[last:]
        self._tell(moments)

    def _advance(self, answers: dict[Seat, Answer]) -> list[Moment]:
        self._step += 1
        return [moment for each in self._engine.advance(answers, b"practice") for moment in each.moments]

    def _asked(self) -> list[Question]:
        questions = self._engine.questions if self._engine.state.round == 1 else ()
        return [each for each in questions if each.seat == PLAYER and isinstance(each, self._asks)]

    def _has_run_its_course(self) -> bool:
        """Only an announcement, and a round in which nobody runs, pass without the player."""
        questions = self._engine.questions
        return bool(self._engine.state.result) or any(not isinstance(each, AskAnnounce) for each in questions)

    def _tell(self, moments: Iterable[Moment]) -> None:
        seen = (visible_moment(each, PLAYER) for each in moments)
        prompts = tuple(
            Prompt(self._step, each, self._engine.view(PLAYER), self._step) for each in self._asked()
        )
        own, *rivals = self.race.seats
        seats = (replace(own, thinking=bool(prompts)), *rivals)
        self.race = replace(self.race, seats=seats, moments=(*self.race.moments, *seen), prompts=prompts)
        self.view = TableView(race=self.race)
