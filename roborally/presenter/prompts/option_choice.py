"""Answering a question about Options: pick, see what would come of it, and confirm."""

from collections.abc import Sequence

from msgspec.structs import replace

from roborally.engine.cards import Card
from roborally.engine.geometry import Square
from roborally.engine.lasers import WEAPON
from roborally.engine.options.programming import AbortSwitch, ConditionalProgram
from roborally.engine.orders import EXCHANGE
from roborally.engine.preview import Leg
from roborally.engine.questions import AskOption, Pick, Picked
from roborally.engine.state import Orders, Seat
from roborally.engine.variants.handouts import DRAFT
from roborally.presenter.messages import Action
from roborally.presenter.prompts.base import Asking, PromptPresenter
from roborally.presenter.prompts.option_controls import OptionControl
from roborally.presenter.prompts.option_outcomes import Alternative, Decision, decision_of
from roborally.presenter.prompts.standing_orders import meaning_of
from roborally.presenter.text.damage import harm
from roborally.presenter.text.names import listed
from roborally.presenter.text.options import option_words
from roborally.words import _, language


class OptionPrompt(PromptPresenter):
    """Asks which Option to use, fire, give up or keep. A pick of None stands for picking nothing."""

    keeps_title = True

    def __init__(self, asking: Asking, question: AskOption) -> None:
        super().__init__(asking)
        self.secret = question.decision in (DRAFT, ConditionalProgram.name)
        if self.context.is_shared and not self.secret:
            # The rest of the path would give the program away.
            self.view = replace(self.view, settings=replace(self.view.settings, preview=False))
        self.picks_several = question.decision == EXCHANGE
        self._question = question
        self._picks = question.default
        self._for_good = False
        self._worded: dict[str, Decision] = {}  # by language

    # The answer

    @property
    def picked(self) -> Sequence[Pick | None]:
        return self._picks or (None,)

    @property
    def default(self) -> Sequence[Pick | None]:
        return self._question.default or (None,)

    @property
    def draft(self) -> Picked:
        """An answer that is picked may only be being read, so the clock takes the default."""
        return Picked(self._question.default)

    def choose(self, pick: Pick | None) -> None:
        """Where several may be picked, one too many takes the place of the first."""
        others = tuple(each for each in self._picks if each != pick)
        if pick is None:
            self._picks = ()
        elif pick in self._picks and self.picks_several:
            self._picks = others
        else:
            self._picks = (*others, pick)[-self._question.most :]
        self._for_good &= bool(self._standing_answer)

    def step(self, step: int) -> None:
        """Picks the next alternative or the one before, stopping at the ends."""
        alternatives = self.decision.alternatives
        at = alternatives.index(self._chosen) + step
        self.choose(alternatives[max(0, min(len(alternatives) - 1, at))].pick)

    def confirm(self) -> None:
        self.answer(Picked(self._picks, orders=self._standing_answer if self._for_good else ()))

    @property
    def _chosen(self) -> Alternative:
        return next(each for each in self.decision.alternatives if each.pick in self.picked)

    @property
    def _standing_answer(self) -> Orders:
        """The orders that would give the picked answer from now on."""
        if self._question.decision != EXCHANGE:
            return self._chosen.orders
        if self._picks == self._question.default:
            return ((EXCHANGE, "to_survive"),)
        return () if self._picks else ((EXCHANGE, "never"),)

    def _flip(self) -> None:
        self._for_good = not self._for_good

    # What it says

    @property
    def decision(self) -> Decision:
        """It is kept, since wording it plays every alternative through."""
        if (key := language()) not in self._worded:
            self._worded[key] = decision_of(self.context, self.view, self._question)
        return self._worded[key]

    @property
    def title(self) -> str:
        return self.decision.title

    def caption(self, with_phase: bool) -> str:
        most = min(self._question.most, len(self._question.picks))
        caption = _("Choose up to {count}").format(count=most) if most > 1 else _("Choose one")
        phase = self.view.state.phase
        return f"{_('Phase {phase}').format(phase=phase)} · {caption}" if with_phase and phase else caption

    def outcome(self) -> tuple[str, str]:
        """Of the answer that is picked: a heading and a text."""
        chosen, picks = self._chosen, self._picks
        if self._question.decision != EXCHANGE:
            return chosen.label, chosen.outcome
        outcome = harm(self.context.name(self.robot.seat), self.robot, self._question.most - len(picks))
        if len(picks) > 1:
            return _("Give up {count} Options").format(count=len(picks)), outcome
        if picks:
            return _("Give up {option}").format(option=option_words(picks[0].option).name), outcome
        return chosen.label, outcome

    def time_out_text(self) -> str:
        answer = listed([each.label for each in self.decision.alternatives if each.pick in self.default])
        return _("The answer to “{question}” was: {answer}.").format(question=self.title, answer=answer)

    # What it shows on the board

    @property
    def target(self) -> Seat | None:
        return self._question.picks[0].target

    @property
    def square(self) -> Square | None:
        """The one that the picked answer touches."""
        return self._picks[0].square if self._picks else None

    @property
    def picks_by_square(self) -> dict[Square, Pick]:
        """The answers that can be given by pointing at the board."""
        return {pick.square: pick for pick in reversed(self._question.picks) if pick.square}

    @property
    def spot(self) -> Square:
        return self.view.state.robots[self.robot.seat if self.target is None else self.target].square

    @property
    def legs(self) -> Sequence[Leg]:
        """The path of whichever robot the picked answer moves."""
        return self._chosen.legs

    @property
    def cards_on_board(self) -> Sequence[tuple[Seat, Card]]:
        return self.context.playback.revealed if self._question.decision == AbortSwitch.name else ()

    # What it offers

    def confirm_action(self) -> Action:
        return Action("confirm", _("Confirm"), self.confirm, "main")

    def standing_control(self) -> OptionControl | None:
        """Makes the picked answer a standing order. The draft before the start has none."""
        if self._question.decision == DRAFT:
            return None
        orders = sorted(self._standing_answer, key=lambda each: each[1] == "never")
        never = {EXCHANGE: _("Never give up Options"), WEAPON: _("Always the main laser")}
        label = {
            "never": never.get(self._question.decision, _("Never use this Option")),
            "to_survive": _("From now on, to survive"),
            "oldest": _("Always the oldest"),
            "best": _("Always the best"),
        }.get(orders[0][1] if orders else "", _("Always do this"))
        action = Action("for-good", label, self._flip if orders else None, icon="icon-option")
        tip = meaning_of(*orders[0]) if orders else _("No standing order gives this answer.")
        return OptionControl(action, tip, self._for_good)
