"""What a page may do just now."""

from collections.abc import Callable, Iterable

from roborally.engine.cards import Card
from roborally.engine.geometry import Square
from roborally.presenter.messages import Action, Message
from roborally.web.blocks import Block, Button, Buttons, Text
from roborally.web.gestures import Drop, Gesture, Point, Press, Write


class Controls:
    """The controls of one view, which are declared as it is laid out. A gesture can reach nothing else."""

    def __init__(self, scope: str = "") -> None:
        self.scope = scope
        self.point: Callable[[Square], object] | None = None
        self._presses: dict[str, Callable[[], object]] = {}
        self._drops: dict[str, Callable[[Card], object]] = {}
        self._fields: dict[str, Callable[[str], object]] = {}

    def button(self, action: Action, on: bool | None = None, look: str = "", detail: str = "") -> Button:
        control = None
        if action.perform:
            control = action.name
            while control in self._presses:  # a banner and a panel may use the same name
                control += "+"
            self._presses[control] = action.perform
        return Button(action.name, action.label, control, look or action.look, action.icon, on, detail)

    def buttons(self, actions: Iterable[Action | None]) -> list[Button]:
        return [self.button(action) for action in actions if action]

    def message(self, message: Message) -> list[Block]:
        text = Text(message.title, message.text, message.icon, message.tone)
        return [text, Buttons(self.buttons(message.actions))] if message.actions else [text]

    def drop(self, name: str, take: Callable[[Card], object]) -> str:
        self._drops[name] = take
        return name

    def field(self, name: str, take: Callable[[str], object]) -> str:
        self._fields[name] = take
        return name

    def perform(self, gesture: Gesture) -> None:
        """A gesture that was meant for an earlier view, or for none, is ignored."""
        match gesture:
            case Write(control, text) if control in self._fields:
                self._fields[control](text)
            case Press(self.scope, control) if control in self._presses:
                self._presses[control]()
            case Drop(self.scope, control, card) if control in self._drops:
                self._drops[control](card)
            case Point(self.scope, x, y) if self.point:
                self.point(Square(x, y))
