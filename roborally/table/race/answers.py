"""Gets an answer for each seat that this peer owns: from a person, from a bot, or empty."""

from collections.abc import Callable, Collection
from itertools import count

from msgspec.structs import replace

from net.peer import Peer
from roborally.engine.questions import Answer, AskProgram, Choice, Question
from roborally.engine.race import Checkpoint, board_in_play
from roborally.engine.state import Seat
from roborally.engine.variants.rotating_boards import board_at
from roborally.engine.view import View, asks_for_spare, visible_question, visible_state
from roborally.table.lobby.teams import blocks_for
from roborally.table.race.bot_pool import Thinker
from roborally.table.race.game_adapter import Setup, write_answer
from roborally.table.race.history import Story
from roborally.table.views import AnsweredBy, Prompt, PromptId, Receipt

_ids = count(1)


class Answerer:
    def __init__(
        self,
        peer: Peer[Checkpoint],
        setup: Setup,
        story: Story,
        thinker: Thinker,
        pace: float,
    ) -> None:
        self._peer, self._setup, self._story, self._thinker, self._pace = peer, setup, story, thinker, pace
        self.board = board_in_play(setup.course.board, setup.settings)
        thinker.prepare(self.board, setup.settings, {player.bot for player in setup.players})
        self.prompts: tuple[Prompt, ...] = ()
        self.receipts: tuple[Receipt, ...] = ()
        self._chosen: dict[tuple[int, Seat], Choice] = {}
        self._drafts: dict[tuple[int, Seat], Choice | None] = {}
        self._thoughts: dict[tuple[int, Seat], Callable[[], Choice | None]] = {}
        self._advice: tuple[Prompt, Callable[[], Choice | None]] | None = None
        self._round = (0, 0.0)  # and when it began here

    def choose(self, asked: PromptId, choice: Choice | None, by: AnsweredBy = "person") -> None:
        """Kept until it can be sealed: a change of charter may be under way."""
        if not (prompt := self._open(asked)):
            return
        task = (prompt.step, prompt.question.seat)
        if asks_for_spare(prompt.question, choice):
            self._redraw(task)
        else:
            self._chosen[task] = prompt.question.settle(choice)
        self._close(prompt, by)

    def _open(self, asked: PromptId) -> Prompt | None:
        return next((each for each in self.prompts if each.id == asked), None)

    def _close(self, prompt: Prompt, by: AnsweredBy) -> None:
        self.prompts = tuple(each for each in self.prompts if each is not prompt)
        self.receipts = (*self.receipts, Receipt(prompt.id, by))[-16:]

    def draft(self, asked: PromptId, choice: Choice | None) -> None:
        if prompt := self._open(asked):
            self._drafts[prompt.step, prompt.question.seat] = choice

    def has_draft(self, seats: Collection[Seat]) -> bool:
        return any(seat in seats for _step, seat in self._drafts)

    def take_drafts(self, seats: Collection[Seat]) -> None:
        for prompt in self.prompts:
            if prompt.question.seat in seats:
                self.choose(prompt.id, self._drafts.get((prompt.step, prompt.question.seat)), "timer")

    def suggest(self, asked: PromptId) -> None:
        if (prompt := self._open(asked)) and self._setup.settings.suggestions:
            question = prompt.question
            if isinstance(question, AskProgram):
                question = replace(question, spare=())  # advice is for the hand that is held
            self._advice = (prompt, self._thinker.think(prompt.view, question, None))

    def suggestion(self) -> tuple[Prompt, Choice] | None:
        prompt, thought = self._advice or (None, None)
        return (
            (prompt, choice)
            if prompt and thought and prompt in self.prompts and (choice := thought())
            else None
        )

    def answer(self, people: set[Seat], held_back: set[Seat], last_round: bool) -> bool:
        """Seals what it can and asks the people for the rest. Returns whether it sealed anything."""
        peer, step = self._peer, self._peer.step
        questions = {question.seat: question for question in self._story.latest.questions}
        self._chosen = {task: choice for task, choice in self._chosen.items() if task[0] == step}
        self._drafts = {task: choice for task, choice in self._drafts.items() if task[0] == step}
        self._thoughts = {task: thought for task, thought in self._thoughts.items() if task[0] == step}
        owed = peer.unsealed()
        for seat in sorted(set(owed) - held_back.intersection(questions)):
            retire = peer.charter.seats[seat].retired
            question = None if retire else questions.get(seat)
            choice = self._choice(step, question, seat in people) if question else None
            if choice or not question:
                self._chosen.pop((step, seat), None)
                peer.answer(seat, write_answer(Answer(choice, retire, last_round)))
        # People go on thinking while the table waits for someone else.
        asked = [seat for seat in peer.owed() if seat in people and (step, seat) not in self._chosen]
        is_behind = bool(asked) and peer.is_behind()
        asked.sort(key=self._player_of)
        tasks = [(step, seat) for seat in asked if seat in questions and not is_behind]
        before = {(each.step, each.question.seat): each for each in self.prompts}
        for task, prompt in before.items():
            if task not in tasks:
                self._close(prompt, "bot")
        self.prompts = tuple(
            before.get(task) or replace(self._prompt(*task), id=next(_ids)) for task in tasks
        )
        return peer.unsealed() != owed

    def _player_of(self, seat: Seat) -> Seat:
        racer = blocks_for(self.board, len(self._setup.players), seat)
        return seat if racer is None else racer

    def _choice(self, step: int, question: Question, is_person: bool) -> Choice | None:
        task, now = (step, question.seat), self._peer.running_time
        if is_person:
            return self._chosen.get(task)
        if self._round[0] != (current := self._story.latest.state.round):
            self._round = (current, now)
        if self._peer.is_paused or now - self._round[1] < self._pace:
            return None
        if task not in self._thoughts:
            level, prompt = self._setup.players[question.seat].bot, self._prompt(*task)
            self._thoughts[task] = self._thinker.think(prompt.view, prompt.question, level)
        choice = self._thoughts[task]()
        if choice and self._peer.is_irrevocable(*task):
            return self._prompt(*task).question.settle(choice)
        if asks_for_spare(question, choice):
            self._redraw(task)
            return self._choice(step, question, is_person)
        return choice

    def _redraw(self, task: tuple[int, Seat]) -> None:
        """The spare hand is shown now, so there is no way back to the dealt one, even by restarting."""
        self._peer.mark_irrevocable(*task)
        self._thoughts.pop(task, None)
        self._drafts.pop(task, None)

    def _prompt(self, step: int, seat: Seat) -> Prompt:
        latest = self._story.latest
        view = View(
            board_at(self.board, latest.state), self._setup.settings, visible_state(latest.state, seat), seat
        )
        question = next(each for each in latest.questions if each.seat == seat)
        view, question = visible_question(view, question, self._peer.is_irrevocable(step, seat))
        return Prompt(step, question, view)
