"""How long a race takes, measured by letting `normal` bots play it."""

from statistics import fmean
from typing import NamedTuple

from roborally import bots
from roborally.courses.rules import settings_obstacle
from roborally.engine.board import Board
from roborally.engine.events import Destroyed
from roborally.engine.race import Race, play_out
from roborally.engine.settings import Settings

ROUND_LIMIT = 100


class Trial(NamedTuple):
    rounds: int
    finished: bool  # it ended within the limit, and someone won
    deaths: int


class Length(NamedTuple):
    rounds: float | None  # the mean of the games that finished, if any did
    finished: int
    games: int
    deaths: float  # for each robot in a game


def estimate(board: Board, players: int, games: int) -> Length:
    """With three lives, and Options only if the course's rules need them. `players` counts robots."""
    settings = Settings(options=settings_obstacle(board, Settings(options=False)) is not None)
    trials = [trial(board, settings, players, seed) for seed in range(games)]
    rounds = [each.rounds for each in trials if each.finished]
    deaths = fmean(each.deaths for each in trials) / players
    return Length(fmean(rounds) if rounds else None, len(rounds), games, deaths)


def trial(board: Board, settings: Settings, robots: int, seed: int) -> Trial:
    race, deaths = Race(board, settings, robots), 0
    for checkpoint in play_out(race, bots.choose, seed):
        deaths += sum(isinstance(moment.event, Destroyed) for moment in checkpoint.moments)
        if checkpoint.state.round > ROUND_LIMIT:
            return Trial(ROUND_LIMIT, False, deaths)
    assert race.state.result
    return Trial(race.state.round, bool(race.state.result.winners), deaths)
