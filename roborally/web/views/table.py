"""Picks what a guest's page shows: the results, the race, the lobby, or why there is none."""

from msgspec.structs import replace

from roborally.presenter.messages import Action
from roborally.presenter.panels.results import Results
from roborally.presenter.table import TablePresenter
from roborally.presenter.text.labels import labels
from roborally.presenter.text.page import page_words
from roborally.table.link import TableLink
from roborally.web.blocks import Bar, Block, Mark, Row, Rows, Text, View
from roborally.web.controls import Controls
from roborally.web.views.common import log_blocks, team_mark
from roborally.web.views.lobby import lobby_view
from roborally.web.views.page_state import PageState
from roborally.web.views.race import race_view


def table_view(table: TablePresenter, link: TableLink, state: PageState, controls: Controls) -> View:
    view, is_between_races = _stage(table, link, state, controls), table.results or not table.race
    banner = table.banner() if is_between_races and not table.view.closed else None
    return replace(view, banner=controls.message(banner)) if banner else view


def _stage(table: TablePresenter, link: TableLink, state: PageState, controls: Controls) -> View:
    words, view = page_words(), table.view
    if table.results and not (view.closed and state.has_left):
        return _results(table, table.results, state, controls)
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


def _results(table: TablePresenter, results: Results, state: PageState, controls: Controls) -> View:
    context, words, rows = results.context, page_words(), []
    *figures, score = results.columns()
    for row in results.rows():
        seat, model = row.seat, context.model(row.seat)
        detail = " · ".join(f"{each.title}\xa0{each.values[seat]}" for each in figures)
        points = Mark(None, f"{score.title} {score.values[seat]}", score.tone, score.meaning)
        marks, is_own = [*team_mark(context.state.robots[seat].team), points], seat in context.own_seats
        name, place = context.name(seat), str(row.place)
        outcome = " · ".join(filter(None, (row.outcome, row.remark)))
        rows.append(Row(name, outcome, f"robot-{model}", model, place, marks, (), is_own, detail))
    winner = context.model(results.winners[0]) if results.winners else None
    tray: list[Block] = [Text(results.verdict, results.summary), Rows(labels().places, rows)]
    view = View(
        "page",
        Bar(context.race.course.name, table.view.name, "logo"),
        hue=winner,
        hero=f"robot-{winner}" if winner else "icon-damage",
        tray=tray,
        news=results.verdict,
    )
    if table.view.closed:
        return view
    if state.sheet == "log":
        back = controls.button(state.closer(words.back))
        return replace(view, tray=log_blocks(table.chat, words.chat, controls), actions=[back])
    *ways_on, leave = table.ways_on()
    chat = state.opener("log", words.unread(words.chat, len(state.unread(table.view.chat))))
    way_out = replace(controls.button(leave), label=words.leave)
    return replace(view, actions=[way_out, *controls.buttons([chat, *ways_on])])
