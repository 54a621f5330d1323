"""The menu's panel of tables on the network."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from roborally.table.views import Listing, SavedGame
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import mono, plain
from roborally.ui.kit.widgets import Button, Pager, button_width, draw_button, link
from roborally.ui.menu.network_dialogs import NetworkDialogs, firewall_message
from roborally.ui.menu.rows import ROW, draw_listing
from roborally.ui.state.app_state import AppState
from roborally.ui.state.table_setup import join, resume
from roborally.words import _, ngettext

TABLES_A_PAGE = 4
SHORT_NAME = 16  # a longer one does not fit on a button


class NearbyTables:
    """The panel that lists the tables on the network, and offers to join them."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._tables: tuple[Listing, ...] = ()
        self._addresses: tuple[str, ...] = ()
        self._troubles: tuple[str, ...] = ()
        self._dialogs = NetworkDialogs(app_state)
        self._pages = Pager("tables")

    def update(self) -> bool:
        before = (self._tables, self._addresses, self._troubles)
        if browser := self._app_state.browser:
            self._tables, self._addresses = browser.tables, browser.addresses
            self._troubles = browser.troubles()
        return before != (self._tables, self._addresses, self._troubles)

    def draw(self, ui: Ui, area: Rect, saves: Sequence[SavedGame]) -> None:
        if self._app_state.preferences.firewall_explained or self._app_state.preferences.network_declined:
            self._draw_tables(ui, area, saves)
        elif not self._app_state.after_firewall:
            self._draw_offer(ui, area)
        self._dialogs.draw(ui)

    def _draw_offer(self, ui: Ui, area: Rect) -> None:
        """Offers to look for tables. It is no dialog, so that it never stands in the way of a local game."""
        message = firewall_message(self._answer_offer)
        text = f"{message.title}. {message.text}"
        panel = cut(area, "bottom", 112 + ui.paragraph_height(text, plain(14), area.w - 40))
        inner = _draw_frame(ui, panel, looking=False).inflate(-16, 0)
        cut(inner, "top", 44)
        foot = cut(inner, "bottom", 60).inflate(0, -24)
        ui.paragraph(text, inner, plain(14))
        later, go_on = message.buttons
        for button in (replace(go_on, name="look", label=_("Look for tables"), look="plain"), later):
            draw_button(ui, cut(foot, "left", button_width(ui, button), theme.GAP), button)

    def _draw_tables(self, ui: Ui, area: Rect, saves: Sequence[SavedGame]) -> None:
        looking, count = self._app_state.browser is not None, len(self._tables)
        trouble = " ".join(self._troubles) if looking else ""
        rows = min(count, TABLES_A_PAGE) if count or trouble else 1
        trouble_height = ui.paragraph_height(trouble, plain(13), area.w - 76) + 20 if trouble else 0
        inner = _draw_frame(ui, cut(area, "bottom", 96 + rows * (ROW + 6) + trouble_height), looking)
        head, foot = cut(inner, "top", 44), cut(inner, "bottom", 48).inflate(-16, 0)
        if looking and 0 < count <= TABLES_A_PAGE:
            found = ngettext("{count} found · still looking", "{count} found · still looking", count)
            ui.text(
                found.format(count=count), (head.right - 6, head.centery), plain(13), theme.MUTED, "midright"
            )
        for listing in self._pages.page(ui, self._tables, TABLES_A_PAGE, head.midright):
            draw_listing(ui, cut(inner, "top", ROW, 6), listing, self._join_button(listing, saves))
        if trouble:
            _draw_trouble(ui, cut(inner, "top", trouble_height), trouble)
        elif not count:
            ui.box(inner := cut(inner, "top", ROW), theme.ROW, 8)
            empty = _("Looking… A table shows here as soon as a friend opens one.")
            empty = empty if looking else _("The network is not in use.")
            ui.text(empty, inner.center, plain(14), theme.MUTED, "center", inner.w - 16)
        if not looking:
            link(
                ui,
                foot.midleft,
                Button("look", _("Look for tables"), self._app_state.look_for_tables, pygame.K_t, "main"),
            )
            return
        by_address = Button(
            "by-address", _("Join by address"), partial(self._dialogs.ask_address, ui), pygame.K_j, "main"
        )
        right = link(ui, foot.midleft, by_address).right
        right = link(
            ui, (right + 24, foot.centery), Button("help", _("Can’t see a table?"), self._dialogs.advise)
        ).right
        if self._addresses:
            left = ui.text(self._addresses[0], foot.midright, mono(13), theme.MUTED, "midright").x - 10
            if ui.measure(label := _("This computer"), plain(13)) < left - right - 12:
                ui.text(label, (left, foot.centery), plain(13), theme.MUTED, "midright")

    def _join_button(self, listing: Listing, saves: Sequence[SavedGame]) -> Button:
        name, join_it = f"table:{listing.id}", partial(join, self._app_state, listing)
        saved = next((each for each in saves if each.race == listing.race and not each.finished), None)
        saved = saved or next((each for each in saves if each.table == listing.id), None)
        if listing.refusal:
            return Button(name, _("Why not?"), partial(self._dialogs.explain_refusal, listing))
        if saved:
            label = _("Return to {table}") if len(listing.name) <= SHORT_NAME else _("Return")
            return Button(
                name, label.format(table=listing.name), partial(resume, self._app_state, saved), look="main"
            )
        if listing.is_private:
            return Button(name, _("Knock"), join_it, icon="icon-lock")
        if listing.at_roll_call:
            return Button(name, _("Join"), join_it, look="main")
        if listing.race:
            return Button(name, _("Watch"), join_it)
        if len(listing.models) >= listing.capacity:
            return Button(name, _("Full"), None)
        return Button(name, _("Join"), join_it, look="main")

    def _answer_offer(self, go_on: bool) -> None:
        self._app_state.look_for_tables()
        self._app_state.answer_firewall(go_on)


def _draw_trouble(ui: Ui, rect: Rect, text: str) -> None:
    ui.box(rect, theme.mix(theme.PANEL, theme.DAMAGE, 0.14), 8)
    ui.sprite("icon-warning", (rect.x + 21, rect.y + 20), 18, theme.DAMAGE)
    ui.paragraph(text, Rect(rect.x + 40, rect.y + 10, rect.w - 52, rect.h - 20), plain(13), theme.TEXT)


def _draw_frame(ui: Ui, panel: Rect, looking: bool) -> Rect:
    """Returns the room inside it, the heading's included."""
    ui.box(panel, edge=theme.LINE)
    inner = panel.inflate(-24, -4)
    ui.sprite("icon-network", (inner.x + 14, inner.y + 22), 18, theme.GOOD if looking else theme.FAINT)
    ui.caption(_("Tables on this network"), (inner.x + 32, inner.y + 22), theme.TEXT)
    return inner
