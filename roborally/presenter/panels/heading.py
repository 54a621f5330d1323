"""The line that says where the race has got to."""

from typing import NamedTuple

from roborally.engine.rounds import is_last_round
from roborally.engine.state import Seat
from roborally.presenter.context import RaceContext
from roborally.presenter.playback.durations import Stage
from roborally.words import _


class Heading(NamedTuple):
    title: str  # what is going on
    occasion: str  # the round, with the phase or with whoever is asked
    is_last_round: bool
    phase: int  # 0 outside the five phases


def heading_of(context: RaceContext, title: str, asked: Seat | None = None) -> Heading:
    state, limit = context.state, context.race.settings.max_rounds
    is_last = is_last_round(state, context.race.settings)
    phase = state.phase if context.playback.stage != Stage.CLEAN_UP else 0
    name = context.name(asked) if asked is not None and len(context.own_seats) > 1 else ""
    if name:
        sentence = _("Last round · {name}") if is_last else _("Round {round} · {name}")
    elif phase:
        sentence = _("Last round · phase {phase}") if is_last else _("Round {round} · phase {phase}")
    elif is_last:
        sentence = _("Last round")
    else:
        sentence = _("Round {round} of {limit}") if limit else _("Round {round}")
    occasion = sentence.format(round=max(1, state.round), phase=phase, name=name, limit=limit)
    return Heading(title, occasion, is_last, phase)


def edges_in_words(context: RaceContext) -> str:
    return _("Open edges") if context.race.board.has_open_edges else _("Walled edges")
