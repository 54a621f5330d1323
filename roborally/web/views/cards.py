"""The hand and the registers."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from roborally.engine.cards import HIDDEN, KIND_OF, Card, Kind
from roborally.engine.state import Robot
from roborally.presenter.messages import Action
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.text.cards import card_name, lock_note
from roborally.presenter.text.labels import labels
from roborally.presenter.text.options import option_icon
from roborally.presenter.text.page import page_words
from roborally.web.blocks import Face, Hand, Registers, Slot
from roborally.web.controls import Controls
from roborally.web.views.common import mark_of

LOOKS = {
    Kind.MOVE_1: ("move", "card-move-1"),
    Kind.MOVE_2: ("move", "card-move-2"),
    Kind.MOVE_3: ("move", "card-move-3"),
    Kind.BACK_UP: ("back", "card-back"),
    Kind.LEFT: ("left", "card-left"),
    Kind.RIGHT: ("right", "card-right"),
    Kind.U_TURN: ("u-turn", "card-u-turn"),
}
ROOM_FOR_A_NOTE = 5  # cards in the hand, at most


def face_of(card: Card | None) -> Face | None:
    return Face(card, *LOOKS[KIND_OF[card]], card_name(card)) if card and card != HIDDEN else None


def registers_of(robot: Robot, title: str, phase: int = 0) -> Registers:
    """Those that can only be looked at."""
    slots = []
    for at, card in enumerate(robot.registers):
        face, pair = face_of(card), robot.pair_in(at)
        paired = face_of(pair.card) if pair else None
        states = {"locked": at in robot.locked, "done": at + 1 < phase, "now": at + 1 == phase}
        meaning = [
            page_words().register(at + 1),
            *(f"{each.title} {each.priority}" for each in (face, paired) if each),
        ]
        meaning += [labels().locked] if states["locked"] else []
        slots.append(Slot(", ".join(meaning), face, str(at + 1), _true(states), paired=paired))
    return Registers(title, slots)


def open_registers(prompt: ProgramPrompt, controls: Controls) -> Registers:
    draft, fatal = prompt.cards, prompt.fatal_register
    robot = replace(prompt.robot, registers=prompt.registers, pairs=prompt.robot.pairs + draft.pairs)
    slots = []
    for at, slot in enumerate(registers_of(robot, "").slots):
        states = {"next": at == prompt.next_register, "fatal": at == fatal, "idle": prompt.sits_out}
        slot = replace(slot, states=[*slot.states, *_true(states)])
        if at in draft.question.registers:
            take_back = partial(draft.take_back, draft.placed[at]) if at in draft.placed else None
            press = controls.button(Action(f"register:{at}", "", take_back))
            drop = controls.drop(f"register:{at}", _from_hand(prompt, partial(prompt.put, at)))
            slot = replace(slot, press=press, drop=drop)
        slots.append(slot)
    return Registers(prompt.registers_title, slots)


def hand_of(prompt: ProgramPrompt, controls: Controls) -> Hand:
    draft, robot, slots = prompt.cards, prompt.robot, []
    kept = {draft.card_on(option): option for option, _card in draft.question.stores}
    for at, card in enumerate(draft.question.hand):
        where, option = prompt.whereabouts(card, short=False)
        register, option = draft.register_of(card), option or kept.get(card)
        slot = Slot(
            ", ".join(filter(None, (f"{card_name(card)} {card}", where))),
            face_of(card),
            "" if register is None else str(register + 1),
            _true({"used": draft.uses(card), "idle": prompt.is_idle(card)}),
            option_icon(option) if option else None,
            press=controls.button(Action(f"card:{at}", "", partial(prompt.pick, card))),
        )
        slots.append(slot)
    options = Action("orders", page_words().options, prompt.orders.open)
    return Hand(
        labels().your_hand,
        slots,
        controls.drop("hand", _from_hand(prompt, draft.take_back)),
        controls.button(options) if robot.options else None,
        [option_icon(held.name) for held in robot.options[-2:]],
        mark_of(lock_note(robot)) if robot.locked and len(slots) <= ROOM_FOR_A_NOTE else None,
    )


def _from_hand(prompt: ProgramPrompt, take: Callable[[Card], object]) -> Callable[[Card], object]:
    """A page may name any number as the card that it drops."""
    return lambda card: card in prompt.question.hand and take(card)


def _true(states: dict[str, bool]) -> list[str]:
    return [state for state, holds in states.items() if holds]
