"""Each robot's place as the race goes."""

from functools import lru_cache

from msgspec.structs import replace

from roborally.engine.events import PhaseBegan, PhaseEnded, RoundBegan
from roborally.engine.objectives import place_of
from roborally.engine.standings import live_places
from roborally.engine.state import Result, State
from roborally.presenter.context import RaceContext
from roborally.table.score import finishing_order
from roborally.words import _

# A screen asks in every frame, and the answer stands for a whole phase.
_live_places = lru_cache(8)(live_places)


def places_of(context: RaceContext) -> tuple[int, ...]:
    """In seat order. They change only between phases, and end as the results have them."""
    state = context.state
    if state.result:
        final = replace(state, result=Result(finishing_order(state), state.result.winners))
        return tuple(place_of(final, robot.seat) for robot in state.robots)
    return _live_places(context.race.board, _between_phases(context))


def has_places(context: RaceContext) -> bool:
    """They mean nothing before the first phase has been played, nor with no rival or no flag."""
    state = context.state
    is_a_race = len(state.robots) > 1 and bool(context.race.board.flags)
    return is_a_race and bool(state.result or (state.round, state.phase) > (1, 1))


def ordinal(place: int) -> str:
    return (_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th"), _("6th"), _("7th"), _("8th"))[place - 1]


def place_in_words(place: int) -> str:
    return _("In {place} place").format(place=ordinal(place))


def _between_phases(context: RaceContext) -> State:
    moments = context.race.moments
    shown = (moments[at] for at in reversed(range(min(context.playback.shown, len(moments)))))
    breaks = (state for event, state in shown if isinstance(event, PhaseBegan | PhaseEnded | RoundBegan))
    return next(breaks, context.state)
