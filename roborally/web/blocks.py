"""All that a page is told: words, controls and what to draw. `page/types.js` has the same shapes.

A hue names a colour in the page's style sheet: a `Tone`, a robot's model, an Option's family,
or "team-0" to "team-3". Places on the board are in squares.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct


class _Data(Struct, frozen=True, omit_defaults=True):
    pass


class _Block(_Data, frozen=True, tag=str.lower):
    pass


class Button(_Data, frozen=True):
    name: str  # the page picks its key by this
    label: str
    control: str | None = None  # what to send when it is pressed; None while it cannot be
    look: str = "plain"  # or "main", "danger", "switch", or "icon" for one that hides its label
    icon: str | None = None
    on: bool | None = None  # for one that can be chosen or switched
    detail: str = ""


class Mark(_Data, frozen=True):
    """An icon, with a few words or a number."""

    icon: str | None
    text: str = ""
    hue: str | None = None
    meaning: str = ""  # for a screen reader, or a pointer that rests on it


# Below the board


class Face(_Data, frozen=True):
    """A program card."""

    priority: int
    kind: str
    art: str
    title: str


class Slot(_Data, frozen=True):
    """A register, or a card's place in the hand."""

    meaning: str
    face: Face | None = None
    number: str = ""
    states: Sequence[str] = ()  # such as "next", "used", "locked" or "fatal"
    option: str | None = None  # the icon of the Option that has the card
    paired: Face | None = None
    press: Button | None = None
    drop: str | None = None  # the control that takes a dragged card


class Registers(_Block, frozen=True):
    title: str
    slots: Sequence[Slot]


class Hand(_Block, frozen=True):
    title: str
    slots: Sequence[Slot]
    drop: str
    options: Button | None = None
    option_icons: Sequence[str] = ()
    note: Mark | None = None


class Text(_Block, frozen=True):
    title: str
    text: str = ""
    icon: str | None = None
    hue: str | None = None


class Buttons(_Block, frozen=True):
    buttons: Sequence[Button]


class Choice(_Data, frozen=True):
    button: Button
    hue: str | None = None
    angle: int = 0  # of the button's icon
    face: Face | None = None
    badge: str = ""


class Choices(_Block, frozen=True):
    title: str
    choices: Sequence[Choice]
    look: Literal["answers", "robots"] = "answers"


class Row(_Data, frozen=True):
    title: str
    text: str = ""
    icon: str | None = None
    hue: str | None = None
    lead: str = ""  # a place in the results
    marks: Sequence[Mark] = ()
    buttons: Sequence[Button] = ()
    is_own: bool = False
    detail: str = ""  # on a line of its own


class Rows(_Block, frozen=True):
    title: str
    rows: Sequence[Row]
    look: Literal["list", "options", "crew", "pairs", "audience"] = "list"


class Log(_Block, frozen=True):
    title: str
    lines: Sequence[tuple[str, str, str, str | None]]  # newest first: kind, a leading name, the rest, a hue


class Field(_Block, frozen=True):
    control: str
    label: str
    limit: int
    value: str = ""
    send: str = ""  # the label of its button. Without one, the text is sent on leaving the field


class Card(_Block, frozen=True):
    """An Option."""

    title: str
    icon: str
    hue: str
    kind: str
    text: str
    orders_title: str = ""
    orders: Sequence[Button] = ()
    meaning: str = ""  # of the order that is on


class Picture(_Block, frozen=True):
    svg: str
    meaning: str


Block = Registers | Hand | Text | Buttons | Choices | Rows | Log | Field | Card | Picture


# On the board


class Pose(NamedTuple):
    x: float
    y: float
    angle: float = 0
    size: float = 1
    opacity: float = 1


class Sprite(_Data, frozen=True):
    key: str
    art: str
    poses: Sequence[Pose]  # it passes through them in the course of the beat
    hue: str | None = None
    text: str = ""
    look: str = ""  # "robot", "asleep", "follower", "flag" or "step"
    marks: Sequence[Mark] = ()


class Stroke(_Data, frozen=True):
    path: str  # as in SVG
    hue: str
    look: Literal[
        "driven", "carried", "beam", "frame", "offer", "mate-driven", "mate-carried", "pointer", "shade"
    ]


class Tag(_Data, frozen=True):
    x: float
    y: float
    mark: Mark


class Machine(_Data, frozen=True):
    """The moving part of a belt, a gear or a pusher."""

    x: int
    y: int
    art: str
    turn: str  # a CSS transform, for the whole square
    motion: Sequence[str]  # the same, that the part passes through
    cues: Sequence[str]  # it moves for a scene that has one of these


class Floor(_Data, frozen=True):
    svg: str
    columns: int
    rows: int
    machines: Sequence[Machine] = ()
    cover: str = ""  # a picture of what lies over them


class Scene(_Data, frozen=True):
    meaning: str
    sprites: Sequence[Sprite]
    strokes: Sequence[Stroke]
    tags: Sequence[Tag]
    focus: Sequence[tuple[float, float]]  # to be kept in view, the most important first
    goal: Tag | None = None  # pointed to while it is out of view
    is_close_up: bool = False  # squares are to be tapped
    beat: int = 0
    beat_ms: int = 0
    cue: str = ""  # see `Machine`


# The whole page


class Clock(_Data, frozen=True):
    seconds: int
    share: float
    is_urgent: bool
    meaning: str


class Bar(_Data, frozen=True):
    title: str
    text: str
    icon: str | None = None
    menu: Button | None = None
    marks: Sequence[Mark] = ()
    clock: Clock | None = None


class Line(_Data, frozen=True):
    mark: Mark
    detail: str | None = None  # a line that has this is the taller kind
    button: Button | None = None


class PodiumStep(_Data, frozen=True):
    place: int
    name: str
    robots: Sequence[str]  # their art


class View(Struct, frozen=True):
    """A page gets all of these when it connects, and after that only those that have changed."""

    layout: Literal["page", "race", "playing", "sheet"]
    bar: Bar
    hue: str | None = None
    banner: Sequence[Block] = ()
    hero: str | None = None  # art, over the floor or in its place
    podium: Sequence[PodiumStep] = ()  # from the top; it takes the hero's place
    floor: Floor | None = None
    scene: Scene | None = None
    line: Line | None = None
    tray: Sequence[Block] = ()
    actions: Sequence[Button] = ()
    extras: Sequence[Button] = ()  # shown where there is room, and always there for the keys
    side: Sequence[Block] = ()  # only for a wide page
    news: str = ""  # for a screen reader to announce
    scope: str = ""
    name: str = ""  # for the browser to remember
    language: str = ""
    words: dict[str, str] = {}  # for what the page has to say by itself
    alert: tuple[int, str] = (0, "")  # a count, and the kind of the latest
    is_over: bool = False  # the table has closed, so losing the connection is no news
    others: Sequence[str] = ()  # the computers to try if this one stops answering
    should_move: bool = False  # to one of them, although this one answers
    backup: str = ""  # for the page to bring there
