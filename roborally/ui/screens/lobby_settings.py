"""The settings of a table, as the lobby shows them."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from roborally.courses.library import built_in
from roborally.engine.settings import ROBOTS_FOR_FOUR_LIVES
from roborally.table.plans import usual_settings
from roborally.table.table import Table
from roborally.table.views import LobbyView
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, Setting, choice, link, on_or_off
from roborally.ui.screens.starts import FIRST_GAME
from roborally.words import _

ROUND_LIMITS = (10, 20, 30)
ROW = 32
SETTINGS_HEIGHT = 46 + 8 * ROW


def _settings(lobby: LobbyView) -> list[Setting]:
    now = lobby.settings
    lives = (3, 4) if len(lobby.seats) >= ROBOTS_FOR_FOUR_LIVES or now.lives == 4 else (3,)
    limits = sorted({*ROUND_LIMITS, now.max_rounds or ROUND_LIMITS[0]})
    return [
        Setting(
            "lives",
            _("Lives"),
            [*((count, str(count)) for count in lives), (None, _("Unlimited"))],
            _("A robot with no life left is out. Four lives need five or more robots."),
        ),
        Setting(
            "edges",
            _("Edges"),
            [("open", _("Open")), ("walled", _("Walled"))],
            _("A robot that drives over an open edge is destroyed."),
        ),
        Setting(
            "power_down",
            _("Power down"),
            [("announced", _("Announced")), ("immediate", _("Immediate"))],
            _("A power down clears damage. It is announced a round ahead, or takes a program’s place."),
        ),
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


def draw_settings(ui: Ui, rect: Rect, table: Table, lobby: LobbyView, on_network: bool) -> None:
    def change(field: str, value: object) -> None:
        table.choose_settings(replace(lobby.settings, **{field: value}))

    def first_game() -> None:
        table.choose_course(built_in()[0])
        table.choose_settings(FIRST_GAME)

    ui.box(rect)
    inner = rect.inflate(-2 * theme.PAD, 0)
    head = cut(inner, "top", 40)
    ui.caption(_("Settings"), head.midleft)
    if lobby.i_am_opener:
        usual = Button(
            "standard",
            _("Standard"),
            partial(table.choose_settings, usual_settings(on_network, lobby.course.timer)),
        )
        x = head.right - ui.measure(usual.label, bold(14)) - 18
        preset = link(ui, (x, head.centery), Button("first-game", _("First game"), first_game), "midright")
        ui.explain(
            preset,
            _("The easiest course, with unlimited lives, the path preview and suggestions."),
            "first-game",
        )
        ui.explain(
            link(ui, head.midright, usual, "midright"), _("The usual rules, with three lives."), "standard"
        )
    for setting in _settings(lobby):
        row = cut(inner, "top", ROW - 5, 5)
        ui.explain(row, setting.meaning, setting.field)
        options = cut(row, "right", 210 if row.w > 340 else 192, 4)
        ui.text(setting.label, row.midleft, plain(14), width=row.w)
        choose = partial(change, setting.field) if lobby.i_am_opener else None
        choice(ui, setting.field, options, setting.options, getattr(lobby.settings, setting.field), choose)
