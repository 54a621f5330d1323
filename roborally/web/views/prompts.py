"""Each kind of prompt, below the board."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from roborally.engine.geometry import Direction, Square
from roborally.presenter.messages import Action, Note, Tone
from roborally.presenter.prompts.base import PromptPresenter, Switch
from roborally.presenter.prompts.draft import DraftPrompt
from roborally.presenter.prompts.option_choice import OptionPrompt
from roborally.presenter.prompts.option_controls import OptionControl
from roborally.presenter.prompts.path_warnings import is_fatal, path_warning
from roborally.presenter.prompts.power_down import PowerPrompt
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.prompts.reentry import ReentryPrompt
from roborally.presenter.text.labels import labels
from roborally.presenter.text.page import page_words
from roborally.web.blocks import Block, Button, Choice, Choices, Mark, Row, Rows, Text
from roborally.web.controls import Controls
from roborally.web.views.cards import face_of, hand_of, open_registers
from roborally.web.views.common import mark_of
from roborally.web.views.floor import angle_of
from roborally.web.views.option_cards import draft_blocks


@dataclass
class Panel:
    """All that is below the board."""

    tray: Sequence[Block]
    actions: Sequence[Button] = ()
    note: Note | None = None  # for the line under the board
    keyed: Sequence[Action] = ()  # those that only have a key


def prompt_panel(prompt: PromptPresenter, controls: Controls) -> Panel:
    if prompt.orders.page is not None:
        return _orders(prompt, controls)
    match prompt:
        case ProgramPrompt():
            return _program(prompt, controls)
        case DraftPrompt():
            return _draft(prompt, controls)
        case OptionPrompt():
            return _option_choice(prompt, controls)
        case ReentryPrompt():
            return _reentry(prompt, controls)
        case PowerPrompt():
            message = prompt.message()
            return Panel(
                controls.message(replace(message, actions=())), controls.buttons(message.actions[::-1])
            )
    raise TypeError(f"The page has no panel for {type(prompt).__name__}.")


def extras_of(prompt: PromptPresenter) -> list[Action]:
    """What a phone keeps in its menu."""
    if not isinstance(prompt, ProgramPrompt):
        return []
    return [each for each in (prompt.suggest_action(short=False), prompt.clear_action()) if each]


def switch_of(switch: Switch | None, controls: Controls) -> list[Button]:
    """One that cannot be turned on says why."""
    if not switch:
        return []
    label = switch.label if switch.flip else switch.short_label
    return [
        controls.button(
            Action("power", label, switch.flip), switch.on, "switch", "" if switch.flip else switch.advice
        )
    ]


def _program(prompt: ProgramPrompt, controls: Controls) -> Panel:
    registers = open_registers(prompt, controls)
    if question := prompt.redraw_question():
        text = controls.message(replace(question, actions=()))
        return Panel([registers, *text], controls.buttons(question.actions[::-1]))
    note, confirm = prompt.note, prompt.confirm_action()
    hand = hand_of(prompt, controls)
    if note and hand.note == mark_of(note):
        note = None
    if not note and (switch := prompt.switch()) and switch.calls_attention and confirm.perform:
        note = Note(switch.advice, Tone.WARNING, "icon-power")
    if not note and prompt.next_register is not None and not prompt.sits_out:
        note = Note(page_words().tap_a_card(prompt.next_register + 1), Tone.PLAIN)
    is_harmful = confirm.perform and prompt.fatal_register is not None
    return Panel(
        [registers, hand],
        [
            *switch_of(prompt.switch(), controls),
            controls.button(confirm, look="main danger" if is_harmful else ""),
        ],
        note,
        [
            Action("take-back-card", labels().take_back, prompt.cards.take_back_last),
            *(control.action for control in prompt.options.controls()),
        ],
    )


def _orders(prompt: PromptPresenter, controls: Controls) -> Panel:
    """The robot's Options, each with its control for this program and its standing order."""
    orders, words, rows = prompt.orders, page_words(), []
    program = prompt if isinstance(prompt, ProgramPrompt) else None
    in_program = {each.action.name: each for each in program.options.controls()} if program else {}
    for row in orders.rows(prompt.robot):
        buttons, marks = [], []
        if program and (control := in_program.get(f"option:{row.subject}")):
            use = Action(
                control.action.name, words.use, control.action.perform and partial(_use, program, control)
            )
            buttons.append(controls.button(use, control.lit))
            marks += [Mark(face.art, face.title)] if (face := face_of(control.card)) else []
        for each in row.choices:
            give = Action(
                f"order:{row.subject}:{each.order}", each.label, partial(orders.give, row.subject, each.order)
            )
            buttons.append(controls.button(give, each == row.chosen))
        text = f"{row.about}\n{row.chosen.meaning}" if row.chosen else row.about
        rows.append(Row(row.name, text, row.icon, marks=marks, buttons=buttons))
    rows.sort(key=lambda row: not any(each.name in in_program for each in row.buttons))
    close = replace(orders.close_action(), label=words.back_to_cards) if program else orders.close_action()
    registers = [open_registers(program, controls)] if program else []
    return Panel(
        [*registers, Rows("", rows, "options")], [controls.button(close)], Note(labels().about_orders)
    )


