"""The settings of a table, as the lobby shows them."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from roborally.courses.library import built_in
from roborally.engine.settings import ROBOTS_FOR_FOUR_LIVES, Settings, Timer
from roborally.table.lobby.teams import robots_each
from roborally.table.plans import usual_settings
from roborally.table.table import Table
from roborally.table.views import LobbyView
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, Setting, choice, link, on_or_off
from roborally.ui.state.starts import FIRST_GAME
from roborally.words import _

ROUND_LIMITS = (10, 20, 30)
TIMER_SECONDS = (30, 60, 90, 120)
PROMPT_SECONDS = (10, 20, 30)
ROW = 32
SETTINGS_HEIGHT = 50 + 8 * ROW


def _edges(lobby: LobbyView) -> Setting:
    board = lobby.course.board
    if {*board.walled().walls} == {*board.walls}:
        only = [(lobby.settings.edges, _("Walled by the course"))]
        return Setting("edges", _("Edges"), only, _("This course has a wall all round it."))
    either = [("open", _("Open")), ("walled", _("Walled"))]
    return Setting("edges", _("Edges"), either, _("A robot that drives over an open edge is destroyed."))


def _power_down(lobby: LobbyView) -> Setting:
    if "no_power_down" in lobby.course.board.rules:
        only = [(lobby.settings.power_down, _("Not on this course"))]
        return Setting("power_down", _("Power down"), only, _("Nobody may power down."))
    return Setting(
        "power_down",
        _("Power down"),
        [("announced", _("Announced")), ("immediate", _("Immediate"))],
        _("A power down clears damage. It is announced a round ahead, or takes a program’s place."),
    )


def _rules(lobby: LobbyView) -> list[Setting]:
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
        _power_down(lobby),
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
        Setting(
            "options",
            _("Options"),
            on_or_off(),
            _("A robot that ends a round on an upgrade site draws an Option, such as a weapon or a shield."),
        ),
    ]


def _timers(lobby: LobbyView) -> Iterator[Setting]:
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


def _aids() -> list[Setting]:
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


class SettingsPanel:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._page = "rules"

    def draw(self, ui: Ui, rect: Rect, lobby: LobbyView, on_network: bool) -> None:
        ui.box(rect)
        inner = rect.inflate(-2 * theme.PAD, 0)
        head = cut(inner, "top", 40)
        ui.caption(_("Settings"), head.midleft)
        if lobby.i_am_opener:
            self._draw_presets(ui, head, usual_settings(on_network, lobby.course.timer))
        pages = [("rules", _("Rules")), ("timers", _("Timers and aids"))]
        choice(ui, "page", cut(inner, "top", ROW - 4, 8), pages, self._page, self._turn_to)
        for setting in _rules(lobby) if self._page == "rules" else (*_timers(lobby), *_aids()):
            row = cut(inner, "top", ROW - 5, 5)
            ui.explain(row, setting.meaning, setting.field)
            options = cut(row, "right", 210 if row.w > 340 else 192, 4)
            ui.text(setting.label, row.midleft, plain(14), width=row.w)
            field = setting.field.partition(".")[0]  # two rows share the timer
            is_open = lobby.i_am_opener and len(setting.options) > 1
            choose = partial(self._change, lobby.settings, field) if is_open else None
            choice(ui, setting.field, options, setting.options, getattr(lobby.settings, field), choose)

    def _draw_presets(self, ui: Ui, head: Rect, settings: Settings) -> None:
        usual = Button("standard", _("Standard"), partial(self._table.choose_settings, settings))
        first = Button("first-game", _("First game"), self._first_game)
        x = head.right - ui.measure(usual.label, bold(14)) - 18
        ui.explain(
            link(ui, (x, head.centery), first, "midright"),
            _("The easiest course, with unlimited lives and both aids, and no Options or timer."),
            first.name,
        )
        ui.explain(
            link(ui, head.midright, usual, "midright"),
            _("The usual rules, with three lives and Options."),
            usual.name,
        )

    def _turn_to(self, page: str) -> None:
        self._page = page

    def _change(self, settings: Settings, field: str, value: object) -> None:
        self._table.choose_settings(replace(settings, **{field: value}))

    def _first_game(self) -> None:
        self._table.choose_course(built_in()[0])
        self._table.choose_settings(FIRST_GAME)
