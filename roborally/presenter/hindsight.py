"""The round that has just been played, beside the plan for it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from roborally.coach.detours import Detour, detour_of
from roborally.coach.traces import Trace, alone, trace_of
from roborally.engine.cards import ALL_CARDS, HIDDEN
from roborally.engine.events import CardPlayed, CardsCollected, Event, Moved, PhaseBegan, RoundBegan
from roborally.engine.geometry import Square
from roborally.engine.race import Moment
from roborally.engine.state import Robot, Seat, State
from roborally.engine.variants.rotating_boards import board_at
from roborally.presenter.context import RaceContext
from roborally.presenter.log import Log
from roborally.presenter.prompts.base import PromptPresenter
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.text.detours import cause_of
from roborally.presenter.text.log_lines import LogLine
from roborally.words import _


class LostPlan(NamedTuple):
    """A round in which a robot left its plan."""

    plan: Trace
    real: Trace
    detour: Detour
    moment: int  # in the race, at which it did so

    def cause(self, context: RaceContext) -> str:
        return cause_of(context, self.real, self.detour)

    @property
    def plan_label(self) -> str:
        return _("Planned")

    def log_lines(self, context: RaceContext) -> Iterator[LogLine]:
        model = context.model(self.real.start.seat)
        yield LogLine(self.cause(context), model=model, kind="insight", moment=self.moment)
        if then := self.detour.then:
            yield LogLine(cause_of(context, self.real, then), model=model, kind="insight", moment=self.moment)


class Hindsight:
    """Keeps the lost plans of this screen's robots, from the end of one round until the next one runs."""

    def __init__(self, context: RaceContext, log: Log) -> None:
        self._lost_plans: dict[Seat, LostPlan] = {}
        self._context, self._log = context, log

    def to_show(self, prompt: PromptPresenter | None) -> LostPlan | None:
        """That of the robot that is being programmed, until it gets its first card."""
        if not isinstance(prompt, ProgramPrompt) or any(prompt.draft.cards):
            return None
        return self._lost_plans.get(prompt.robot.seat)

    def hear(self, moment: Moment) -> None:
        """Of the moment that the playback has just shown, before the log does."""
        context, first = self._context, self._context.playback.latest_start
        if isinstance(moment.event, PhaseBegan):
            self._lost_plans = {}
        elif isinstance(moment.event, RoundBegan):
            for lost in self._lost_plans.values():
                self._log.add(partial(lost.log_lines, context))
        elif isinstance(moment.event, CardsCollected) and first:
            start = context.race.moments[first - 1].state
            moments = context.race.moments[first : context.playback.shown - 1]
            found = ((seat, self._lost_plan(start, moments, first, seat)) for seat in context.own_seats)
            self._lost_plans = {seat: lost for seat, lost in found if lost}

    def _lost_plan(self, start: State, moments: Sequence[Moment], first: int, seat: Seat) -> LostPlan | None:
        race, robot, real = self._context.race, start.robots[seat], trace_of(start, moments, seat)
        if not robot.on_board or real.end.retired:
            return None
        if HIDDEN in robot.registers:  # A shared screen knows only the cards that were played.
            if robot.options:
                return None
            robot = replace(robot, registers=real.cards)
        # A view has no deck, from which damage would fill an empty register.
        start = replace(start, deck=ALL_CARDS).with_robot(seat, registers=robot.registers)
        known = robot.registers.index(HIDDEN) if HIDDEN in robot.registers else len(robot.registers)
        plan = trace_of(start, alone(race.board, race.settings, start, seat, known), seat)
        if not (detour := detour_of(board_at(race.board, start), plan, real, moments)):
            return None
        in_phase = [(at, each) for at, each in enumerate(moments, first) if each.state.phase == detour.phase]
        there = (at for at, (event, state) in in_phase if _acts_on(event, state.robots[seat], detour.square))
        return LostPlan(plan, real, detour, next(there, in_phase[0][0]))


def _acts_on(event: Event, robot: Robot, square: Square) -> bool:
    """Whether the event moves the robot to that square, or is its card played from there."""
    if isinstance(event, Moved):
        return robot.square == square and any(each.seat == robot.seat for each in event.moves)
    return isinstance(event, CardPlayed) and (event.seat, robot.square) == (robot.seat, square)
