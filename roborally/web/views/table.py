"""Picks what a guest's page shows: the results, the race, the lobby, or why there is none."""

from msgspec.structs import replace

from roborally.presenter.messages import Action
from roborally.presenter.table import TablePresenter
from roborally.presenter.text.page import page_words
from roborally.table.link import TableLink
from roborally.web.blocks import Bar, Text, View
from roborally.web.controls import Controls
from roborally.web.views.lobby import lobby_view
from roborally.web.views.page_state import PageState
from roborally.web.views.race import race_view
from roborally.web.views.results import results_view


def table_view(table: TablePresenter, link: TableLink, state: PageState, controls: Controls) -> View:
    view, is_between_races = _stage(table, link, state, controls), table.results or not table.race
    banner = table.banner() if is_between_races and not table.view.closed else None
    return replace(view, banner=controls.message(banner)) if banner else view


def _stage(table: TablePresenter, link: TableLink, state: PageState, controls: Controls) -> View:
    words, view = page_words(), table.view
    if table.results and not (view.closed and state.has_left):
        return results_view(table, table.results, state, controls)
    if view.closed and state.host.table.has_stopped:
        tray = [Text(view.closed, words.comes_back)]
        return View("page", Bar("", "", "logo"), hero="icon-away", tray=tray, news=view.closed)
    if view.closed:
        again = controls.button(Action("join", words.join_again, state.join_again, "main"))
        tray = [Text(view.closed)]
        return View(
            "page", Bar("", "", "logo"), hero="icon-away", tray=tray, actions=[again], news=view.closed
        )
    if view.is_knocking and (message := table.message()):
        tray, cancel = [Text(message.title, message.text)], controls.buttons(message.actions)
        return View(
            "page", Bar("", "", "logo"), hero=message.icon, tray=tray, actions=cancel, news=message.title
        )
    if table.race:
        return race_view(table.race, view.chat, state, controls)
    if view.lobby:
        return lobby_view(table, view.lobby, link, state, controls)
    return View("page", Bar("", "", "logo"), hero="icon-network", tray=[Text(words.getting_there)])
