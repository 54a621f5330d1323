"""Plays a record again, round by round, and compares every hash."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from net.record.ledger import Ledger
from net.step.game_driver import GameDriver
from roborally.courses.library import ever_built_in
from roborally.engine.cards import REGISTERS
from roborally.engine.events import Event, PhaseBegan, Programmed, RaceEnded, RoundBegan
from roborally.engine.race import Checkpoint, Moment
from roborally.engine.state import State
from roborally.engine.view import face_down
from roborally.table.race.game_adapter import Setup, setup_of
from roborally.table.records.cases import describe


class Round(Struct):
    """One round of a record, as it was played again here."""

    dealt: State  # as stored in the record; for the set-up, the empty state
    checkpoints: list[Checkpoint] = []
    phase_hashes: list[str] = []
    reproduced: bool = True
    ended: bool = False
    played_again: bool = False  # under corrected rules; the steps from before that are left out


def rounds(ledger: Ledger) -> list[Round]:
    """The set-up, then each round. The last may be unfinished."""
    driver = GameDriver(setup_of(ledger.founding).new_game)
    played = [Round(State())]
    for step in ledger.steps:
        shown = driver.commit(step)
        if step.again:
            played[-1] = Round(played[-1].dealt, played_again=True)
        current = played[-1]
        current.checkpoints += shown.checkpoints
        pairs = zip(shown.checkpoints, shown.hashes, strict=True)
        current.phase_hashes += [checksum for checkpoint, checksum in pairs if checkpoint.phase]
        current.reproduced &= shown.reproduced
        current.ended = len(current.phase_hashes) == REGISTERS or step.snapshot is not None
        if step.snapshot is not None:
            played.append(Round(shown.checkpoints[-1].state))
    return played


class RulesDiffer(Event, frozen=True):
    """Stands for a round that these rules would play otherwise. Only its stored state can be shown."""


def as_moments(ledger: Ledger) -> Iterator[Moment]:
    """Each round that has ended, from its deal on. Stored cards stay hidden until the race is over."""
    return _moments(ledger) if ledger.over else map(_without_stored_cards, _moments(ledger))


def _without_stored_cards(moment: Moment) -> Moment:
    event, state = moment
    robots = tuple(replace(robot, options=face_down(robot.options)) for robot in state.robots)
    return Moment(
        replace(event, stored=()) if isinstance(event, Programmed) else event,
        replace(state, robots=robots),
        moment.reason,
    )


def _moments(ledger: Ledger) -> Iterator[Moment]:
    for played, following in pairwise([*rounds(ledger)[1:], Round(State())]):
        if not played.ended:
            return
        yield Moment(RoundBegan(played.dealt.round), played.dealt)
        if played.reproduced:
            moments = (moment for checkpoint in played.checkpoints for moment in checkpoint.moments)
            yield from takewhile(lambda moment: not isinstance(moment.event, RoundBegan), moments)
        else:
            yield Moment(RulesDiffer(), played.dealt)
            if result := following.dealt.result:
                yield Moment(RulesDiffer(), replace(following.dealt, result=None))
                yield Moment(RaceEnded(result), following.dealt)


def as_cases(ledger: Ledger) -> Iterator[dict[str, Any]]:
    """Each round that has ended, in the form that `resolve` reads."""
    setup = setup_of(ledger.founding)
    is_built_in = any(
        (each.name, each.board) == (setup.course.name, setup.course.board) for each in ever_built_in()
    )
    course = {"course": setup.course.name} | ({} if is_built_in else {"course_text": setup.course_text})
    for played in rounds(ledger)[1:]:
        if played.ended:
            number = played.dealt.round
            again = {"played_again": True} if played.played_again else {}
            yield {"name": f"round {number}", **course, "round": number, **_case(setup, played), **again}


def _case(setup: Setup, played: Round) -> dict[str, Any]:
    moments = (moment for checkpoint in played.checkpoints for moment in checkpoint.moments)
    began = (state for event, state in moments if isinstance(event, PhaseBegan))
    start = next(began) if played.reproduced else played.dealt
    racing = [robot for robot in start.in_dock_order() if robot.on_board]
    robots = [
        {
            "name": setup.players[robot.seat].name,
            **(describe(robot) or {}),
            "lives": robot.lives,
            "hand": played.dealt.robots[robot.seat].hand,
            "program": robot.registers if robot.running and played.reproduced else (),
            "powered_down": robot.powered_down,
        }
        for robot in racing
    ]
    if not played.reproduced:  # only the stored state can be trusted
        return {"robots": robots, "phases": [], "hashes": [], "rules_differ": True}
    ends = [checkpoint.state for checkpoint in played.checkpoints if checkpoint.phase]
    phases = [[describe(state.robots[robot.seat]) for robot in racing] for state in ends]
    return {"robots": robots, "phases": phases, "hashes": played.phase_hashes}