def _use(prompt: ProgramPrompt, control: OptionControl) -> None:
    """Goes back to the cards if the Option now wants one, or has a question."""
    if control.action.perform:
        control.action.perform()
    if prompt.options.is_armed or prompt.options.asks_to_redraw:
        prompt.orders.close()


def _draft(prompt: DraftPrompt, controls: Controls) -> Panel:
    keyed = [*_steps(prompt), prompt.next_order_action()]
    return Panel(draft_blocks(prompt, controls), [controls.button(prompt.confirm_action())], keyed=keyed)


def _steps(prompt: OptionPrompt) -> list[Action]:
    return [Action(f"choice:{step}", "", partial(prompt.step, step)) for step in (-1, 1)]


def _option_choice(prompt: OptionPrompt, controls: Controls) -> Panel:
    choices = []
    for at, each in enumerate(prompt.decision.alternatives):
        icon, face = (each.picture, None) if isinstance(each.picture, str) else (None, face_of(each.picture))
        pick = Action(f"pick:{at}", each.label, partial(prompt.choose, each.pick), icon=icon)
        badge = labels().default if each.pick in prompt.default else ""
        choices.append(Choice(controls.button(pick, each.pick in prompt.picked), Tone.GOOD, 0, face, badge))
    picks = prompt.picks_by_square
    _choose_by_tap(picks, lambda square: prompt.choose(picks[square]), controls)
    heading, outcome = prompt.outcome()
    tone = Tone.DANGER if any(map(is_fatal, prompt.legs)) else Tone.NOTICE
    actions = [controls.button(prompt.confirm_action())]
    if standing := prompt.standing_control():
        actions.insert(0, controls.button(replace(standing.action, icon=None), standing.lit, "switch"))
    return Panel(
        [
            Text(prompt.title, prompt.decision.situation),
            Choices(prompt.caption(with_phase=False) if prompt.picks_several else "", choices),
            Text("", outcome or heading, "icon-next", tone),
        ],
        actions,
        path_warning(prompt.legs) or Note(heading, tone),
        [] if prompt.picks_several else _steps(prompt),
    )


def _reentry(prompt: ReentryPrompt, controls: Controls) -> Panel:
    words, model, has_choice = page_words(), prompt.context.model(prompt.robot.seat), len(prompt.squares) > 1
    facings = [
        Choice(
            controls.button(replace(action, icon=f"robot-{model}"), facing == prompt.facing),
            angle=angle_of(facing),
        )
        for facing, action in prompt.facing_actions().items()
    ]
    _choose_by_tap(prompt.squares, prompt.choose, controls)
    how = words.choose_square if has_choice else words.choose_facing
    message, others = prompt.message(), prompt.other_actions()
    return Panel(
        [
            Text(message.title, f"{prompt.situation} {how}".strip()),
            Choices("", facings),
        ],
        [
            *switch_of(prompt.switch(), controls),
            *(controls.button(replace(each, icon=each.icon or "icon-move"), look="icon") for each in others),
            controls.button(prompt.confirm_action()),
        ],
        keyed=[
            Action(f"move:{toward}", "", partial(prompt.move, toward)) for toward in Direction if has_choice
        ],
    )


def _choose_by_tap(
    squares: Collection[Square], choose: Callable[[Square], object], controls: Controls
) -> None:
    """A tap on any other square still asks what it does."""
    ask_about = controls.point
    controls.point = lambda square: choose(square) if square in squares else ask_about and ask_about(square)
