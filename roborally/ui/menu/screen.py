"""The first screen: start a game, go on with one, or join a table on the network."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame
from pygame import Rect

from roborally.presenter.solo.text import invitation
from roborally.presenter.tutorial.progress import learning_summary
from roborally.table.table import Table
from roborally.table.views import SavedGame
from roborally.ui.common.name_question import NameQuestion
from roborally.ui.editor.screen import open_editor
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.widgets import Button, Pager, button_face, keycap, link
from roborally.ui.menu.backdrop import backdrop
from roborally.ui.menu.big_screen import BigScreenChoice
from roborally.ui.menu.nearby import NearbyTables
from roborally.ui.menu.replays import ReplayList
from roborally.ui.menu.rows import ROW
from roborally.ui.menu.saved_games import SavedGames, draw_saved_game, saved_summary
from roborally.ui.settings import SettingsScreen
from roborally.ui.solo.screen import SoloScreen
from roborally.ui.state.app_state import AppState, Screen
from roborally.ui.state.table_setup import local_plan, network_plan, play_here, race_the_bots, resume
from roborally.ui.tutorial.screen import Learn
from roborally.words import _

SAVES_A_PAGE = 6


class Menu:
    """The main menu: the ways to play on the left, and the tables on the network on the right."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._nearby = NearbyTables(app_state)
        self._unfinished = SavedGames(app_state, app_state.read_saves)
        self._name = NameQuestion(app_state)
        self._big_screen = BigScreenChoice(app_state)
        self._listing_saves = False
        self._save_pages = Pager("saves")

    @property
    def _saves(self) -> list[SavedGame]:
        return self._unfinished.games or []

    def update(self, elapsed_ms: int) -> bool:
        return self._nearby.update() | self._unfinished.update()

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(backdrop(ui.surface.size))
        margin, width = (56, 420) if ui.area.w >= 1280 else (32, 380)
        height = 672 if ui.area.h >= 720 else 612
        self._draw_choices(ui, Rect(margin, ui.area.centery - height // 2, width, height))
        left = max(margin + width + 24, ui.area.w - 680)
        self._name.draw(ui, Rect(ui.area.w - 392, 32, 360, ui.area.h))
        self._nearby.draw(ui, Rect(left, 0, ui.area.w - left - 32, ui.area.h - 32), self._saves)
        if self._listing_saves and self._saves and not self._app_state.after_firewall:
            self._draw_saves(ui)
        self._big_screen.draw(ui)

    def _draw_choices(self, ui: Ui, column: Rect) -> None:
        links, choices = cut(column, "bottom", 24, 8), list(self._choices())
        ui.surface.blit(art.sprite("logo", ui.pixels(column).w), ui.pixels(cut(column, "top", 118)))
        tagline = _("Five cards, one plan. What could go wrong?")
        ui.text(tagline, cut(column, "top", 32, 16).midleft, plain(18), theme.MUTED, width=column.w)
        height = min(72, column.h // len(choices) - 6)
        for button, detail in choices:
            _draw_choice(ui, cut(column, "top", height, 6), button, detail)
        for button in (
            Button("replays", _("Replays"), partial(self._open, ReplayList), pygame.K_w),
            Button("settings", _("Settings"), partial(self._open, SettingsScreen), pygame.K_s),
            Button("quit", _("Quit"), self._app_state.quit),
        ):
            links.x = link(ui, links.midleft, button).right + 28

    def _choices(self) -> Iterator[tuple[Button, str]]:
        app_state, course = self._app_state, local_plan(self._app_state.preferences).course
        race = partial(race_the_bots, app_state)
        yield (
            Button("race", _("Race the bots"), race, pygame.K_r, "main", "icon-play"),
            _("Starts at once, on {course}").format(course=course.name),
        )
        yield (
            Button("solo", _("Solo"), partial(self._open, SoloScreen), pygame.K_u, icon="icon-cup"),
            invitation(app_state.preferences.solo),
        )
        yield (
            Button("learn", _("Learn"), partial(self._open, Learn), pygame.K_l, icon="icon-learn"),
            learning_summary(app_state.preferences.lessons_done),
        )
        yield (
            Button("play", _("Play here"), partial(play_here, app_state), pygame.K_p, icon="icon-person"),
            _("Pick a course and bots, or share this screen"),
        )
        yield (
            Button("host", _("Open a table"), self._host, pygame.K_o, icon="icon-network"),
            _("Friends on your network can join"),
        )
        yield (
            Button("big-screen", _("Big screen"), self._big_screen.choose, pygame.K_b, icon="icon-screen"),
            _("The race on a TV, and everyone on a phone"),
        )
        yield (
            Button(
                "editor", _("Course editor"), partial(open_editor, app_state), pygame.K_e, icon="icon-edit"
            ),
            _("Draw a course of your own, and race on it"),
        )
        if self._saves:
            show = partial(self._list_saves, True)
            yield (
                Button("continue", _("Continue"), show, pygame.K_c, icon="icon-replay"),
                saved_summary(self._saves[0]),
            )

    def _open(self, screen: Callable[[AppState], Screen]) -> None:
        self._app_state.show(screen(self._app_state))

    def _list_saves(self, listing: bool) -> None:
        self._listing_saves = listing

    def _draw_saves(self, ui: Ui) -> None:
        close = Button("close", _("Close"), partial(self._list_saves, False), pygame.K_ESCAPE)
        message = MessageBox(_("Unfinished games"), "", (close,), "icon-replay")
        body = draw_dialog(ui, message, min(len(self._saves), SAVES_A_PAGE) * (ROW + 6), 760)
        for saved in self._save_pages.page(ui, self._saves, SAVES_A_PAGE, (body.right, body.y - 32)):
            key = pygame.K_RETURN if saved is self._saves[0] else None
            button = Button(
                f"save:{saved.race}", _("Continue"), partial(resume, self._app_state, saved), key, "main"
            )
            draw_saved_game(ui, cut(body, "top", ROW, 6), self._app_state, saved, button)

    def _host(self) -> None:
        plan = network_plan(self._app_state.preferences)
        self._app_state.sit(partial(Table.host, plan, self._app_state.table_preferences), on_network=True)


def _draw_choice(ui: Ui, rect: Rect, button: Button, detail: str) -> None:
    ink, main = button_face(ui, rect, button), button.look == "main"
    apart = min(12, rect.h // 5)
    ui.sprite(button.icon or "icon-play", (rect.x + 36, rect.centery), 30, ink if main else theme.GOLD)
    ui.text(button.label, (rect.x + 70, rect.centery - apart), bold(20 if rect.h > 56 else 18), ink)
    muted = theme.mix(ink, theme.GOLD if main else theme.MUTED, 0.2 if main else 0.7)
    ui.text(detail, (rect.x + 70, rect.centery + apart + 2), plain(14), muted, width=rect.w - 82)
    if button.key:
        keycap(ui, button.key, (rect.right - 16, rect.centery - apart), on_gold=main)
