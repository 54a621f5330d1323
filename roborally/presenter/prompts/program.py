"""Making a program: placing cards, their path, a bot's suggestion, and confirming."""

from functools import cached_property, lru_cache, partial
from itertools import takewhile

from msgspec.structs import replace

from roborally.engine import lookahead
from roborally.engine.cards import Card
from roborally.engine.events import Programmed
from roborally.engine.geometry import Square
from roborally.engine.preview import Leg, preview
from roborally.engine.questions import AskProgram, Choice, Program
from roborally.engine.state import EMPTY_REGISTERS, Pair, Registers
from roborally.engine.variants.moving_flags import MovingFlags
from roborally.presenter.messages import Action, Message, Note, Tone
from roborally.presenter.prompts.base import Asking, PromptPresenter, Switch
from roborally.presenter.prompts.option_controls import OptionControl, OptionControls, held_controls
from roborally.presenter.prompts.path_warnings import is_fatal, path_warning
from roborally.presenter.prompts.power_down import PowerSwitch, breaker_note, disabled
from roborally.presenter.prompts.program_draft import ProgramDraft
from roborally.presenter.text.cards import card_name, lock_note
from roborally.presenter.text.damage import harm_in
from roborally.presenter.text.labels import labels
from roborally.presenter.text.names import listed
from roborally.table.commands import AskForSuggestion
from roborally.words import _, ngettext

# A screen asks for the same few paths every time that it draws.
_preview = lru_cache(32)(preview)


