"""The lobby: who plays, and a guest's own name, robot and team."""

from msgspec.structs import replace

from roborally.courses.floorings import flooring_of
from roborally.courses.rules import rule_words
from roborally.presenter.door import door_actions
from roborally.presenter.lobby.course import primer
from roborally.presenter.lobby.seats import BotSeat, OtherSeat, SeatList, SeatRow, seats_note
from roborally.presenter.lobby.start import seat_action, start_action, start_note
from roborally.presenter.messages import Action
from roborally.presenter.table import TablePresenter
from roborally.presenter.text.page import page_words
from roborally.presenter.text.rules import rule_icon
from roborally.table.commands import ChooseModel, Rename
from roborally.table.link import TableLink
from roborally.table.players import MAX_NAME
from roborally.table.views import LobbyView
from roborally.web.blocks import Bar, Block, Buttons, Field, Line, Mark, Row, Rows, Scene, Text, View
from roborally.web.controls import Controls
from roborally.web.views.common import TEAM_SIGNS, invitation, log_blocks, mark_of, robot_picker
from roborally.web.views.floor import floor_of
from roborally.web.views.menu import language_row
from roborally.web.views.page_state import PageState
from roborally.web.views.set_up import course_list, seat_buttons, set_up_actions, settings_form, settings_list


def lobby_view(
    table: TablePresenter, lobby: LobbyView, link: TableLink, state: PageState, controls: Controls
) -> View:
    words, course = page_words(), lobby.course
    seat = next((at for at, each in enumerate(lobby.seats) if each.mine), None)
    own = None if seat is None else lobby.seats[seat].player
    menu = state.closer(words.back) if state.sheet else state.opener("settings", words.menu)
    chat = state.opener("log", words.unread(words.chat, len(state.unread(table.view.chat))))
    view = View(
        "sheet",
        Bar(
            course.name,
            table.view.name,
            f"robot-{own.model}" if own else "icon-person",
            controls.button(menu),
        ),
        hue=own.model if own else None,
        floor=floor_of(course.board, with_flags=True, flooring=flooring_of(course)),
        scene=Scene(course.name, (), (), (), ()),
        line=Line(mark_of(start_note(lobby))),
        side=log_blocks(table.chat, words.chat, controls) if state.is_wide else (),
        name=own.name if own else "",
        news=start_note(lobby).text,
    )
    tray: list[Block]
    if state.sheet == "log":
        tray = log_blocks(table.chat, words.chat, controls)
    elif state.sheet == "invite":
        tray = [*invitation(state.host.url)]
    elif state.sheet == "robot" and seat is not None:
        tray = _own_seat(lobby, seat, link, controls)
    elif state.sheet == "courses" and lobby.i_am_opener:
        tray = [course_list(lobby, link, state, controls)]
    elif state.sheet == "set-up" and lobby.i_am_opener:
        tray = settings_form(lobby, link, controls)
    elif state.sheet == "set-up":
        tray = settings_list(lobby, link)
    elif state.sheet:
        ways = (
            state.opener("invite", words.invite),
            seat_action(link, lobby),
            *door_actions(link, table.view.door),
            Action("leave", words.leave, state.leave),
        )
        tray = [*_about(lobby), Rows("", [language_row(state, controls)]), Buttons(controls.buttons(ways))]
    else:
        actions = controls.buttons([None if state.is_wide else chat, start_action(link, lobby)])
        tray = _seats(lobby, link, state, controls)
        tray = [Buttons(controls.buttons(set_up_actions(lobby, link, state))), *tray]
        return replace(view, tray=tray, actions=actions)
    return replace(view, tray=tray, actions=[controls.button(state.closer(words.back))])


def _seats(lobby: LobbyView, link: TableLink, state: PageState, controls: Controls) -> list[Block]:
    def row_of(row: SeatRow) -> Row:
        player, is_own = row.player, lobby.seats[row.seat].mine
        marks = [mark_of(row.occupant.mark)] if isinstance(row.occupant, OtherSeat) else []
        may_set_level = isinstance(row.occupant, BotSeat) and row.occupant.choose_level
        marks += [Mark("icon-bot", hue="muted")] if player.bot and not may_set_level else []
        marks += [Mark(None, str(row.points.number), "notice", row.points.meaning)] if row.points else []
        change = [controls.button(state.opener("robot", page_words().change, "icon-edit"))] if is_own else []
        return Row(
            player.name,
            "",
            f"robot-{player.model}",
            player.model,
            "",
            marks,
            [*change, *seat_buttons(row, controls)],
            is_own,
        )

    seats = SeatList(link, remember=lambda **_choices: None)  # the browser remembers the name
    if not lobby.teams:
        return [Rows(seats_note(lobby), [*map(row_of, seats.rows(lobby))])]
    blocks: list[Block] = []
    for team in seats.teams(lobby):
        sign, hue, join = TEAM_SIGNS[team.number], f"team-{team.number}", controls.buttons([team.join])
        head = Row(
            team.name, team.size.text, sign, hue, buttons=[replace(each, look="plain") for each in join]
        )
        blocks.append(Rows("", [head, *map(row_of, team.rows)]))
    return blocks


def _own_seat(lobby: LobbyView, seat: int, link: TableLink, controls: Controls) -> list[Block]:
    def rename(name: str) -> None:
        if name.strip():
            link.send(Rename(seat, name))

    own = lobby.seats[seat].player
    taken = {each.player.model for each in lobby.seats if not (each.mine or each.player.bot)}
    return [
        Field(controls.field("name", rename), page_words().your_name, MAX_NAME, own.name),
        robot_picker(own.model, taken, lambda model: link.send(ChooseModel(seat, model)), controls),
    ]


def _about(lobby: LobbyView) -> list[Block]:
    rules = [Row(*rule_words()[rule], rule_icon(rule), "notice") for rule in lobby.course.board.rules]
    text = Text(page_words().how_to_play, primer(lobby.course, rule_is_shown=True))
    return [text, Rows("", rules)] if rules else [text]
