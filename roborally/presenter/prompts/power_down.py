"""The power-down switch, and the questions about powering down."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from roborally.engine.dealing import may_power_down, may_power_down_with
from roborally.engine.game import Game
from roborally.engine.options.protection import CircuitBreaker
from roborally.engine.preview import Leg
from roborally.engine.questions import PowerDown
from roborally.engine.rounds import is_last_round
from roborally.engine.state import Robot, Seat
from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action, Message, Note, Tone
from roborally.presenter.prompts.base import PromptPresenter, Switch
from roborally.presenter.text.options import option_icon
from roborally.table.commands import SetPowerDown
from roborally.words import _


class PowerSwitch:
    """Whether a person wants one robot powered down. The table is told, and announces from it."""

    def __init__(self, context: LiveRace, seat: Seat, round_: int) -> None:
        self._context, self._seat, self._round = context, seat, round_
        self.on = seat in context.race.powering_down
        self.is_set = False  # the person has flipped it, or has confirmed a program beside it

    def flip(self) -> None:
        self.on = not self.on
        self.send()

    def send(self) -> None:
        self.is_set = True
        self._context.table.send(SetPowerDown(self._seat, self._round, self.on))

    def for_this_round(self, robot: Robot) -> Switch:
        return Switch(_("Power down now"), _("Power down now"), self.on, self.flip, _advice(robot))

    def for_next_round(self, robot: Robot) -> Switch | None:
        """None if there is no next round, or if the course lets no robot power down."""
        race, state = self._context.race, self._context.state
        if is_last_round(state, race.settings):
            return None
        label, short = _("Power down in round {round}"), _("Down in round {round}")
        round_, advice = self._round + 1, _advice(robot)
        switch = Switch(label.format(round=round_), short.format(round=round_), self.on, self.flip, advice)
        is_allowed = may_power_down_with(Game(race.board, race.settings, state), robot.damage)
        return switch if is_allowed else disabled(switch, self._context)


def disabled(switch: Switch, context: LiveRace) -> Switch | None:
    """The switch of a robot that may not power down. It says why, unless the course has no power down."""
    if not may_power_down(Game(context.race.board, context.race.settings, context.state)):
        return None
    return switch._replace(on=False, flip=None, advice=_("Only for a damaged robot"))


def _advice(robot: Robot) -> str:
    return _("Power down to free your registers") if robot.locked else ""


def breaker_note(robot: Robot, legs: Sequence[Leg]) -> Note | None:
    last = legs[-1].robot if legs else robot
    if not CircuitBreaker.would_trip(last):
        return None
    text = _("At {damage} damage it powers you down").format(damage=CircuitBreaker.trips_at)
    return Note(text, Tone.WARNING, option_icon(CircuitBreaker.name))


class PowerPrompt(PromptPresenter):
    """Asks whether a robot is powered down in the next round. Its message has the two answers."""

    @property
    def draft(self) -> PowerDown:
        return PowerDown(False)

    @abstractmethod
    def message(self) -> Message: ...

    def _question(self) -> str:
        details = {"name": self.context.name(self.robot.seat), "round": self.context.state.round + 1}
        return _("Does {name} run in round {round}?").format(**details)


class AnnouncePrompt(PowerPrompt):
    """Takes the place of the switch for someone who had none this round, as when a bot chose the cards."""

    @property
    def title(self) -> str:
        return _("Power down next round?")

    def time_out_text(self) -> str:
        return _("The robot keeps running.")

    def message(self) -> Message:
        actions = (
            Action("confirm", _("Keep running"), self.confirm, "main"),
            Action("stay-down", _("Power down"), partial(self.answer, PowerDown(True))),
            *self.orders_actions(),
        )
        text = _(
            "This round is already programmed. A power down clears all damage, and costs the next round."
        )
        return Message(self._question(), text, actions, "icon-power")


class StayDownPrompt(PowerPrompt):
    """Asks whether a robot that has sat a round out sits out the next one too."""

    @property
    def title(self) -> str:
        return _("Stay powered down?")

    def time_out_text(self) -> str:
        return _("The robot powers up.")

    def message(self) -> Message:
        if self.robot.damage:
            text = _("The robot has taken {damage} damage while it was down. Another round down clears that.")
        else:
            text = _("The robot has no damage.")
        actions = (
            Action("confirm", _("Power up"), self.confirm, "main"),
            Action("stay-down", _("Stay down"), partial(self.answer, PowerDown(True))),
            *self.orders_actions(),
        )
        return Message(self._question(), text.format(damage=self.robot.damage), actions, "icon-power")
