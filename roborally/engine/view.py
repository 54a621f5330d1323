"""What one seat may know: never the deck, another hand, or a program before it is revealed."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from roborally.engine.board import Board
from roborally.engine.cards import HIDDEN
from roborally.engine.events import Event, OrdersGiven, Programmed, Shuffled
from roborally.engine.option_events import OptionsShuffled
from roborally.engine.questions import AskProgram, Choice, Program, Question
from roborally.engine.settings import Settings
from roborally.engine.state import Held, Robot, Seat, State


class View(Struct, frozen=True):
    """All that one seat may know of a race."""

    board: Board  # as it lies in this state
    settings: Settings
    state: State
    seat: Seat

    @property
    def robot(self) -> Robot:
        return self.state.robots[self.seat]


def visible_state(state: State, seat: Seat | None) -> State:
    """A seat of None is a spectator."""
    robots = tuple(robot if robot.seat == seat else _from_outside(robot) for robot in state.robots)
    return replace(state, robots=robots, deck=(), discards=(), option_deck=())


@lru_cache(maxsize=64)  # an event changes a robot or two, and leaves the rest
def _from_outside(robot: Robot) -> Robot:
    registers = tuple(HIDDEN if at in robot.face_down else card for at, card in enumerate(robot.registers))
    return replace(
        robot,
        hand=(HIDDEN,) * len(robot.hand),
        registers=registers,
        pairs=tuple(pair for pair in robot.pairs if pair.register not in robot.face_down),
        options=face_down(robot.options),
        orders=(),
    )


def face_down(options: tuple[Held, ...]) -> tuple[Held, ...]:
    return tuple(replace(held, card=HIDDEN) if held.card else held for held in options)


def visible_event(event: Event, seat: Seat | None) -> Event:
    match event:
        case Shuffled():
            return Shuffled(())
        case OptionsShuffled():
            return OptionsShuffled(())
        case OrdersGiven() if event.seat != seat:
            return OrdersGiven(event.seat, ())
        case Programmed() if event.seat != seat:
            return Programmed(event.seat, (HIDDEN,) * len(event.registers))
    return event


def visible_question(view: View, question: Question, redrawn: bool = False) -> tuple[View, Question]:
    """A spare hand is shown only to a player who has given up the dealt one for it."""
    if not (isinstance(question, AskProgram) and question.spare):
        return view, question
    if not redrawn:
        return view, replace(question, spare=(HIDDEN,) * len(question.spare))
    return replace(view, state=view.state.with_robot(view.seat, hand=question.spare)), question.after_redraw()


def consult(
    choose: Callable[[View, Question], Choice | None], view: View, question: Question
) -> Choice | None:
    """Puts a question to a bot, and puts it again with the spare hand if the bot asks for that."""
    choice = choose(*visible_question(view, question))
    if asks_for_spare(question, choice):
        view, question = visible_question(view, question, redrawn=True)
        return question.settle(choose(view, question))
    return choice


def asks_for_spare(question: Question, choice: Choice | None) -> bool:
    return (
        isinstance(question, AskProgram)
        and bool(question.spare)
        and isinstance(choice, Program)
        and choice.redraw
    )
