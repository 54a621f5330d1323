"""A line of the log, and those lines that tell who has said what, come or gone."""

from typing import Literal, NamedTuple

from roborally.presenter.text.rules import Topic
from roborally.table.players import Model
from roborally.table.views import ChatLine
from roborally.words import _


class LogLine(NamedTuple):
    text: str
    name: str = ""  # stands out where the text starts with it
    model: Model | None = None
    kind: Literal["heading", "event", "said", "insight"] = "event"
    topic: Topic | None = None  # the rule behind it
    entry: str = ""  # of that topic's catalogue
    other: str = ""  # a second name in the text
    moment: int | None = None  # that it tells of, as an index into the race's moments


def chat_line(line: ChatLine) -> LogLine:
    sentence = {
        "said": _("{name} to the team: {text}") if line.team else _("{name}: {text}"),
        "joined": _("{name} joined"),
        "left": _("{name} left"),
        "chose_course": _("{name} chose {text}"),
        "opens": _("{name} now runs the lobby"),
        "absent": _("Play went on without {name}, so a bot drives"),
        "away": _("{name} is away"),
        "goodbye": _("{name} left, so a bot drives"),
        "retired": _("{name} left and retires the robot"),
        "slow": _("{name} took too long, so a bot drives"),
        "barred": _("{name} was put out, so a bot drives"),
        "differed": _("{name} got another result than this computer"),
        "returned": _("{name} is back"),
        "new_computer": _("{name} is back, on another computer"),
        "took_over": _("{name} took over from a bot"),
    }[line.kind]
    text = sentence.format(name=line.name, text=line.text)
    return LogLine(text, line.name, line.model, "said" if line.kind == "said" else "event")
