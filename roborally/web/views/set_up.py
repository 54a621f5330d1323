"""What the first guest can do in a lobby whose opener is a big screen: the course, the bots and the rules."""

from dataclasses import replace
from functools import partial

from roborally.courses.course import Course
from roborally.courses.library import built_in
from roborally.presenter.lobby.course import CoursePicker
from roborally.presenter.lobby.seats import BotSeat, SeatList, SeatRow, open_seats
from roborally.presenter.lobby.settings import SettingRow, SettingsForm
from roborally.presenter.messages import Action
from roborally.presenter.text.courses import description_of, facts_of, rules_of
from roborally.presenter.text.page import page_words
from roborally.table.link import TableLink
from roborally.table.views import LobbyView
from roborally.web.blocks import Block, Button, Buttons, Row, Rows
from roborally.web.controls import Controls
from roborally.web.views.page_state import PageState


def set_up_actions(lobby: LobbyView, link: TableLink, state: PageState) -> list[Action]:
    """The other guests can only read the settings."""
    if not lobby.i_am_opener:
        return [state.opener("set-up", page_words().table_settings)]
    words, add_bot = page_words(), SeatList(link, remember=dict).add_actions(lobby)[-1]
    return [
        state.opener("courses", words.course),
        state.opener("set-up", words.set_up),
        replace(add_bot, icon=None, perform=add_bot.perform if open_seats(lobby) else None),
    ]


def seat_buttons(row: SeatRow, controls: Controls) -> list[Button]:
    """A bot's level steps on with each tap."""
    buttons = []
    if isinstance(bot := row.occupant, BotSeat) and bot.choose_level:
        labels = dict(bot.level.options)
        levels = [*labels]
        step_on = partial(bot.choose_level, levels[(levels.index(row.player.bot) + 1) % len(levels)])
        buttons.append(
            controls.button(Action(f"level:{row.seat}", labels[row.player.bot], step_on, icon="icon-bot"))
        )
    return [*buttons, controls.button(row.remove, look="icon")] if row.remove else buttons


def course_list(lobby: LobbyView, link: TableLink, state: PageState, controls: Controls) -> Rows:
    def choose(course: Course) -> None:
        CoursePicker(link).choose(course)
        state.open(None)

    rows = []
    for number, course in enumerate(built_in()):
        facts = " · ".join([*facts_of(course), *(rule.name for rule in rules_of(course))])
        pick = controls.button(Action(f"course:{number}", page_words().choose, partial(choose, course)))
        is_chosen = course == lobby.course
        rows.append(
            Row(
                course.name,
                facts,
                hue="notice",
                buttons=[pick],
                is_own=is_chosen,
                detail=description_of(course),
            )
        )
    return Rows(page_words().all_courses, rows)


def settings_form(lobby: LobbyView, link: TableLink, controls: Controls) -> list[Block]:
    form = SettingsForm(link)
    blocks: list[Block] = [
        Buttons(controls.buttons(each.action for each in form.presets(lobby, on_network=True)))
    ]
    for page, title in form.pages():
        form.turn_to(page)
        blocks.append(Rows(title, [_setting_row(each, controls) for each in form.rows(lobby)], "options"))
    return blocks


def settings_list(lobby: LobbyView, link: TableLink) -> list[Block]:
    form = SettingsForm(link)
    blocks: list[Block] = []
    for page, title in form.pages():
        form.turn_to(page)
        rows = [
            Row(each.setting.label, _chosen(each), detail=each.setting.meaning) for each in form.rows(lobby)
        ]
        blocks.append(Rows(title, [*rows, Row("", form.deck_note(lobby))] if form.deck(lobby) else rows))
    return blocks


def _chosen(row: SettingRow) -> str:
    return next((label for value, label in row.setting.options if value == row.value), "")


def _setting_row(row: SettingRow, controls: Controls) -> Row:
    setting, choose = row.setting, row.choose
    buttons = [
        controls.button(
            Action(f"set:{setting.field}:{at}", label, choose and partial(choose, value)), value == row.value
        )
        for at, (value, label) in enumerate(setting.options)
    ]
    return Row(setting.label, setting.meaning, buttons=buttons)