class ProgramPrompt(PromptPresenter):
    """Asks for a robot's five registers, with whatever its Options add."""

    secret = True

    def __init__(self, asking: Asking, question: AskProgram, power: PowerSwitch) -> None:
        super().__init__(asking)
        self.question = question
        self.cards = ProgramDraft(question)
        self.options = OptionControls(self.cards)
        self._power = power
        self._to_improve: Program | None = None  # as it was when a suggestion was asked for
        self._has_warned = False  # that a suggestion costs the medal

    # The answer

    @property
    def sits_out(self) -> bool:
        """Whether a power down takes the place of the program."""
        return self.question.may_power_down and self._power.on

    @property
    def draft(self) -> Program:
        return replace(self.cards.program, power_down=self.sits_out)

    def restore(self, draft: Choice) -> None:
        if isinstance(draft, Program):
            self.cards.adopt(draft)
            if self.question.may_power_down:
                self._power.on = draft.power_down

    @property
    def registers(self) -> Registers:
        return tuple(self.cards.placed.get(at, card) for at, card in enumerate(self.robot.registers))

    @property
    def next_register(self) -> int | None:
        """Where the next card goes, unless an Option takes it."""
        return None if self.options.taker else next(iter(self.cards.empty), None)

    def pick(self, card: Card) -> None:
        """Takes back a card that is in use, and puts any other where the next card goes."""
        taker = self.options.taker
        if self.cards.uses(card):
            self.cards.take_back(card)
        elif taker and self.cards.takes(taker, card):
            self.cards.give(taker, card)
            self.options.disarm()
            self.context.screen.alert("card")
        elif self.next_register is not None:
            self.put(self.next_register, card)

    def put(self, register: int, card: Card) -> None:
        self.cards.put(register, card)
        self.context.screen.alert("card")

    def pair(self, option: str, register: int, card: Card) -> None:
        self.cards.pair(option, register, card)
        self.options.disarm()
        self.context.screen.alert("card")

    def shift(self, register: int, step: int) -> int | None:
        """Moves a card to the next open register or the one before. Returns which, if it has moved."""
        registers, placed = self.question.registers, self.cards.placed
        if register not in placed or not 0 <= (at := registers.index(register) + step) < len(registers):
            return None
        self.put(registers[at], placed[register])
        return registers[at]

    def is_idle(self, card: Card) -> bool:
        """Whether picking this card would do nothing for the answer just now."""
        taker = self.options.taker
        return self.sits_out or bool(
            taker and not self.cards.uses(card) and not self.cards.takes(taker, card)
        )

    def confirm(self) -> None:
        self._power.send()
        self.answer(Program(power_down=True, redraw=self.question.redrawn) if self.sits_out else self.draft)

    def update(self) -> bool:
        if self._to_improve and self._to_improve != self.cards.program:
            self._to_improve = None  # the player has gone on without it
            return True
        match self.context.race.suggestion:
            case (prompt, Program() as program) if self._to_improve and prompt.id == self.prompt.id:
                self._to_improve = None
                self.restore(program)
                self.options.disarm()
                return True
        return False

    @property
    def _is_medal_at_stake(self) -> bool:
        return self.context.race.challenge is not None and not self.context.race.was_helped

    @property
    def _is_warning(self) -> bool:
        return self._has_warned and self._is_medal_at_stake

    def _ask_for_suggestion(self) -> None:
        if self._is_medal_at_stake and not self._has_warned:
            self._has_warned = True
            return
        self._to_improve = self.cards.program
        self.context.table.send(AskForSuggestion(self.prompt.id))

    # The path

    def legs(self, tried: Card | None = None) -> list[Leg]:
        """Where the program leads, with one more card if that is being tried out."""
        if self.sits_out or not self.context.race.settings.preview:
            return []
        cards, taker, registers, pairs = self.cards, self.options.taker, [*self.registers], self.cards.pairs
        if tried and taker and (suited := cards.registers_to_pair(taker, tried)):
            pairs += (Pair(suited[-1], tried, taker),)
        elif tried and self.next_register is not None:
            registers[self.next_register] = tried
        state = self.view.state.with_robot(self.robot.seat, orders=self.orders.followed_by(self.robot).orders)
        return _preview(replace(self.view, state=state), tuple(registers), pairs, cards.program.switched_on)

    def settled_legs(self, tried: Card | None) -> int:
        """How many legs of the path stand whether or not that card is played."""
        legs = self.legs()
        if not self.options.taker:
            return len(legs)
        changed = self.legs(tried)
        return next((at for at, leg in enumerate(changed) if [leg] != legs[at : at + 1]), len(changed))

    @property
    def fatal_register(self) -> int | None:
        legs = self.legs()
        return len(legs) - 1 if legs and is_fatal(legs[-1]) else None

    @cached_property
    def flag_track(self) -> list[Square | None]:
        """Where the next flag is after each phase, if it is going to move."""
        view, flag = self.view, self.robot.flags
        if not (
            view.settings.preview and MovingFlags.name in view.board.rules and flag < len(view.state.flags)
        ):
            return []
        squares = lookahead.flag_ahead(view, flag)
        return [] if set(squares) == {view.state.flags[flag].square} else squares

    # What it says

    @property
    def title(self) -> str:
        if self.sits_out:
            return _("Sit this round out")
        if not (empty := self.cards.empty):
            return _("Confirm your program")
        return _("Fill your last register") if len(empty) == 1 else _("Fill your registers")

    @property
    def is_one_of_two(self) -> bool:
        return any(each.blocks_for is not None for each in self.context.race.seats)

    @property
    def registers_title(self) -> str:
        if not self.is_one_of_two:
            return _("Your registers")
        is_racer = self.context.race.seats[self.robot.seat].blocks_for is None
        return _("Your racer") if is_racer else _("Your blocker")

    @property
    def note(self) -> Note | None:
        if self.options.is_armed:
            return self.options.note
        legs = self.legs()
        warning = path_warning(legs)
        if warning and warning.tone == Tone.DANGER:
            return warning
        if self._is_warning:
            return Note(_("It costs the medal. Ask again if you are sure."), Tone.WARNING, "icon-warning")
        locks = lock_note(self.robot) if self.robot.locked else None
        return breaker_note(self.robot, legs) or warning or self.options.note or locks

    @property
    def note_or_reminder(self) -> Note:
        return self.note or Note(_("One card is played in each phase."))

    @property
    def path_caveat(self) -> str:
        return _("The path ignores other robots") if self.legs() else ""

    def whereabouts(self, card: Card, short: bool) -> tuple[str, str | None]:
        """Where a card from the hand has gone, and the Option that has it, if one has."""
        if store := next((option for option, each in self.cards.stored.items() if each == card), None):
            return _("Stored"), store
        pair = next((each for each in self.cards.pairs if each.card == card), None)
        if (register := pair.register if pair else self.cards.register_of(card)) is None:
            return "", None
        label = _("In {number}") if short else _("Register {number}")
        return label.format(number=register + 1), pair.option if pair else None

    def time_out_text(self) -> str:
        if self.sits_out or not (empty := self.cards.empty):
            return super().time_out_text()
        filled = self._as_programmed()
        names = [f"{at + 1} ({card_name(card)})" if (card := filled[at]) else str(at + 1) for at in empty]
        text = ngettext(
            "Register {registers} was filled at random.",
            "Registers {registers} were filled at random.",
            len(empty),
        )
        return text.format(registers=listed(names))

    def _as_programmed(self) -> Registers:
        """The table tells once all programs are in, and never to a shared screen."""
        now, moments = self.view.state.round, reversed(self.context.race.moments)
        for event, state in takewhile(lambda each: each.state.round >= now, moments):
            if isinstance(event, Programmed) and (event.seat, state.round) == (self.robot.seat, now):
                return event.registers
        return EMPTY_REGISTERS

    # What it offers

    def confirm_action(self) -> Action:
        if self.sits_out:
            return Action("confirm", _("Power down"), self.confirm, "main")
        if missing := len(self.cards.empty):
            label = ngettext("{count} register empty", "{count} registers empty", missing)
            return Action("confirm", label.format(count=missing), None, "main")
        return Action("confirm", _("Confirm"), self.confirm, "main")

    def clear_action(self) -> Action:
        return Action(
            "clear", _("Clear"), self.cards.clear if self.cards.placed or self.cards.stored else None
        )

    def suggest_action(self, short: bool) -> Action | None:
        if not self.context.race.settings.suggestions or not self.question.registers:
            return None
        label = _("Suggest") if short else _("Suggest a program")
        label = _("No medal?") if self._is_warning else label
        return Action("suggest", label, None if self._to_improve else self._ask_for_suggestion)

    def switch(self) -> Switch | None:
        if self.context.race.settings.power_down == "announced":
            return self._power.for_next_round(self.robot)
        switch = self._power.for_this_round(self.robot)
        return switch if self.question.may_power_down else disabled(switch, self.context)

    def option_controls(self) -> tuple[list[OptionControl], list[OptionControl]]:
        """Those that take part in programming, and then one for each other Option, to read about it."""
        active = [*self.options.controls(), OptionControl(self.orders.open_action(), labels().about_orders)]
        return active, held_controls(self.robot, active, self.orders.open)

    def redraw_question(self) -> Message | None:
        """In place of the cards, while the player is asked whether to trade them."""
        if not self.options.asks_to_redraw:
            return None
        cost = harm_in(lookahead.own_damage(self.view, 1), self.context.name(self.robot.seat), self.robot)
        return self.options.redraw_question(cost, partial(self.answer, Program(redraw=True)))
