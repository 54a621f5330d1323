"""The results on a guest's page: the podium, the places and the awards."""

from msgspec.structs import replace

from roborally.presenter.panels.results import ResultRow, Results
from roborally.presenter.table import TablePresenter
from roborally.presenter.text import results as headings
from roborally.presenter.text.labels import labels
from roborally.presenter.text.page import page_words
from roborally.web.blocks import Bar, Block, Mark, PodiumStep, Row, Rows, Text, View
from roborally.web.controls import Controls
from roborally.web.views.common import log_blocks, team_mark
from roborally.web.views.page_state import PageState
from roborally.web.views.review import review_blocks


def results_view(table: TablePresenter, results: Results, state: PageState, controls: Controls) -> View:
    context, words = results.context, page_words()
    podium = [
        PodiumStep(step.place, step.name, [f"robot-{context.model(seat)}" for seat in step.seats])
        for step in results.podium()
    ]
    view = View(
        "page",
        Bar(context.race.course.name, table.view.name, "logo"),
        hue=context.model(results.winners[0]) if results.winners else None,
        hero=None if podium else "icon-damage",
        podium=podium,
        tray=_blocks(results, state),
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


def _blocks(results: Results, state: PageState) -> list[Block]:
    context = results.context
    awards = [
        Row(f"{each.title} · {context.name(each.seat)}", each.reason, each.icon, context.model(each.seat))
        for each in results.awards()
    ]
    return [
        Text(results.verdict, " · ".join(filter(None, (results.deed, results.summary)))),
        Rows(labels().places, [_place(results, row) for row in results.rows()]),
        *review_blocks(context, state.host.reviews),  # it comes later, and must not push the places away
        *([Rows(headings.awards(), awards)] if awards else []),
    ]


def _place(results: Results, row: ResultRow) -> Row:
    context, seat, score = results.context, row.seat, results.columns()[-1]
    points = Mark(None, f"{score.title} {score.values[seat]}", score.tone, score.meaning)
    return Row(
        context.name(seat),
        " · ".join(filter(None, (row.outcome, row.remark))),
        f"robot-{context.model(seat)}",
        context.model(seat),
        lead=str(row.place),
        marks=[*team_mark(context.state.robots[seat].team), points],
        is_own=seat in context.own_seats,
        detail=results.figures_in_words(seat),
    )
