"""The shapes in which the presenter hands words to a screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from roborally.table.players import Model


class Tone(StrEnum):
    """What kind of news something is. Each screen has its own colour for each."""

    PLAIN = auto()
    MUTED = auto()
    NOTICE = auto()
    GOOD = auto()
    WARNING = auto()
    DANGER = auto()


@dataclass(frozen=True)
class Action:
    """Something that the person can do now. A screen shows it as a button, and picks its key by its name."""

    name: str
    label: str
    perform: Callable[[], object] | None  # None while it cannot be done
    look: Literal["plain", "main", "danger"] = "plain"
    icon: str | None = None


@dataclass(frozen=True)
class Message:
    """Something to tell the person, with what they can do about it."""

    title: str
    text: str = ""
    actions: Sequence[Action] = ()
    icon: str = "icon-warning"
    tone: Tone | Model | None = Tone.NOTICE  # or a robot's colour; None leaves the icon its own colours


class Note(NamedTuple):
    """A remark of a few words."""

    text: str
    tone: Tone = Tone.MUTED
    icon: str | None = None
