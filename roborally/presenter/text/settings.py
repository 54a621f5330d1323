"""The settings of a table in words: each with its label, its choices and what it means."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from roborally.bots import LEVELS
from roborally.engine.settings import ROBOTS_FOR_FOUR_LIVES, Timer
from roborally.engine.variants.hardships import NoPowerDown
from roborally.table.lobby.teams import robots_each
from roborally.table.views import LobbyView
from roborally.words import _

ROUND_LIMITS = (10, 20, 30)
TIMER_SECONDS = (30, 60, 90, 120)
PROMPT_SECONDS = (10, 20, 30)


class Setting(NamedTuple):
    field: str
    label: str
    options: Sequence[tuple[Any, str]]  # each value with its label
    meaning: str


def on_or_off() -> list[tuple[bool, str]]:
    return [(True, _("On")), (False, _("Off"))]


def bot_level() -> Setting:
    labels = {"easy": _("Easy"), "normal": _("Normal"), "hard": _("Hard")}
    return Setting(
        "level", _("Bot"), [(each, labels[each]) for each in LEVELS], _("How well this bot plays.")
    )


def _edges(lobby: LobbyView) -> Setting:
    if not lobby.course.board.has_open_edges:
        only = [(lobby.settings.edges, _("Walled by the course"))]
        return Setting("edges", _("Edges"), only, _("This course has a wall all round it."))
    either = [("open", _("Open")), ("walled", _("Walled"))]
    return Setting("edges", _("Edges"), either, _("A robot that drives over an open edge is destroyed."))


def _power_down(lobby: LobbyView) -> Iterator[Setting]:
    if NoPowerDown.name in lobby.course.board.rules:
        only = [(lobby.settings.power_down, _("Not on this course"))]
        yield Setting("power_down", _("Power down"), only, _("Nobody may power down."))
        return
    yield Setting(
        "power_down",
        _("Power down"),
        [("announced", _("Announced")), ("immediate", _("Immediate"))],
        _("A power down clears damage. It is announced a round ahead, or takes a program’s place."),
    )
    yield Setting(
        "who_powers_down",
        _("Who powers down"),
        [("anyone", _("Anyone")), ("damaged", _("If damaged"))],
        _("Who may power down: any robot, or only one that has damage, as the rulebook says."),
    )


def rule_settings(lobby: LobbyView) -> list[Setting]:
    now, robots = lobby.settings, len(lobby.seats) * robots_each(lobby.course.board)
    lives = (3, 4) if robots >= ROBOTS_FOR_FOUR_LIVES or now.lives == 4 else (3,)
    limits = sorted({*ROUND_LIMITS, now.max_rounds or ROUND_LIMITS[0]})
    return [
        Setting(
            "lives",
            _("Lives"),
            [*((count, str(count)) for count in lives), (None, _("Unlimited"))],
            _("A robot with no life left is out. Four lives need five or more robots."),
        ),
        _edges(lobby),
        *_power_down(lobby),
        Setting(
            "flags_per_round",
            _("Flags per round"),
            [("one", _("One")), ("any", _("Any"))],
            _("How many flags a robot can touch in one round."),
        ),
        Setting(
            "finish",
            _("Race ends with"),
            [("first", _("First home")), ("all", _("All home"))],
            _("Whether the race goes on for the places behind the winner."),
        ),
        Setting(
            "max_rounds",
            _("Round limit"),
            [(None, _("None")), *((limit, str(limit)) for limit in limits)],
            _("After that round the race ends, and whoever has most flags wins."),
        ),
    ]


def options_setting() -> Setting:
    meaning = _("A robot that ends a round on an upgrade site draws an Option, such as a weapon or a shield.")
    return Setting("options", _("Options"), on_or_off(), meaning)


def timer_settings(lobby: LobbyView) -> Iterator[Setting]:
    timer, prompt = lobby.settings.timer, lobby.settings.prompt_seconds
    seconds = (timer or lobby.course.timer or Timer("last")).seconds
    yield Setting(
        "timer",
        _("Timer"),
        [
            (None, _("Off")),
            (Timer("last", seconds), _("Last")),
            (Timer("everyone", seconds), _("All")),
        ],
        _(
            "Who is timed: the last person still programming, while others wait, or everyone. "
            "When time is up, empty registers are filled at random."
        ),
    )
    if timer:
        yield Setting(
            "timer.seconds",
            _("Seconds"),
            [(replace(timer, seconds=each), str(each)) for each in sorted({*TIMER_SECONDS, seconds})],
            _("How long the timer gives for each robot."),
        )
    if lobby.settings.options:
        yield Setting(
            "prompt_seconds",
            _("Option prompts"),
            [
                (None, _("Off")),
                *((each, f"{each} s") for each in sorted({*PROMPT_SECONDS, prompt or PROMPT_SECONDS[0]})),
            ],
            _("How long you have to decide on an Option in mid-round, when it keeps another person waiting."),
        )


def aid_settings() -> list[Setting]:
    return [
        Setting(
            "preview",
            _("Path preview"),
            on_or_off(),
            _("While you place cards, the board shows where they lead if no other robot gets in the way."),
        ),
        Setting(
            "suggestions",
            _("Suggestions"),
            on_or_off(),
            _("Any player can ask a bot to suggest a program."),
        ),
    ]
