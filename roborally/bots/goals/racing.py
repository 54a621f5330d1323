"""The goals of robots that touch the flags in order."""

from collections import deque

from msgspec.structs import replace

from roborally.bots.goals.fighting import block
from roborally.bots.goals.goal import Goal, Squares, Stop
from roborally.bots.goals.situation import Situation
from roborally.engine.cards import REGISTERS
from roborally.engine.game import Game
from roborally.engine.race import run_unasked
from roborally.engine.rounds import phase
from roborally.engine.state import Robot

HOPELESS = 2  # flags behind a teammate


def race(situation: Situation, robot: Robot) -> Goal:
    stops = _moving_flags(situation) if situation.state.flags else tuple(map(Stop.at, situation.board.flags))
    has_had_one = situation.register > 0 and robot.last_touch[0] == situation.state.round
    is_limited = situation.game.settings.flags_per_round == "one"
    most = robot.flags + (not has_had_one) if is_limited else len(stops)
    return Goal(stops, robot.flags, most, is_race=True)


def relay(situation: Situation, robot: Robot) -> Goal:
    """The partner that is nearer takes the next flag, while the other goes on to wait at the one after."""
    goal = race(situation, robot)
    able = [each for each in situation.team(robot) if each.running or each.seat == robot.seat]
    if (
        goal.done + 1 == len(goal.stops)
        or situation.nearest(able, *situation.next_flag(robot)).seat == robot.seat
    ):
        return goal
    return goal._replace(done=goal.done + 1, most=goal.done + 1, is_race=False)


def team_race(situation: Situation, robot: Robot) -> Goal:
    is_trailing = any(each.flags >= robot.flags + HOPELESS for each in situation.team(robot))
    return block(situation, robot) if is_trailing else race(situation, robot)


def _moving_flags(situation: Situation) -> tuple[Stop, ...]:
    """Runs this round and the next with no robots, to see where the flags will be."""
    game = Game(situation.board, situation.game.settings, replace(situation.state, robots=()))
    game.rules = [rule for rule in game.rules if not rule.decides_winner]
    places: list[list[Squares]] = [[()] * len(situation.board.flags)] * situation.register
    for at in range(situation.register, 2 * REGISTERS):
        deque(run_unasked(game, phase(game, at % REGISTERS + 1)), maxlen=0)
        places.append([(square,) if square else () for square in game.flag_squares()])
    return tuple(
        Stop(track[:REGISTERS], tuple(sorted(set().union(*track[REGISTERS:]))) or (start,))
        for start, track in zip(situation.board.flags, zip(*places, strict=True), strict=True)
    )
