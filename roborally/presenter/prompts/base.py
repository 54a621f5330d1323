"""What every kind of prompt has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from roborally.engine.geometry import Square
from roborally.engine.questions import Choice
from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action, Note
from roborally.presenter.prompts.standing_orders import StandingOrders
from roborally.table.views import Prompt
from roborally.words import _


class Switch(NamedTuple):
    """The power-down switch, as a prompt offers it."""

    label: str
    short_label: str
    on: bool
    flip: Callable[[], None] | None  # None if this robot may not power down
    advice: str = ""  # why to turn it on, or why it cannot be

    @property
    def calls_attention(self) -> bool:
        return bool(self.advice and self.flip) and not self.on


class Asking(NamedTuple):
    """All that the queue hands to a new prompt."""

    context: LiveRace
    prompt: Prompt
    orders: StandingOrders  # of the robot that is asked
    submit: Callable[["PromptPresenter", Choice], None]


class PromptPresenter(ABC):
    """One question to one person: what it says, and the answer in the making."""

    secret = False  # at a shared screen it waits until the screen has been passed on
    keeps_title = False  # even once the others are waiting

    def __init__(self, asking: Asking) -> None:
        self.context, self.prompt, self.orders, self._submit = asking
        self.view = self.prompt.view
        self.robot = self.view.robot

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def draft(self) -> Choice:
        """The answer as it stands, which is given if time runs out."""

    def restore(self, draft: Choice) -> None:  # noqa: B027 (optional)
        """Starts from a draft that the person made earlier, maybe at another screen."""

    @property
    def spot(self) -> Square:
        """What to keep in view, on a board that is too large to show whole."""
        return self.robot.square

    @property
    def note(self) -> Note | None:
        """The one thing that most needs saying about the draft."""
        return None

    def time_out_text(self) -> str:
        """What became of the question, now that the timer has answered it."""
        return _("Your choice was sent as it stood.")

    def update(self) -> bool:
        """Returns whether there is anything new to show."""
        return False

    def orders_actions(self) -> list[Action]:
        """The way to the standing orders, for a robot that has any."""
        return [self.orders.open_action()] if self.robot.options else []

    def answer(self, choice: Choice) -> None:
        self._submit(self, self.with_orders(choice))

    def confirm(self) -> None:
        self.answer(self.draft)

    def with_orders(self, choice: Choice) -> Choice:
        """Changes to the standing orders travel with the next answer."""
        return replace(choice, orders=tuple((dict(self.orders.changes) | dict(choice.orders)).items()))
