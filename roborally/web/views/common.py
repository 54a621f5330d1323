"""Blocks that the lobby, the race and the results share."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import islice

from roborally.presenter.log import Log as Lines
from roborally.presenter.messages import Action, Note
from roborally.presenter.text.labels import labels
from roborally.presenter.text.page import page_words
from roborally.presenter.text.teams import team_name
from roborally.table.players import MAX_CHAT, MODELS, Model
from roborally.web import qr
from roborally.web.blocks import Block, Choice, Choices, Field, Log, Mark, Picture, Row, Rows, Text
from roborally.web.controls import Controls

LOG_LINES = 60
TEAM_SIGNS = ("team-circle", "team-triangle", "team-diamond", "team-star")


def mark_of(note: Note) -> Mark:
    return Mark(note.icon, note.text, note.tone)


def team_mark(team: int | None) -> list[Mark]:
    return [] if team is None else [Mark(TEAM_SIGNS[team], hue=f"team-{team}", meaning=team_name(team))]


def log_blocks(log: Lines, title: str, controls: Controls) -> list[Block]:
    lines = []
    for line in islice(log.newest_first(), LOG_LINES):
        name = line.name if line.text.startswith(line.name) else ""
        lines.append((str(line.kind), name, line.text[len(name) :], line.model))
    say = Field(controls.field("say", log.say), log.hint, MAX_CHAT, send=page_words().send)
    if not log.has_team:
        return [Log(title, lines), say]
    audiences = [
        controls.button(
            Action(f"say-to:{name}", label, partial(log.address, to_team)), on=to_team == log.to_team
        )
        for name, label, to_team in (("all", labels().everyone, False), ("team", labels().the_team, True))
    ]
    return [Log(title, lines), Rows("", [Row(labels().who_hears, buttons=audiences)], "audience"), say]


def robot_picker(
    own: Model | None, taken: Collection[Model], choose: Callable[[Model], object], controls: Controls
) -> Choices:
    words, choices = page_words(), []
    for model in MODELS:
        label, perform = (words.taken, None) if model in taken else (model.title(), partial(choose, model))
        action = Action(f"robot:{model}", label, perform, icon=f"robot-{model}")
        choices.append(Choice(controls.button(action, on=model == own), model))
    return Choices(words.pick_your_robot, choices, "robots")


def invitation(url: str | None) -> Sequence[Block]:
    words = page_words()
    if not url:
        return ()
    address = url.removeprefix("http://").rstrip("/")
    return Picture(qr.as_svg(url), words.scan_to_play), Text(address, words.same_network)
