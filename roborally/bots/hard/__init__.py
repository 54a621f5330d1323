"""The hard bot: shortlists programs by the rounds that they leave to go, and rehearses them among rivals."""

from collections import Counter

import numpy as np
from msgspec.structs import replace

from roborally.bots.atlas import Pose
from roborally.bots.hard.forecast import Forecast
from roborally.bots.hard.grid import Rounds
from roborally.bots.hard.outlook import Outlook, outlook_of
from roborally.bots.hard.rehearsal import Rehearsal, rivals_of
from roborally.engine.cleanup import REENTRY_DAMAGE
from roborally.engine.questions import (
    AskAnnounce,
    AskProgram,
    AskReentry,
    AskStayDown,
    Choice,
    PowerDown,
    Program,
    Question,
    Reentry,
)
from roborally.engine.state import Registers
from roborally.engine.view import View

# How many programs are still in the running, and how many more guesses each then meets.
HEATS = ((250, 12), (60, 36), (12, 120))
ROUTES_TO_A_POSE = 30  # on the shortlist, or one good square would fill it
GUESSES_TO_ANNOUNCE = 50
CLEARLY = 1.0  # rounds: a power down that loses so much needs no rehearsal


def choose(view: View, question: Question) -> Choice:
    outlook, robot = outlook_of(view.board, view.settings), view.robot
    match question:
        case AskProgram():
            return _program(outlook, view, question)
        case AskAnnounce():
            return PowerDown(_should_announce(outlook, view))
        case AskStayDown():
            pose = outlook.grid.number[Pose(robot.square, robot.facing)]
            return PowerDown(_rests(outlook, robot.damage, robot.flags, pose))
        case AskReentry():
            poses = [outlook.grid.number[Pose(*place)] for place in question.places]
            best = int(outlook.running[REENTRY_DAMAGE, robot.flags, poses].argmin())
            return Reentry(*question.places[best], _rests(outlook, REENTRY_DAMAGE, robot.flags, poses[best]))
    return question.settle(None)


def _program(outlook: Outlook, view: View, question: AskProgram) -> Program:
    forecast = Forecast(outlook, view.settings, view.robot)
    shortlist = _shortlist(forecast, question)
    if question.may_power_down and view.robot.damage:
        rested = Forecast(outlook, view.settings, replace(view.robot, powered_down=True, damage=0))
        if rested.rounds_left[0] < forecast.rounds_left[shortlist[0]]:
            return Program(power_down=True)
    programs = forecast.loaded(shortlist, question.hand)
    best = _winner(outlook, view, programs, forecast.rounds_left[shortlist]) if rivals_of(view) else 0
    return Program(programs[best][: len(question.registers)])


def _shortlist(forecast: Forecast, question: AskProgram) -> list[int]:
    """The best first."""
    routes: Counter[int] = Counter()
    shortlist = []
    for program in forecast.playable(question.hand).tolist():
        routes[pose := forecast.lots.pose[program]] += 1
        if routes[pose] <= ROUTES_TO_A_POSE:
            shortlist.append(program)
        if len(shortlist) == HEATS[0][0]:
            break
    return shortlist


def _winner(outlook: Outlook, view: View, programs: list[Registers], alone: Rounds) -> int:
    """All programs in a heat meet the same guesses, so that luck favours none."""
    rehearsal = Rehearsal(outlook, view, sum(guesses for _, guesses in HEATS))
    running, totals, used = np.arange(len(programs)), np.zeros(len(programs)), 0
    for size, guesses in HEATS:
        running = running[:size]
        heat = [programs[at] for at in running]
        totals[running] += rehearsal.scores(heat, alone[running], slice(used, used + guesses))
        running, used = running[(-totals[running]).argsort(kind="stable")], used + guesses
    return int(running[0])


def _should_announce(outlook: Outlook, view: View) -> bool:
    gain = alone = outlook.gain_by_resting(Forecast(outlook, view.settings, view.robot).lots)[0]
    if alone > -CLEARLY and (rivals := rivals_of(view)):
        mine, _ = Rehearsal(outlook, view, GUESSES_TO_ANNOUNCE).play([view.robot.registers])
        gain = alone + len(rivals) * (outlook.gain_by_resting(mine).mean() - alone)
    return bool(gain > 0)


def _rests(outlook: Outlook, damage: int, flags: int, pose: int) -> bool:
    return bool(outlook.resting[flags, pose] < outlook.running[damage, flags, pose])
