"""Where a program leads, for teammates to see without its cards."""

from roborally.engine import events
from roborally.engine.events import Cause
from roborally.engine.preview import Leg, preview
from roborally.engine.questions import AskProgram, Choice
from roborally.engine.view import View
from roborally.table.views import PathStep, TeamPath


def path_of(view: View, question: AskProgram, choice: Choice | None) -> TeamPath:
    program = question.settle(choice)
    placed = dict(zip(question.registers, program.cards, strict=False))
    registers = tuple(placed.get(at, card) for at, card in enumerate(view.robot.registers))
    legs = [] if program.power_down else preview(view, registers, program.pairs, program.switched_on)
    return TeamPath(view.seat, tuple(map(_step, legs)))


def _step(leg: Leg) -> PathStep:
    way = tuple((moved.moves[0].square, moved.cause == Cause.CARD) for moved in leg.all(events.Moved))
    return PathStep(way, leg.robot.square, leg.robot.facing, bool(leg.all(events.Destroyed)))
