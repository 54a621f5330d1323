"""The menu's way to a big screen: at a table of its own, or at one that a friend has opened."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from msgspec.structs import replace

from roborally.table.table import Preferences, Table
from roborally.table.views import Listing
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.widgets import Button, Pager
from roborally.ui.menu.nearby import TABLES_A_PAGE
from roborally.ui.menu.rows import ROW, draw_listing
from roborally.ui.state.app_state import AppState
from roborally.ui.state.table_setup import network_plan
from roborally.words import _


class BigScreenChoice:
    """It opens a table at once, unless there are others to choose from."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._is_asking = False
        self._pages = Pager("big-screen-tables")

    @property
    def _tables(self) -> Sequence[Listing]:
        browser = self._app_state.browser
        return [each for each in browser.tables if not each.refusal] if browser else ()

    def choose(self) -> None:
        self._is_asking = bool(self._tables)
        if not self._is_asking:
            self._host()

    def draw(self, ui: Ui) -> None:
        if not self._is_asking:
            return
        buttons = (
            Button("close", _("Close"), self._close, pygame.K_ESCAPE),
            Button("new-table", _("Open a new table"), self._host, pygame.K_RETURN, "main"),
        )
        text, tables = _("Which table should it show?"), self._tables
        message = MessageBox(_("Big screen"), text, buttons, "icon-screen")
        body = draw_dialog(ui, message, min(len(tables), TABLES_A_PAGE) * (ROW + 6) + 8, 760)
        cut(body, "top", 8)
        for listing in self._pages.page(ui, tables, TABLES_A_PAGE, (body.right, body.y - 24)):
            show = Button(f"show:{listing.id}", _("Show"), partial(self._sit, partial(Table.join, listing)))
            draw_listing(ui, cut(body, "top", ROW, 6), listing, show)

    def _close(self) -> None:
        self._is_asking = False

    def _host(self) -> None:
        self._sit(partial(Table.host, network_plan(self._app_state.preferences)))

    def _sit(self, open_table: Callable[[Preferences], Table]) -> None:
        with_no_person = replace(self._app_state.table_preferences, names=())
        self._app_state.sit(partial(open_table, with_no_person), on_network=True, as_big_screen=True)
