"""The questions that are open to the people at this computer."""

from collections.abc import Collection, Sequence
from itertools import count, takewhile

from msgspec.structs import replace

from net.peer import Peer
from roborally.engine.orders import orders_for_people, updated_orders
from roborally.engine.questions import AskAnnounce, AskProgram, Choice, PowerDown, Question
from roborally.engine.race import Checkpoint
from roborally.engine.state import Orders, Seat
from roborally.engine.variants.rotating_boards import board_at
from roborally.engine.view import View, asks_for_spare, visible_question, visible_state
from roborally.table.race.drafts import Drafts
from roborally.table.race.game_adapter import Setup, can_be_sealed, is_by_stand_in, read_answer
from roborally.table.race.history import History
from roborally.table.views import AnsweredBy, Draft, Prompt, PromptId, Receipt

RECEIPTS_KEPT = 8  # for each seat

_ids = count(1)  # shared by all races, so that a late answer can never fit another race's prompt


class Prompts:
    """The open prompts of one step, and the receipts. What people set or answer goes into `Drafts`.

    A prompt keeps its id while it is open, and always leaves a receipt when it closes.
    """

    def __init__(self, peer: Peer[Checkpoint], setup: Setup, history: History, drafts: Drafts) -> None:
        self._peer, self._setup, self._history, self._drafts = peer, setup, history, drafts
        self._step = peer.step
        self._open: dict[PromptId, Prompt] = {}
        self._shown: set[Seat] = set()  # a screen has saved a draft for them in this step
        self.timed_out: set[Seat] = set()  # the timer has answered for them in this step
        self._receipts: list[tuple[Seat, Receipt]] = []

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

    def chosen(self, question: Question) -> Choice | None:
        """What the person has settled on. It stands for the whole step, even if the seat must seal afresh."""
        seat, draft = question.seat, self._drafts.latest(question.seat)
        if draft and draft.is_confirmed and draft.step == self._step:
            return draft.choice
        if not isinstance(question, AskAnnounce):
            return None
        switch = self._recorded_announcement(seat)
        if switch is None:
            switch = self._drafts.switch(seat, self._history.latest.state.round)
        return None if switch is None else PowerDown(switch)

    def _recorded_announcement(self, seat: Seat) -> bool | None:
        """What was announced before this round was played again, unless a stand-in chose it."""
        this_round = takewhile(lambda step: step.snapshot is None, reversed(self._peer.ledger.steps))
        for opening in (step.openings[seat] for step in reversed(list(this_round))):
            if opening and isinstance(choice := read_answer(opening.answer).choice, PowerDown):
                return None if is_by_stand_in(opening.answer) else choice.down
        return None

    def begin_step(self, step: int) -> None:
        """Drops all that belongs to an earlier step."""
        if step != self._step:
            self.ask([])
            self._step, self._shown, self.timed_out = step, set(), set()

    def ask(self, seats: Sequence[Seat]) -> None:
        """Leaves prompts open for just these seats, in this order. A bot has answered for any other."""
        for prompt in self.all:
            if prompt.question.seat not in seats:
                self._close(prompt, "bot")
        kept = {prompt.question.seat: prompt for prompt in self.all}
        prompts = [kept.get(seat) or self._for_a_person(seat) for seat in seats]
        self._open = {prompt.id: prompt for prompt in prompts}

    def _for_a_person(self, seat: Seat) -> Prompt:
        """Its view already shows the standing orders that will go with the answer."""
        prompt = self.prompt_for(seat)
        orders = updated_orders(prompt.view.robot, self._first_orders(prompt.question))
        view = replace(prompt.view, state=prompt.view.state.with_robot(seat, orders=orders))
        return replace(prompt, id=next(_ids), view=view)

    def _first_orders(self, question: Question) -> Orders:
        """Some Options start with another order for a person than for a bot. The next program carries it."""
        if not isinstance(question, AskProgram):
            return ()
        robot = self._history.latest.state.robots[question.seat]
        return orders_for_people(robot, self._history.new_options(question.seat))

    def answer(self, asked: PromptId, choice: Choice | None, by: AnsweredBy) -> None:
        """A choice that is not legal counts as the default."""
        prompt = self._open[asked]
        question = prompt.question
        if asks_for_spare(question, choice):
            self.save_draft(asked, choice)  # for the standing orders in it
            self.take_spare_hand(question.seat)
        else:
            settled = question.settle(choice)
            # Of two orders for one Option, the later counts.
            settled = replace(settled, orders=self._first_orders(question) + settled.orders)
            settled = settled if can_be_sealed(settled) else question.settle(None)
            self._drafts.save(Draft(prompt.step, question, settled, is_confirmed=True))
            if by == "timer":
                self.timed_out.add(question.seat)
        self._close(prompt, by)

    def take_spare_hand(self, seat: Seat) -> None:
        """The spare hand is about to be shown, so there is no way back, even by restarting."""
        self._peer.mark_irrevocable(self._step, seat)
        self._shown.discard(seat)

    def save_draft(self, asked: PromptId, choice: Choice | None) -> None:
        prompt = self._open[asked]
        self._shown.add(prompt.question.seat)
        self._drafts.save(Draft(prompt.step, prompt.question, choice if can_be_sealed(choice) else None))

    def has_been_shown(self, seats: Collection[Seat]) -> bool:
        return not self._shown.isdisjoint(seats)

    def answer_with_drafts(self, seats: Collection[Seat]) -> None:
        """The power-down switch then counts as it stands too, so that its person is not timed twice."""
        for prompt in self.of(seats):
            seat, round_ = prompt.question.seat, prompt.view.state.round
            draft = self._drafts.latest(seat)
            self.answer(prompt.id, draft.choice if draft and draft.is_for(prompt) else None, by="timer")
            if isinstance(prompt.question, AskProgram):
                self._drafts.set_switch(seat, round_, bool(self._drafts.switch(seat, round_)))

    def _close(self, prompt: Prompt, by: AnsweredBy) -> None:
        seat = self._open.pop(prompt.id).question.seat
        self._receipts.append((seat, Receipt(prompt.id, by, prompt if by == "timer" else None)))
        if len(receipts := self.receipts_of([seat])) > RECEIPTS_KEPT:
            self._receipts.remove((seat, receipts[0]))
