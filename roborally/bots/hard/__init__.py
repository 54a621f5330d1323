"""The hard bot: shortlists programs by the rounds that they leave to go, and rehearses them among rivals."""

from bisect import bisect
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from roborally.bots import prompts
from roborally.bots.atlas import Pose
from roborally.bots.goals.claiming import places_to_weigh
from roborally.bots.goals.survey import Survey
from roborally.bots.handling import RESTING, Handling, Play, as_set, handlings, program_for
from roborally.bots.hard.forecast import Forecast, from_any_hand, from_hand
from roborally.bots.hard.lots import UNLIMITED
from roborally.bots.hard.prospect import LOST_LIVES, Prospect
from roborally.bots.hard.rehearsal import Rehearsal, Scripts, rivals_of
from roborally.bots.kit import with_cards_stored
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

# How many programs are still in the running, and how many more guesses each then meets.
HEATS = ((250, 12), (60, 36), (12, 120))
ROUTES_TO_A_POSE = 30  # on the shortlist, or one good square would fill it
GUESSES_TO_ANNOUNCE = 50
CLEARLY = 1.0  # rounds: a power down that loses so much needs no rehearsal


class Candidate(NamedTuple):
    handling: Handling
    plays: list[Play]
    rounds_left: float


def choose(view: View, question: Question) -> Choice:
    if isinstance(question, AskOption):
        return prompts.answer(view, question)
    prospect, robot = Prospect(Survey(view), view.robot), view.robot
    match question:
        case AskProgram():
            return _program(prospect, view, question)
        case AskAnnounce():
            return PowerDown(_should_announce(prospect, view))
        case AskStayDown():
            return PowerDown(_rests(prospect, robot.damage, Pose(robot.square, robot.facing)))
        case AskReentry():
            damage = REENTRY_DAMAGE if question.after == "wreck" else robot.damage
            places = [Pose(*place) for place in places_to_weigh(view, question)]
            place = min(places, key=lambda pose: _running(prospect, damage, pose))
            return Reentry(*place, question.may_power_down and _rests(prospect, damage, place))


def _program(prospect: Prospect, view: View, question: AskProgram) -> Program:
    robot = view.robot
    shortlist = _shortlist(prospect, question)
    rounds = min(each.rounds_left for each in shortlist)
    if question.may_power_down and prospect.goal.may_rest and robot.damage:
        asleep = Prospect(prospect.survey, replace(robot, powered_down=True, damage=0))
        if Forecast(asleep, RESTING, from_any_hand(RESTING)).rounds_left[0] < rounds:
            return Program(power_down=True, redraw=question.redrawn)
    if question.spare and _with_a_new_hand(prospect) < rounds:
        return Program(redraw=True)
    programs = [program_for(robot, question, each.handling, each.plays) for each in shortlist]
    best = _winner(prospect, view, question, shortlist, programs) if rivals_of(view) else 0
    return with_cards_stored(question, programs[best])


def _shortlist(prospect: Prospect, question: AskProgram) -> list[Candidate]:
    """The best first."""
    ways = handlings(prospect.robot, question)
    forecasts = [Forecast(prospect, way, from_hand(way, question.hand)) for way in ways]
    order = np.hstack([each.hopes for each in forecasts]).argsort(kind="stable")
    poses = np.hstack([each.lots.pose for each in forecasts])[order]
    firsts = [0, *accumulate(len(each.hopes) for each in forecasts)]
    routes: Counter[int] = Counter()
    shortlist = []
    for number, pose in zip(order.tolist(), poses.tolist(), strict=True):
        routes[pose] += 1
        if routes[pose] <= ROUTES_TO_A_POSE:
            at = bisect(firsts, number) - 1
            forecast, program = forecasts[at], number - firsts[at]
            shortlist.append(
                Candidate(forecast.handling, forecast.plays(program), forecast.rounds_left[program])
            )
        if len(shortlist) == HEATS[0][0]:
            break
    return shortlist


def _winner(
    prospect: Prospect, view: View, question: AskProgram, shortlist: list[Candidate], programs: list[Program]
) -> int:
    """All programs in a heat meet the same guesses, so that luck favours none."""
    placed = (dict(zip(question.registers, each.cards, strict=True)) for each in programs)
    loaded = (tuple(cards.get(at, held) for at, held in enumerate(view.robot.registers)) for cards in placed)
    scripts = Scripts.of(
        [(cards, each.plays, each.handling.steady) for cards, each in zip(loaded, shortlist, strict=True)]
    )
    alone = np.array([each.rounds_left for each in shortlist])
    rehearsal = Rehearsal(prospect, view, sum(guesses for _, guesses in HEATS))
    running, totals, used = np.arange(len(programs)), np.zeros(len(programs)), 0
    for size, guesses in HEATS:
        running = running[:size]
        totals[running] += rehearsal.scores(
            scripts.take(running), alone[running], slice(used, used + guesses)
        )
        running, used = running[(-totals[running]).argsort(kind="stable")], used + guesses
    return int(running[0])


def _should_announce(prospect: Prospect, view: View) -> bool:
    handling = as_set(view.robot)
    forecast = Forecast(prospect, handling, from_any_hand(handling))
    gain = alone = prospect.gain_by_resting(forecast.lots)[0]
    if alone > -CLEARLY and (rivals := rivals_of(view)):
        script = Scripts.of([(view.robot.registers, forecast.plays(0), handling.steady)])
        mine, _ = Rehearsal(prospect, view, GUESSES_TO_ANNOUNCE).play(script)
        gain = alone + len(rivals) * (prospect.gain_by_resting(mine).mean() - alone)
    return bool(gain > 0)


def _with_a_new_hand(prospect: Prospect) -> float:
    """The rounds that it can expect to have left after this one, with the point of damage that it pays."""
    robot = prospect.robot
    rounds = _running(prospect, robot.damage + 1, Pose(robot.square, robot.facing))
    return rounds - 1 + float(LOST_LIVES[robot.lives or UNLIMITED])


def _rests(prospect: Prospect, damage: int, pose: Pose) -> bool:
    resting = prospect.outlook.resting[prospect.goal.done, prospect.grid.number[pose]]
    return bool(resting < _running(prospect, damage, pose))


def _running(prospect: Prospect, damage: int, pose: Pose) -> float:
    return float(prospect.outlook.running[damage, prospect.goal.done, prospect.grid.number[pose]])
