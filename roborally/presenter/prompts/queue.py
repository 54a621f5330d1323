"""Which prompt is on the screen, and whose turn it is to look."""

from roborally.engine.questions import (
    AskAnnounce,
    AskOption,
    AskProgram,
    AskReentry,
    AskStayDown,
    Choice,
    PowerDown,
    Question,
)
from roborally.engine.state import Seat, State
from roborally.engine.variants.handouts import DRAFT
from roborally.engine.view import asks_for_spare
from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action, Message
from roborally.presenter.prompts.base import Asking, PromptPresenter
from roborally.presenter.prompts.draft import DraftPrompt
from roborally.presenter.prompts.option_choice import OptionPrompt
from roborally.presenter.prompts.power_down import AnnouncePrompt, PowerSwitch, StayDownPrompt
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.prompts.reentry import ReentryPrompt
from roborally.presenter.prompts.standing_orders import StandingOrders
from roborally.table.commands import AnswerPrompt, SaveDraft
from roborally.table.people import PersonKey
from roborally.table.views import Prompt, PromptId
from roborally.words import _


class PromptQueue:
    """The prompts of the people at one screen, shown one at a time once the playback has reached them."""

    def __init__(self, context: LiveRace) -> None:
        self.current: PromptPresenter | None = None
        self.answered: PromptPresenter | None = None  # the latest of this round
        self.timed_out: list[PromptPresenter] = []  # until the next answer
        self._context = context
        self._round = 0
        # By question and state, so that a question that is asked again finds its cards in place
        self._presenters: dict[tuple[Question, State], PromptPresenter] = {}
        self._switches: dict[tuple[Seat, int], PowerSwitch] = {}  # by round too
        self._orders: dict[Seat, StandingOrders] = {}
        self._receipts = {receipt.prompt for receipt in context.race.receipts}  # those already read
        self._sent: set[PromptId] = set()
        self._saved_draft: SaveDraft | None = None
        self._looking: tuple[PersonKey, int, int] | None = None

    @property
    def awaits_hand_over(self) -> bool:
        prompt = self.current
        return bool(
            prompt and prompt.secret and self._context.is_shared and self._looking != self._turn(prompt)
        )

    @property
    def partner(self) -> ProgramPrompt | None:
        """The racer's confirmed program, while its blocker is programmed."""
        blocker, racer = self.current, self.answered
        if isinstance(blocker, ProgramPrompt) and isinstance(racer, ProgramPrompt):
            return (
                racer if self._context.race.seats[blocker.robot.seat].blocks_for == racer.robot.seat else None
            )
        return None

    def switch_of(self, seat: Seat, round_: int) -> PowerSwitch:
        return self._switches.setdefault((seat, round_), PowerSwitch(self._context, seat, round_))

    def update(self) -> bool:
        """Returns whether there is anything new to show."""
        self._announce()
        changed = self._read_receipts()
        if self._round != self._context.state.round:
            self._round, self.answered = self._context.state.round, None
            self._presenters.clear()
        before, self.current = self.current, self._next()
        if self.current:
            changed |= self.current.update()
        if before and self.current is not before:
            before.orders.close()
        self._save_draft()
        return changed or self.current is not before

    def hand_over(self) -> Message:
        assert self.current
        person = self._context.person_at(self.current.robot.seat)
        return Message(
            _("Pass the screen to {name}").format(name=person.name),
            _("Everyone else, look away."),
            (Action("hand-over", _("Show my cards"), self._look, "main"),),
            f"robot-{self._context.model(person.seats[0])}",
            None,
        )

    def _look(self) -> None:
        self._looking = self._turn(self.current) if self.current else None

    def _turn(self, prompt: PromptPresenter) -> tuple[PersonKey, int, int]:
        """One look lasts for both of a person's robots, and for a new hand."""
        state = prompt.view.state
        return self._context.person_at(prompt.robot.seat).key, state.round, state.phase

    def _unanswered(self) -> list[Prompt]:
        """Sorted by person, so that the screen is passed to each of them only once."""
        context = self._context
        waiting = (each for each in context.race.prompts if each.id not in self._sent)
        return sorted(waiting, key=lambda each: context.person_at(each.question.seat).seats)

    def _announce(self) -> None:
        """Someone who has set the switch in this round is not asked, even by a table that did not keep it."""
        for prompt in self._unanswered():
            if isinstance(prompt.question, AskAnnounce):
                switch = self.switch_of(prompt.question.seat, prompt.view.state.round)
                if switch.is_set:
                    self._sent.add(prompt.id)
                    self._context.table.send(AnswerPrompt(prompt.id, PowerDown(switch.on)))

    def _next(self) -> PromptPresenter | None:
        waiting = self._unanswered() if self._context.playback.caught_up else []
        return self._presenter_of(waiting[0]) if waiting else None

    def _presenter_of(self, prompt: Prompt) -> PromptPresenter:
        key = (prompt.question, prompt.view.state)
        if key not in self._presenters:
            self._presenters[key] = self._new_presenter(prompt)
            draft = self._context.draft_of(prompt.question.seat)
            if draft and draft.choice and draft.is_for(prompt):
                self._presenters[key].restore(draft.choice)
        self._presenters[key].prompt = prompt
        return self._presenters[key]

    def orders_of(self, seat: Seat) -> StandingOrders:
        draft = self._context.draft_of(seat)
        return self._orders.setdefault(
            seat, StandingOrders(draft.choice.orders if draft and draft.choice else ())
        )

    def _new_presenter(self, prompt: Prompt) -> PromptPresenter:
        question, orders = prompt.question, self.orders_of(prompt.question.seat)
        # Only the next program gives a new Option a person's first order, which a change must outlast.
        if not isinstance(question, AskReentry | AskStayDown):
            orders.catch_up(prompt.view.robot)
        asking = Asking(self._context, prompt, orders, self._submit)
        match question:
            case AskProgram():
                return ProgramPrompt(asking, question, self.switch_of(question.seat, prompt.view.state.round))
            case AskAnnounce():
                return AnnouncePrompt(asking)
            case AskStayDown():
                return StayDownPrompt(asking)
            case AskReentry():
                return ReentryPrompt(asking, question)
            case AskOption() if question.decision == DRAFT:
                return DraftPrompt(asking, question)
            case AskOption():
                return OptionPrompt(asking, question)

    def _submit(self, presenter: PromptPresenter, choice: Choice) -> None:
        context, prompt = self._context, presenter.prompt
        if prompt not in self._unanswered():
            return
        self._sent.add(prompt.id)
        self.answered = presenter
        seats = context.person_at(presenter.robot.seat).seats
        has_more = any(each.question.seat in seats for each in self._unanswered())
        if not has_more and not asks_for_spare(prompt.question, choice):
            self._looking = None
        context.table.send(AnswerPrompt(prompt.id, choice))
        self.timed_out = []
        context.screen.alert("confirm")

    def _save_draft(self) -> None:
        if (current := self.current) and not self.awaits_hand_over:
            draft = SaveDraft(current.prompt.id, current.with_orders(current.draft))
            if draft != self._saved_draft:
                self._saved_draft = draft
                self._context.table.send(draft)

    def _read_receipts(self) -> bool:
        """Returns whether the timer has answered anything since the last view."""
        race = self._context.race
        news = (receipt for receipt in race.receipts if receipt.prompt not in self._receipts)
        timed_out = (receipt.timed_out for receipt in news if receipt.timed_out)
        late = [self._presenter_of(each) for each in timed_out]
        self._receipts = {receipt.prompt for receipt in race.receipts}
        self._sent.intersection_update(prompt.id for prompt in race.prompts)
        if late:
            self.timed_out, self.answered = late, late[-1]
        return bool(late)
