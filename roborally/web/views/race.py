"""A race: the bar, a banner, the board, and whatever is going on below it."""

from dataclasses import replace
from typing import Literal

from msgspec import structs

from roborally.engine.geometry import Square
from roborally.engine.state import Robot
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Action, Note, Tone
from roborally.presenter.panels.clocks import clock_face
from roborally.presenter.panels.confirmed import confirmed_program
from roborally.presenter.panels.highlights import highlight_of
from roborally.presenter.panels.phase import (
    PhaseCard,
    followed_robot,
    latest_news,
    phase_cards,
    registers_title,
)
from roborally.presenter.panels.roll_call import RollCallPanel
from roborally.presenter.panels.roster import roster_of
from roborally.presenter.panels.standings import has_places, ordinal, places_of
from roborally.presenter.panels.waiting import waiting_message
from roborally.presenter.race import RacePresenter
from roborally.presenter.text import tooltips
from roborally.presenter.text.labels import labels
from roborally.presenter.text.log_lines import chat_line
from roborally.presenter.text.objectives import targets
from roborally.presenter.text.page import page_words
from roborally.table.views import ChatLine
from roborally.web.blocks import Bar, Block, Button, Clock, Line, Mark, Row, Rows, Text, View
from roborally.web.controls import Controls
from roborally.web.views.asking import ask_action
from roborally.web.views.cards import face_of, registers_of
from roborally.web.views.common import log_blocks, mark_of, team_mark
from roborally.web.views.highlights import highlight_line
from roborally.web.views.menu import damage_mark, life_mark, menu_blocks, roster
from roborally.web.views.option_cards import card_block
from roborally.web.views.page_state import PageState
from roborally.web.views.playback import playback_keys
from roborally.web.views.prompts import Panel, extras_of, prompt_panel, switch_of
from roborally.web.views.scene import race_floor, scene_of


def race_view(race: RacePresenter, chat: tuple[ChatLine, ...], state: PageState, controls: Controls) -> View:
    context, prompt, heading, words = race.shown, race.open_prompt, race.heading(), page_words()
    robot, unread = prompt.robot if prompt else context.own_robot, state.unread(chat)
    is_playing, has_menu = (
        not (prompt or race.is_waiting or race.roll_call()),
        bool(race.menu.page or state.sheet),
    )

    def tap(square: Square) -> None:
        context.tour.skip()
        state.ask_about(square if context.board.contains(square) else None)

    controls.point = tap
    extras = [*race.playback_actions()[1::2]] if is_playing else [race.rewatch.start_action()]
    extras = [each for each in extras if each.perform]
    drawn = None if is_playing else race.drawn.current()
    extras = [*extras_of(prompt), *extras] if prompt and not drawn else extras

    if (highlight := highlight_of(context)) and highlight.skip:
        extras.append(highlight.skip)

    def close_menu() -> None:
        race.menu.turn_to(None)
        state.open(None)

    menu = Action("menu", words.back, close_menu) if has_menu else race.menu.toggle_action()
    if has_menu:
        back = replace(race.menu.back_action(), perform=close_menu)
        panel = Panel(menu_blocks(race, state, len(unread), extras, controls), [controls.button(back)])
    elif roll_call := race.roll_call():
        panel = _roll_call(roll_call, controls)
    elif drawn:
        ok = controls.button(replace(drawn.dismiss, look="main"))
        panel = Panel([card_block(drawn.card, controls)], [ok], Note(drawn.title, Tone.GOOD, "icon-option"))
    elif prompt:
        panel = prompt_panel(prompt, controls)
    else:
        panel = _playing(race, state.is_wide) if is_playing else _waiting(race, controls)
    layout: Literal["sheet", "playing", "race"] = "sheet" if has_menu else "playing" if is_playing else "race"
    line = Line(mark_of(panel.note) if panel.note else Mark(None, heading.title, Tone.PLAIN))
    news = f"{heading.title}. {panel.note.text}" if panel.note else heading.title
    if square := state.asked_about:
        news = " ".join(
            each.text.replace("\n", ". ") for each in tooltips.of_square_or_floor(context, square)
        )
        point = race.team.point_action(square)
        line = Line(
            Mark(None if point else "icon-ask", "", Tone.MUTED),
            news,
            controls.button(point) if point else None,
        )
    elif highlight and highlight.title and not has_menu:
        line = highlight_line(highlight)
        news = f"{highlight.title}. {highlight.text}" if is_playing else news
    elif layout == "playing":
        line, news = _event_line(race, heading.title), heading.occasion
    keyed = [*panel.keyed, *(playback_keys(race, state) if is_playing else ()), *_sheet_keys(context, state)]
    scene = scene_of(race, state.asked_about)
    if state.sheet == "ask" and state.asked_about:
        scene = structs.replace(scene, focus=[state.asked_about])
    banner, model = race.banner(), context.model(robot.seat) if robot else None
    return View(
        layout,
        Bar(
            _name_and_place(context, robot) if robot else context.race.course.name,
            chat_line(unread[-1]).text if unread and race.is_waiting else heading.occasion,
            f"robot-{model}" if model else "icon-person",
            controls.button(menu, detail=str(len(unread) or "")),
            _marks(context, robot) if robot else (),
            _clock(race),
        ),
        hue=model,
        banner=controls.message(banner) if banner else (),
        floor=race_floor(context),
        scene=scene,
        line=line,
        tray=panel.tray,
        actions=panel.actions,
        extras=()
        if has_menu
        else [
            *(_extra(race, each, controls) for each in extras),
            *(controls.button(each, look="key") for each in keyed),
        ],
        side=[roster(context, in_full=False), *log_blocks(race.log, labels().log_and_chat, controls)]
        if state.is_wide
        else (),
        news=f"{news} {race.team.news}".strip(),
        name=context.own_people[0].name if context.own_people else "",
    )


