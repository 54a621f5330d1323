"""The hard bot: shortlists programs by the rounds that they leave to go, and tries them against rivals."""

from bisect import bisect
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from roborally.bots import prompts
from roborally.bots.goals.claiming import places_to_weigh
from roborally.bots.goals.situation import Situation
from roborally.bots.hard.forecast import Forecast, from_any_hand, from_hand
from roborally.bots.hard.outcomes import UNLIMITED
from roborally.bots.hard.rollouts import ProgramBatch, Rollouts, rivals_of
from roborally.bots.hard.value import LOST_LIVES, ValueFunction
from roborally.bots.move_table import Pose
from roborally.bots.option_values import with_cards_stored
from roborally.bots.setups import POWERED_DOWN, Play, Setup, current_setup, program_for, setups
from roborally.engine.cleanup import REENTRY_DAMAGE
from roborally.engine.questions import (
    AskAnnounce,
    AskOption,
    AskProgram,
    AskReentry,
    AskStayDown,
    Choice,
    PowerDown,
    Program,
    Question,
    Reentry,
)
from roborally.engine.view import View

# For each stage of the rollouts: how many programs are left, and how many more guesses each one meets.
STAGES = ((250, 12), (60, 36), (12, 120))
ROUTES_TO_A_POSE = 30  # on the shortlist, or one good square would fill it
GUESSES_TO_ANNOUNCE = 50
CLEARLY = 1.0  # rounds: a power down that loses so much needs no rollouts


class Candidate(NamedTuple):
    """A program on the shortlist, with the rounds that it would leave a lone robot."""

    setup: Setup
    plays: list[Play]
    rounds_left: float


def choose(view: View, question: Question) -> Choice:
    if isinstance(question, AskOption):
        return prompts.answer(view, question)
    value, robot = ValueFunction(Situation(view), view.robot), view.robot
    match question:
        case AskProgram():
            return _program(value, view, question)
        case AskAnnounce():
            return PowerDown(_should_announce(value, view))
        case AskStayDown():
            return PowerDown(_prefers_power_down(value, robot.damage, Pose(robot.square, robot.facing)))
        case AskReentry():
            damage = REENTRY_DAMAGE if question.after == "wreck" else robot.damage
            places = [Pose(*place) for place in places_to_weigh(view, question)]
            place = min(places, key=lambda pose: _running(value, damage, pose))
            return Reentry(*place, question.may_power_down and _prefers_power_down(value, damage, place))


def _program(value: ValueFunction, view: View, question: AskProgram) -> Program:
    robot = view.robot
    shortlist = _shortlist(value, question)
    rounds = min(each.rounds_left for each in shortlist)
    if question.may_power_down and value.goal.can_power_down and robot.damage:
        down = ValueFunction(value.situation, replace(robot, powered_down=True, damage=0))
        if Forecast(down, POWERED_DOWN, from_any_hand(POWERED_DOWN)).rounds_left[0] < rounds:
            return Program(power_down=True, redraw=question.redrawn)
    if question.spare and _with_a_new_hand(value) < rounds:
        return Program(redraw=True)
    programs = [program_for(robot, question, each.setup, each.plays) for each in shortlist]
    best = _winner(value, view, question, shortlist, programs) if rivals_of(view) else 0
    return with_cards_stored(question, programs[best])


def _shortlist(value: ValueFunction, question: AskProgram) -> list[Candidate]:
    """The best first."""
    ways = setups(value.robot, question)
    forecasts = [Forecast(value, way, from_hand(way, question.hand)) for way in ways]
    order = np.hstack([each.rounds_with_gains for each in forecasts]).argsort(kind="stable")
    poses = np.hstack([each.outcomes.pose for each in forecasts])[order]
    firsts = [0, *accumulate(len(each.rounds_with_gains) for each in forecasts)]
    routes: Counter[int] = Counter()
    shortlist = []
    for number, pose in zip(order.tolist(), poses.tolist(), strict=True):
        routes[pose] += 1
        if routes[pose] <= ROUTES_TO_A_POSE:
            at = bisect(firsts, number) - 1
            forecast, program = forecasts[at], number - firsts[at]
            shortlist.append(
                Candidate(forecast.setup, forecast.plays(program), forecast.rounds_left[program])
            )
        if len(shortlist) == STAGES[0][0]:
            break
    return shortlist


def _winner(
    value: ValueFunction,
    view: View,
    question: AskProgram,
    shortlist: list[Candidate],
    programs: list[Program],
) -> int:
    """Each stage drops the worst programs. All meet the same guesses, so that chance favours none."""
    placed = (dict(zip(question.registers, each.cards, strict=True)) for each in programs)
    loaded = (tuple(cards.get(at, held) for at, held in enumerate(view.robot.registers)) for cards in placed)
    batch = ProgramBatch.of(
        [(cards, each.plays, each.setup.steady) for cards, each in zip(loaded, shortlist, strict=True)]
    )
    alone = np.array([each.rounds_left for each in shortlist])
    rollouts = Rollouts(value, view, sum(guesses for _, guesses in STAGES))
    running, totals, used = np.arange(len(programs)), np.zeros(len(programs)), 0
    for size, guesses in STAGES:
        running = running[:size]
        totals[running] += rollouts.scores(batch.take(running), alone[running], slice(used, used + guesses))
        running, used = running[(-totals[running]).argsort(kind="stable")], used + guesses
    return int(running[0])


def _should_announce(value: ValueFunction, view: View) -> bool:
    setup = current_setup(view.robot)
    forecast = Forecast(value, setup, from_any_hand(setup))
    gain = alone = value.gain_by_power_down(forecast.outcomes)[0]
    if alone > -CLEARLY and (rivals := rivals_of(view)):
        batch = ProgramBatch.of([(view.robot.registers, forecast.plays(0), setup.steady)])
        mine, _ = Rollouts(value, view, GUESSES_TO_ANNOUNCE).play(batch)
        gain = alone + len(rivals) * (value.gain_by_power_down(mine).mean() - alone)
    return bool(gain > 0)


def _with_a_new_hand(value: ValueFunction) -> float:
    """The rounds that it can expect to have left after this one, with the point of damage that it pays."""
    robot = value.robot
    rounds = _running(value, robot.damage + 1, Pose(robot.square, robot.facing))
    return rounds - 1 + float(LOST_LIVES[robot.lives or UNLIMITED])


def _prefers_power_down(value: ValueFunction, damage: int, pose: Pose) -> bool:
    powered_down = value.rounds_to_go.powered_down[value.goal.done, value.grid.number[pose]]
    return bool(powered_down < _running(value, damage, pose))


def _running(value: ValueFunction, damage: int, pose: Pose) -> float:
    return float(value.rounds_to_go.running[damage, value.goal.done, value.grid.number[pose]])
