"""Announcing a power down, and staying down."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from roborally.engine.dealing import may_power_down
from roborally.engine.game import Game
from roborally.engine.options.protection import CircuitBreaker
from roborally.engine.preview import Leg
from roborally.engine.questions import PowerDown
from roborally.engine.rounds import is_last_round
from roborally.engine.state import Robot
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Action, Message, Note, Tone
from roborally.presenter.prompts.base import Asking, PromptPresenter, Switch
from roborally.presenter.text.options import option_icon
from roborally.words import _, ngettext

SECOND_THOUGHTS_MS = 4000


@dataclass
class PowerSwitch:
    """Whether a person wants one robot powered down. It lasts for a round, over all of its prompts."""

    on: bool = False
    settled: bool = False  # at a shared screen it is set with the program

    def flip(self) -> None:
        self.on = not self.on

    def for_next_round(self, context: RaceContext, advice: str = "") -> Switch | None:
        """None if the course allows no power down."""
        if not may_power_down(Game(context.race.board, context.race.settings, context.state)):
            return None
        label, short = _("Power down in round {round}"), _("Down in round {round}")
        round_ = context.state.round + 1
        return Switch(label.format(round=round_), short.format(round=round_), self.on, self.flip, advice)


def power_advice(robot: Robot) -> str:
    return _("Power down to free your registers") if robot.locked else ""


def breaker_note(robot: Robot, legs: Sequence[Leg]) -> Note | None:
    last = legs[-1].robot if legs else robot
    if not (CircuitBreaker.would_trip(last)):
        return None
    text = _("At {damage} damage it powers you down").format(damage=CircuitBreaker.trips_at)
    return Note(text, Tone.WARNING, option_icon(CircuitBreaker.name))


class AnnouncePrompt(PromptPresenter):
    """Answers from the switch once every program is in. A damaged player has a few seconds to change it."""

    def __init__(self, asking: Asking, power: PowerSwitch) -> None:
        super().__init__(asking)
        self._power = power
        is_last = is_last_round(self.context.state, self.context.race.settings)
        self._left_ms = SECOND_THOUGHTS_MS if self.robot.damage and not power.settled and not is_last else 0

    @property
    def title(self) -> str:
        return _("Power down next round?")

    @property
    def draft(self) -> PowerDown:
        return PowerDown(self._power.on)

    @property
    def _seconds(self) -> int:
        return ceil(self._left_ms / 1000)

    def update(self, elapsed_ms: int) -> bool:
        before = self._seconds
        self._left_ms -= 0 if self.context.race.paused_by else elapsed_ms
        if self._left_ms <= 0:
            self.confirm()
        return self._seconds != before

    def message(self) -> Message:
        title = ngettext(
            "The round starts in {count} second", "The round starts in {count} seconds", self._seconds
        )
        text = _(
            "You have {damage} damage. Powering down clears it all, but you get no cards in round {round}."
        )
        text = text.format(damage=self.robot.damage, round=self.context.state.round + 1)
        return Message(title.format(count=self._seconds), text, icon="icon-power")

    def switch(self) -> Switch | None:
        return self._power.for_next_round(self.context, power_advice(self.robot))

    def confirm_action(self) -> Action:
        return Action("confirm", _("Start now"), self.confirm, "main")


class StayDownPrompt(PromptPresenter):
    """Asks whether a robot that has sat a round out sits out the next one too."""

    @property
    def title(self) -> str:
        return _("Stay powered down?")

    @property
    def draft(self) -> PowerDown:
        return PowerDown(False)

    def time_out_text(self) -> str:
        return _("The robot powers up.")

    def message(self) -> Message:
        details = {"name": self.context.name(self.robot.seat), "round": self.context.state.round + 1}
        title = _("Does {name} run in round {round}?").format(**details)
        if self.robot.damage:
            text = _("The robot has taken {damage} damage while it was down. Another round down clears that.")
        else:
            text = _("The robot has no damage.")
        actions = (
            Action("confirm", _("Power up"), self.confirm, "main"),
            Action("stay-down", _("Stay down"), partial(self.answer, PowerDown(True))),
            *self.orders_actions(),
        )
        return Message(title, text.format(damage=self.robot.damage), actions, "icon-power")
