"""The questions that are open to the people at this computer."""

from collections.abc import Collection, Sequence
from itertools import count

from msgspec.structs import replace

from net.peer import Peer
from roborally.engine.questions import Choice
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.engine.variants.rotating_boards import board_at
from roborally.engine.view import View, asks_for_spare, visible_question, visible_state
from roborally.table.race.game_adapter import Setup, can_be_sealed
from roborally.table.race.history import History
from roborally.table.views import AnsweredBy, Prompt, PromptId, Receipt

RECEIPTS_KEPT = 8  # for each seat

_ids = count(1)  # shared by all races, so that a late answer can never fit another race's prompt


class Prompts:
    """The open prompts of one step, with their drafts, the choices that await a seal, and the receipts.

    A prompt keeps its id while it is open, and always leaves a receipt when it closes.
    """

    def __init__(self, peer: Peer[Checkpoint], setup: Setup, history: History) -> None:
        self._peer, self._setup, self._history = peer, setup, history
        self._step = peer.step
        self._open: dict[PromptId, Prompt] = {}
        self._drafts: dict[Seat, Choice | None] = {}
        self._receipts: list[tuple[Seat, Receipt]] = []
        self.chosen: dict[Seat, Choice] = {}  # they wait here if a change of charter is under way

    @property
    def all(self) -> tuple[Prompt, ...]:
        return tuple(self._open.values())

    def of(self, seats: Collection[Seat]) -> tuple[Prompt, ...]:
        return tuple(prompt for prompt in self.all if prompt.question.seat in seats)

    def with_id(self, asked: PromptId) -> Prompt:
        return self._open[asked]

    def receipts_of(self, seats: Collection[Seat]) -> tuple[Receipt, ...]:
        return tuple(receipt for seat, receipt in self._receipts if seat in seats)

    def prompt_for(self, seat: Seat) -> Prompt:
        """That seat's question in this step, with all that the seat may know. It has no id yet."""
        state, questions = self._history.latest.state, self._history.latest.questions
        view = View(
            board_at(self._setup.board, state), self._setup.settings, visible_state(state, seat), seat
        )
        question = next(each for each in questions if each.seat == seat)
        view, question = visible_question(view, question, self._peer.is_irrevocable(self._step, seat))
        return Prompt(self._step, question, view)

    def begin_step(self, step: int) -> None:
        """Drops all that belongs to an earlier step."""
        if step != self._step:
            self.ask([])
            self._step, self._drafts, self.chosen = step, {}, {}

    def ask(self, seats: Sequence[Seat]) -> None:
        """Leaves prompts open for just these seats, in this order. A bot has answered for any other."""
        for prompt in self.all:
            if prompt.question.seat not in seats:
                self._close(prompt, "bot")
        kept = {prompt.question.seat: prompt for prompt in self.all}
        prompts = [kept.get(seat) or replace(self.prompt_for(seat), id=next(_ids)) for seat in seats]
        self._open = {prompt.id: prompt for prompt in prompts}

    def answer(self, asked: PromptId, choice: Choice | None, by: AnsweredBy) -> None:
        """A choice that is not legal counts as the default."""
        prompt = self._open[asked]
        question = prompt.question
        if asks_for_spare(question, choice):
            self.take_spare_hand(question.seat)
        else:
            settled = question.settle(choice)
            self.chosen[question.seat] = settled if can_be_sealed(settled) else question.settle(None)
        self._close(prompt, by)

    def take_spare_hand(self, seat: Seat) -> None:
        """The spare hand is about to be shown, so there is no way back, even by restarting."""
        self._peer.mark_irrevocable(self._step, seat)
        self._drafts.pop(seat, None)

    def save_draft(self, asked: PromptId, choice: Choice | None) -> None:
        self._drafts[self._open[asked].question.seat] = choice

    def has_draft(self, seats: Collection[Seat]) -> bool:
        return not self._drafts.keys().isdisjoint(seats)

    def answer_with_drafts(self, seats: Collection[Seat]) -> None:
        for prompt in self.of(seats):
            self.answer(prompt.id, self._drafts.get(prompt.question.seat), by="timer")

    def _close(self, prompt: Prompt, by: AnsweredBy) -> None:
        seat = self._open.pop(prompt.id).question.seat
        self._receipts.append((seat, Receipt(prompt.id, by, prompt if by == "timer" else None)))
        if len(receipts := self.receipts_of([seat])) > RECEIPTS_KEPT:
            self._receipts.remove((seat, receipts[0]))