def _name_and_place(context: RaceContext, robot: Robot) -> str:
    """The place comes first, since a long name is cut short."""
    name = context.name(robot.seat)
    return f"{ordinal(places_of(context)[robot.seat])} · {name}" if has_places(context) else name


def _sheet_keys(context: RaceContext, state: PageState) -> list[Action]:
    return [ask_action(context, state), state.opener("log", ""), state.opener("settings", "")]


def _extra(race: RacePresenter, action: Action, controls: Controls) -> Button:
    is_vote = action.name == "skip" and race.pace.anchor and not race.rewatch.context
    return controls.button(action, on=race.context.race.skip_vote.has_voted if is_vote else None)


def _marks(context: RaceContext, robot: Robot) -> list[Mark]:
    marks = [*team_mark(robot.team), life_mark(robot.lives), damage_mark(robot.damage, bool(robot.locked))]
    for goal in targets(context.board, context.state, robot)[:1]:
        marks.append(Mark(goal.icon, str(goal.flag or ""), Tone.NOTICE, goal.label))
    return marks


def _clock(race: RacePresenter) -> Clock | None:
    if not (face := clock_face(race.context)):
        return None
    return Clock(face.clock.seconds, min(1, face.clock.seconds / face.clock.total), face.is_urgent, face.tip)


def _roll_call(call: RollCallPanel, controls: Controls) -> Panel:
    if not call.rows:  # the table is about to close
        return Panel([Text(call.message.title, page_words().comes_back)])
    text = controls.message(replace(call.message, actions=()))
    rows = [
        Row(
            each.name,
            each.status.text,
            f"robot-{each.model}",
            each.model,
            marks=[Mark(each.status.icon, hue=each.status.tone)],
        )
        for each in call.rows
    ]
    return Panel([*text, Rows("", rows, "pairs")], controls.buttons(call.message.actions))


def _playing(race: RacePresenter, is_wide: bool) -> Panel:
    context = race.shown
    if not context.state.robots:
        return Panel([])
    robot = followed_robot(context)
    registers = registers_of(robot, registers_title(context, robot.seat), race.heading().phase)
    played = [*map(_played_row, phase_cards(context))] if is_wide else []
    return Panel([registers, Rows(labels().cards_this_phase, played)] if played else [registers])


def _played_row(played: PhaseCard) -> Row:
    model, face = played.player.model, face_of(played.card)
    marks = [Mark(face.art, f"{face.title} · {face.priority}", Tone.PLAIN)] if face else []
    return Row(played.player.name, played.note, f"robot-{model}", model, marks=marks, is_own=played.is_acting)


def _event_line(race: RacePresenter, title: str) -> Line:
    context = race.shown
    if title == race.pace.news():  # it is not about the robot that moves
        icon = "icon-pause" if context.playback.paused else "icon-skip"
        return Line(Mark(icon, title, Tone.NOTICE), latest_news(context))
    model = context.model(seat) if (seat := context.playback.moving_by_card) is not None else None
    return Line(Mark(model and f"robot-{model}", title, model), latest_news(context))


def _waiting(race: RacePresenter, controls: Controls) -> Panel:
    context, message = race.context, waiting_message(race.context)
    if not (program := confirmed_program(context, race.prompts)):
        return Panel(controls.message(message))
    crew = [
        Row(
            each.player.name,
            "",
            f"robot-{each.player.model}",
            each.player.model,
            marks=[Mark(status.icon, "", status.tone, status.text)],
        )
        for each in roster_of(context)
        if not each.is_own and (status := each.status)
    ]
    tray: list[Block] = [
        registers_of(program.robot, registers_title(context, program.robot.seat)),
        *controls.message(replace(message, actions=())),
        Rows("", crew, "crew"),
    ]
    actions = controls.buttons(message.actions or [replace(program.confirmed, look="main")])
    return Panel(tray, [*switch_of(program.switch, controls), *actions])
