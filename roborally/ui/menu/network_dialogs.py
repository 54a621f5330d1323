"""The menu's dialogs about the network: the firewall, joining by address, and help."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from roborally.table.network.table_browser import TableBrowser
from roborally.table.views import Listing
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import mono
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.widgets import Button, text_field
from roborally.ui.state.app_state import AppState
from roborally.ui.state.table_setup import join
from roborally.words import _

MAX_ADDRESS = 100


def firewall_message(answer: Callable[[bool], None]) -> MessageBox:
    text = _(
        "RoboRally talks straight to your friends’ computers, with no server in between. "
        "So your system may now ask whether it, or Python, may use the local network "
        "or accept connections.\n\n"
        "Choose Allow, on Windows for private networks too. "
        "Otherwise you may not see one another’s tables."
    )
    later = Button("not-now", _("Not now"), partial(answer, False), pygame.K_ESCAPE)
    go_on = Button("go-on", _("Go on"), partial(answer, True), pygame.K_RETURN, "main")
    return MessageBox(_("Your firewall may ask a question"), text, (later, go_on), "icon-network")


class NetworkDialogs:
    """Shows one of the dialogs at a time. That about the firewall comes before any other."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._dialog: Callable[[Ui], None] | None = None
        self._address = TextInput(MAX_ADDRESS, self._join, cancel=partial(self._show, None))

    def draw(self, ui: Ui) -> None:
        if self._app_state.after_firewall:
            draw_dialog(ui, firewall_message(self._app_state.answer_firewall))
        elif self._dialog:
            self._dialog(ui)

    def explain_refusal(self, listing: Listing) -> None:
        self._show(partial(self._draw_refusal, listing))

    def _draw_refusal(self, listing: Listing, ui: Ui) -> None:
        title = _("You cannot join {table}").format(table=listing.name)
        draw_dialog(ui, MessageBox(title, listing.refusal or "", (self._close_button(),)))

    def ask_address(self, ui: Ui) -> None:
        self._show(self._draw_address)
        ui.move_focus("address")

    def _draw_address(self, ui: Ui) -> None:
        action = partial(self._join, self._address.text) if self._address.text.strip() else None
        buttons = (self._close_button(), Button("join", _("Join"), action, pygame.K_RETURN, "main"))
        text = _(
            "Type the address that is shown at the top of your friend’s lobby. "
            "Next time, a table at that address will be listed by itself."
        )
        body = draw_dialog(ui, MessageBox(_("Join by address"), text, buttons, "icon-network"), 56)
        text_field(ui, "address", cut(body, "bottom", 44), self._address, mono(18), "192.168.1.24:47810")

    def advise(self) -> None:
        if browser := self._app_state.browser:
            self._show(partial(self._draw_advice, browser, browser.advice()))

    def _draw_advice(self, browser: TableBrowser, advice: Sequence[str], ui: Ui) -> None:
        paragraphs = list(dict.fromkeys([*browser.troubles(), *advice]))
        if browser.addresses:
            paragraphs.append(
                _("This computer is at {addresses}.").format(addresses=", ".join(browser.addresses))
            )
        buttons = (
            self._close_button(),
            Button("by-address", _("Join by address"), partial(self.ask_address, ui)),
            Button("retry", _("Look again"), partial(self._retry, browser), pygame.K_RETURN, "main"),
        )
        draw_dialog(
            ui, MessageBox(_("Can’t see a table?"), "\n\n".join(paragraphs), buttons, "icon-away"), width=860
        )

    def _retry(self, browser: TableBrowser) -> None:
        browser.retry()
        self._show(None)

    def _join(self, address: str) -> None:
        if address.strip():
            join(self._app_state, address.strip())

    def _show(self, dialog: Callable[[Ui], None] | None) -> None:
        self._dialog = dialog

    def _close_button(self) -> Button:
        return Button("close", _("Close"), partial(self._show, None), pygame.K_ESCAPE)
