"""Where a round first left its plan, and who or what made it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import Literal, NamedTuple

from roborally.coach.traces import Step, Trace
from roborally.engine import events
from roborally.engine.board import Board
from roborally.engine.events import Cause, Fate
from roborally.engine.geometry import Square
from roborally.engine.option_events import OptionLost, OptionUsed, RegisterReplaced
from roborally.engine.options.weapons import RadioControl, Scrambler
from roborally.engine.race import Moment
from roborally.engine.state import Seat
from roborally.engine.variants.rotating_boards import Tossed

Kind = Literal[
    "pushed",
    "blocked",  # by a robot with a wall behind it
    "held",  # on a belt or at a pusher, by a robot in the way
    "jammed",  # a weapon changed its cards
    "shot_down",
    "shielded",  # from the board's lasers, which would have destroyed it
    "option_used",
    "option_lost",
    "board_turned",
    "other",
]


class Detour(NamedTuple):
    """The point at which a robot left its plan."""

    kind: Kind
    phase: int
    square: Square  # where the robot stood, or was pushed to
    by: Seat | None = None
    option: str | None = None
    onto_belt: bool = False  # it was pushed there from a square without one
    then: "Detour | None" = None  # a weapon that went on to change its cards


def detour_of(board: Board, plan: Trace, real: Trace, moments: Sequence[Moment]) -> Detour | None:
    """None if the robot went where it planned to. `moments` are those of the real round."""
    first = _first_detour(board, plan, real, moments)
    if not first or first.kind == "jammed":
        return first
    later = (each for each in _jams(real.start.seat, moments) if each.phase >= first.phase)
    return first._replace(then=next(later, None))


def _jams(seat: Seat, moments: Sequence[Moment]) -> Iterator[Detour]:
    for at, (event, state) in enumerate(moments):
        square = state.robots[seat].square
        match event:
            case events.CardPlayed(copying=int()) if event.seat == seat:
                yield Detour("jammed", state.phase, square, event.copying, RadioControl.name)
            case RegisterReplaced(option=Scrambler.name) if event.seat == seat:
                by = _shooter(moments[:at], seat, Scrambler.name)
                yield Detour("jammed", event.register + 1, square, by, Scrambler.name)


def _first_detour(board: Board, plan: Trace, real: Trace, moments: Sequence[Moment]) -> Detour | None:
    seat, square = real.start.seat, real.start.square
    for wanted, taken in zip_longest((each for each in plan.steps if each.phase <= real.phases), real.steps):
        if wanted != taken:
            phase = min(each.phase for each in (wanted, taken) if each)
            break
        square = taken.square
    else:  # Every step went as planned, so only a wreck can differ.
        due = plan.wreck if plan.wreck and plan.wreck.phase <= real.phases else None
        if real.wreck == due:
            return None
        wanted, taken, phase = None, None, min(each.phase for each in (real.wreck, due) if each)
    if taken and taken.phase == phase and taken.by is not None:
        push = takewhile(
            lambda step: (step.phase, step.by) == (phase, taken.by), real.steps[real.steps.index(taken) :]
        )
        end = [*push][-1].square
        return Detour(
            "pushed", phase, end, taken.by, taken.weapon, end in board.belts and square not in board.belts
        )
    if real.wreck and real.wreck.fate is Fate.DAMAGE and real.wreck.phase <= phase and not taken:
        return Detour("shot_down", real.wreck.phase, square)
    if plan.wreck and plan.wreck.fate is Fate.DAMAGE and plan.wreck.phase <= phase and not wanted:
        return Detour("shielded", plan.wreck.phase, square)
    so_far = [each for each in moments if 0 < each.state.phase <= phase]
    return next(_causes(board, seat, so_far, Detour("other", phase, square), wanted))


def _causes(
    board: Board, seat: Seat, moments: Sequence[Moment], at: Detour, wanted: Step | None
) -> Iterator[Detour]:
    """What could have turned the robot from the `wanted` step, the likeliest first."""
    now = [each for each in moments if each.state.phase == at.phase]
    for event, state in reversed(moments):
        match event:
            case events.CardPlayed(copying=int()) if event.seat == seat and state.phase == at.phase:
                yield at._replace(kind="jammed", by=event.copying, option=RadioControl.name)
            case RegisterReplaced() if (event.seat, event.register + 1) == (seat, at.phase):
                if event.option == Scrambler.name:
                    yield at._replace(
                        kind="jammed", by=_shooter(moments, seat, event.option), option=event.option
                    )
                yield at._replace(kind="option_used", option=event.option)
            case Tossed(heads=True):
                yield at._replace(kind="board_turned", phase=state.phase, by=event.seat)
    if (by := _shooter(moments[: -len(now)], seat, RadioControl.name)) is not None:
        yield at._replace(kind="jammed", by=by, option=RadioControl.name)
    for event, state in now:
        if (
            isinstance(event, events.Blocked)
            and event.seat == seat
            and not board.has_wall(at.square, event.toward)
        ):
            ahead = (
                each.seat
                for each in state.robots
                if each.on_board and each.square == at.square.step(event.toward)
            )
            yield at._replace(kind="blocked", by=next(ahead, None))
    if wanted and wanted.cause in (Cause.EXPRESS, Cause.BELT, Cause.PUSHER):
        yield from (at._replace(kind="held", by=by) for by in _in_the_way(board, seat, now, wanted.square))
    for event, state in reversed(moments):
        if isinstance(event, OptionUsed) and event.seat == seat and state.phase == at.phase:
            yield at._replace(kind="option_used", option=event.option)
        if isinstance(event, OptionLost) and event.seat == seat:
            yield at._replace(kind="option_lost", option=event.option)
    yield at


def _shooter(moments: Sequence[Moment], seat: Seat, weapon: str) -> Seat | None:
    shots = (
        shot for event, _state in reversed(moments) if isinstance(event, events.Fired) for shot in event.shots
    )
    return next((shot.shooter for shot in shots if (shot.target, shot.weapon) == (seat, weapon)), None)


def _in_the_way(board: Board, seat: Seat, moments: Sequence[Moment], square: Square) -> Iterator[Seat]:
    """Those that stood on the square in these moments, or on a belt that leads there. The latest first."""
    others = [
        each
        for moment in reversed(moments)
        for each in moment.state.robots
        if each.on_board and each.seat != seat
    ]
    for other in others:
        toward = board.belts.get(other.square)
        if square in (other.square, toward and other.square.step(toward)):
            yield other.seat
