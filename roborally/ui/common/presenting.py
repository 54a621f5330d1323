"""Gives the presenter's tones their colours, and its actions their keys."""

from collections.abc import Mapping

from roborally.presenter.messages import Action, Message, Tone
from roborally.table.players import Model
from roborally.ui.kit import theme
from roborally.ui.kit.messages import MessageBox
from roborally.ui.kit.widgets import Button

Keys = Mapping[str, int]  # by the name of an action

COLORS: dict[str, theme.Color] = {
    Tone.PLAIN: theme.TEXT,
    Tone.MUTED: theme.MUTED,
    Tone.NOTICE: theme.GOLD,
    Tone.GOOD: theme.GOOD,
    Tone.WARNING: theme.DAMAGE,
    Tone.DANGER: theme.DANGER,
    **theme.ROBOT_COLORS,
}


def color_of(tone: Tone | Model) -> theme.Color:
    return COLORS[tone]


def as_button(action: Action, key: int | None = None) -> Button:
    return Button(action.name, action.label, action.perform, key, action.look, action.icon)


def as_box(message: Message, keys: Keys | None = None) -> MessageBox:
    buttons = [as_button(each, (keys or {}).get(each.name)) for each in message.actions]
    color = color_of(message.tone) if message.tone else None
    return MessageBox(message.title, message.text, buttons, message.icon, color)
