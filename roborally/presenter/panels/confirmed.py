"""One's own program, from when it is confirmed until the robots move."""

from itertools import takewhile
from typing import NamedTuple

from msgspec import structs

from roborally.engine.events import Programmed
from roborally.engine.orders import updated_orders
from roborally.engine.preview import Leg, preview
from roborally.engine.questions import AskProgram, Program
from roborally.engine.state import Robot
from roborally.engine.variants.rotating_boards import board_at
from roborally.engine.view import View
from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action, Note
from roborally.presenter.prompts.base import Switch
from roborally.presenter.prompts.queue import PromptQueue
from roborally.table.views import Draft
from roborally.words import _


class ConfirmedProgram(NamedTuple):
    """One's own program, while the others finish theirs. Only the switch can still change."""

    robot: Robot
    note: Note
    switch: Switch | None
    confirmed: Action


def confirmed_program(context: LiveRace, prompts: PromptQueue) -> ConfirmedProgram | None:
    robot = context.own_robot
    if not robot or not is_programmed(context, robot) or context.race.seats[robot.seat].stand_in:
        return None
    if not knows_program(context, robot):
        return None
    switch = None
    if not _are_all_programs_in(context):
        robot = _with_confirmed_cards(context, robot)
        if context.race.settings.power_down == "announced":
            switch = prompts.switch_of(robot.seat, context.state.round).for_next_round(robot)
    confirmed = Action("confirmed", _("Confirmed"), None, icon="icon-ready")
    return ConfirmedProgram(robot, Note(_("A confirmed program cannot change.")), switch, confirmed)


def confirmed_legs(context: LiveRace) -> list[Leg]:
    """Where one's own program leads, also if it was confirmed at another screen."""
    race, robot = context.race, context.own_robot
    if not robot or not race.settings.preview or race.seats[robot.seat].stand_in:
        return []
    match context.draft_of(robot.seat):
        case Draft(_step, AskProgram(), Program(power_down=False) as program, True):
            state = context.state.with_robot(robot.seat, orders=updated_orders(robot, program.orders))
            view = View(board_at(race.board, state), race.settings, state, robot.seat)
            registers = _with_confirmed_cards(context, robot).registers
            return preview(view, registers, program.pairs, program.switched_on)
    return []


def is_programmed(context: LiveRace, robot: Robot) -> bool:
    """Given that nothing is asked of it. The draft and the placing come before round 1."""
    return robot.running and context.state.round > 0 and not context.state.phase


def knows_program(context: LiveRace, robot: Robot) -> bool:
    """Whoever takes over a robot in mid-round sees its cards only once everyone's are in."""
    draft = context.draft_of(robot.seat)
    is_own = bool(draft and draft.is_confirmed) or _is_on_its_way(context, robot)
    return is_own or None not in robot.registers or _are_all_programs_in(context)


def _is_on_its_way(context: LiveRace, robot: Robot) -> bool:
    """The program has been confirmed here, and the table has yet to say so."""
    return any(prompt.question.seat == robot.seat for prompt in context.race.prompts)


def _are_all_programs_in(context: LiveRace) -> bool:
    this_round = takewhile(
        lambda each: each.state.round == context.state.round, reversed(context.race.moments)
    )
    return any(isinstance(event, Programmed) for event, _state in this_round)


def _with_confirmed_cards(context: LiveRace, robot: Robot) -> Robot:
    """The state shows a program only once everyone's is in, so until then it comes from the draft."""
    match context.draft_of(robot.seat):
        case Draft(_step, AskProgram() as question, Program() as program, is_confirmed) if (
            is_confirmed or _is_on_its_way(context, robot)
        ):
            placed = dict(zip(question.registers, program.cards, strict=False))
            registers = tuple(placed.get(at, card) for at, card in enumerate(robot.registers))
            return structs.replace(robot, registers=registers, pairs=robot.pairs + program.pairs)
    return robot
