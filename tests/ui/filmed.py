"""Races with random Options and random answers, played beforehand for a window to show."""

from functools import cache
from random import Random

from msgspec.structs import replace

from roborally.engine.option_events import OptionDrawn
from roborally.engine.race import Moment, Race, visible_moment
from roborally.engine.settings import Settings
from roborally.presenter.playback.durations import duration
from roborally.table.lobby.teams import blocks_for
from roborally.table.players import MODELS, Player
from roborally.table.views import RaceView, SeatView
from tests.engine.strategies import random_answers
from tests.ui.staged import NAMES, StagedTable, with_people


@cache
def filmed(course, seed, rounds=3, names=NAMES):
    """After the first deal, the whole deck of Options goes to the robots. Seat 0 is watching."""
    rng, settings = Random(seed), Settings(options=True, max_rounds=rounds)
    race, moments = Race(course.board, settings, len(names)), []

    def step():
        answers = random_answers(rng, race).items()
        answers = {seat: replace(each, retire=False, last_round=False) for seat, each in answers}
        moments.extend(moment for each in race.advance(answers, rng.randbytes(8)) for moment in each.moments)

    while not race.state.round:
        step()
    state = race.state
    for name in state.option_deck[:-3]:
        state = (drawn := OptionDrawn(rng.randrange(len(names)), name)).apply(state)
        moments.append(Moment(drawn, state))
    race = Race(course.board, settings, len(names), state)
    while not race.state.result:
        step()
    seen = tuple(visible_moment(each, 0) for each in moments)
    seats = tuple(
        SeatView(
            Player(name, MODELS[at]),
            at == 0,
            team=state.robots[at].team,
            blocks_for=blocks_for(race.board, len(names), at),
        )
        for at, name in enumerate(names)
    )
    return with_people(RaceView(f"{course.name} {seed}", course, race.board, settings, seats, seen))


def table_showing(race):
    table = StagedTable(names=NAMES[:1])
    table.view = replace(table.view, race=race)
    return table


def go_to(window, at, progress=0.5):
    """Pauses that far into the moment."""
    playback = window.race.context.playback
    playback.seek(at)
    playback.paused = False
    playback.advance(
        window.race.context.race.moments, 0, progress * duration(window.race.context.race.moments[at].event)
    )
    playback.paused = True
