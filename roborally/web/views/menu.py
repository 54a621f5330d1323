"""The race's menu, and the sheets that it opens."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from roborally.courses.rules import rule_words
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Action, Tone
from roborally.presenter.panels.roster import roster_of
from roborally.presenter.race import RacePresenter
from roborally.presenter.text.labels import labels
from roborally.presenter.text.page import page_words
from roborally.presenter.text.race_settings import settings_in_words
from roborally.presenter.text.rules import rule_icon
from roborally.web.blocks import Block, Buttons, Mark, Row, Rows, Text
from roborally.web.controls import Controls
from roborally.web.views.asking import ask_action, asking_blocks
from roborally.web.views.common import invitation, log_blocks, team_mark
from roborally.web.views.page_state import PageState
from roborally.web.views.playback import speed_row


def menu_blocks(
    race: RacePresenter, state: PageState, unread: int, extras: Sequence[Action], controls: Controls
) -> list[Block]:
    """`extras` are what a phone has no room for beside the cards, such as a suggestion."""
    words, menu = page_words(), race.menu
    match state.sheet:
        case "log":
            return log_blocks(race.log, labels().log_and_chat, controls)
        case "players":
            return [roster(race.shown, in_full=True)]
        case "invite":
            return [*invitation(state.host.url)]
        case "ask":
            return asking_blocks(race.shown, state, controls)
        case "settings":
            return _settings(race, state, controls)
    message = menu.message()
    # Only a whole computer can retire. The way back has its place at the foot of the page.
    actions = [each for each in message.actions if each.name not in ("retire", "back")]
    if menu.page != "choices":
        text = words.bot_takes_over if menu.page == "leaving" and race.context.racing_seats else message.text
        return controls.message(replace(message, text=text, actions=actions))
    sheets = [
        state.opener("log", words.unread(labels().log_and_chat, unread)),
        state.opener("players", words.players),
        ask_action(race.shown, state),
        state.opener("invite", words.invite),
    ]
    closing = [_closing(race, each) for each in extras if each.perform]
    heading = (
        Rows("", [speed_row(race, state, controls)]) if race.shown.playback.beat else Text(message.title)
    )
    return [heading, Buttons(controls.buttons([*closing, *sheets, *actions]))]


def roster(context: RaceContext, in_full: bool) -> Rows:
    rows = []
    for entry in roster_of(context):
        words, model = page_words(), entry.player.model
        marks = [
            *team_mark(entry.team),
            life_mark(entry.lives),
            damage_mark(entry.damage, bool(entry.locked)),
        ]
        if entry.flags:
            marks.append(
                Mark("icon-flag", f"{sum(entry.flags)}/{len(entry.flags)}", Tone.NOTICE, words.flags)
            )
        tokens = [
            each.meaning.replace("\n", ": ", 1) if in_full else each.meaning.partition("\n")[0]
            for each in entry.tokens
        ]
        text = ("\n" if in_full else " · ").join([*([entry.status.text] if entry.status else []), *tokens])
        place = str(entry.place or "")
        rows.append(Row(entry.player.name, text, f"robot-{model}", model, place, marks, is_own=entry.is_own))
    return Rows(page_words().players, rows)


def life_mark(lives: int | None) -> Mark:
    return Mark("icon-life", "∞" if lives is None else str(lives), Tone.PLAIN, page_words().lives)


def damage_mark(damage: int, locks: bool) -> Mark:
    tone = Tone.DANGER if locks else Tone.WARNING if damage else Tone.MUTED
    return Mark("icon-damage", str(damage), tone, page_words().damage)


def language_row(state: PageState, controls: Controls) -> Row:
    buttons = [
        controls.button(
            Action(f"language:{code}", name, partial(setattr, state, "language", code)),
            code == state.language,
        )
        for code, name in page_words().languages.items()
    ]
    return Row(page_words().language, buttons=buttons)


def _settings(race: RacePresenter, state: PageState, controls: Controls) -> list[Block]:
    context = race.context
    rules = [Row(*rule_words()[rule], rule_icon(rule), Tone.NOTICE) for rule in context.race.board.rules]
    settings = [Row("", text, icon, Tone.MUTED) for icon, text in settings_in_words(context)]
    return [
        Rows("", [speed_row(race, state, controls), language_row(state, controls)]),
        Rows(labels().table_settings, [*rules, *settings]),
    ]


def _closing(race: RacePresenter, action: Action) -> Action:
    def perform() -> None:
        race.menu.turn_to(None)
        if action.perform:
            action.perform()

    return replace(action, perform=perform)
