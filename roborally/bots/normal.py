"""The normal bot: plays the program that ends nearest its next flag, and minds no other robot."""

from roborally.bots.atlas import Atlas, Pose, atlas_of
from roborally.bots.search import Ending, cards_for, endings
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
from roborally.engine.state import EMPTY_REGISTERS, FULL_HAND
from roborally.engine.view import View

BADLY_HURT = 5  # damage

# What the bot weighs, in quarters of a step toward its flag.
STEP = 4
FACING_AWAY = 3
DAMAGE = 3


def choose(view: View, question: Question) -> Choice:
    if isinstance(question, AskProgram):
        return program(view, question)
    atlas, robot, now = atlas_of(view.board), view.robot, _now(view)
    match question:
        case AskAnnounce():
            (after,) = endings(atlas, view, now, robot.registers, hand=())
            return PowerDown(_needs_rest(atlas, view, after))
        case AskStayDown():
            return PowerDown(_needs_rest(atlas, view, now))
        case AskReentry():
            places = [Ending((), Pose(*place), 0, robot.flags) for place in question.places]
            return Reentry(*question.places[places.index(_best(atlas, places))])
    return question.settle(None)


def program(view: View, question: AskProgram) -> Program:
    atlas, now = atlas_of(view.board), _now(view)
    best = _best(atlas, endings(atlas, view, now, view.robot.registers, question.hand))
    if question.may_power_down and best.flags == now.flags and _needs_rest(atlas, view, now):
        return Program(power_down=True)
    return Program(cards_for(best.cards, question.hand, len(question.registers)))


def _now(view: View) -> Ending:
    robot = view.robot
    return Ending((), Pose(robot.square, robot.facing), robot.damage, robot.flags)


def _best(atlas: Atlas, choices: list[Ending]) -> Ending:
    """Whether a robot can get away from a square takes a search, so it is asked of the best few only."""
    ranked = sorted(choices, key=lambda each: _rank(atlas, each))
    safe = (each for each in ranked if each.pose and (_is_home(atlas, each) or atlas.survives(each.pose)))
    return next(safe, ranked[0])


def _is_home(atlas: Atlas, ending: Ending) -> bool:
    return ending.flags == len(atlas.board.flags)


def _rank(atlas: Atlas, ending: Ending) -> tuple[bool, int, int]:
    """The lowest is the best. Finish as early as can be; fall, if there is no help for it, as late."""
    if not ending.pose:
        return True, -ending.flags, -len(ending.cards)
    if _is_home(atlas, ending):
        return False, -ending.flags, len(ending.cards)
    return False, -ending.flags, walk(atlas, ending.pose, ending.flags) + DAMAGE * ending.damage


def walk(atlas: Atlas, pose: Pose, flags: int) -> int:
    """How far the next flag looks."""
    distances = atlas.distances(atlas.board.flags[flags])
    steps = distances.get(pose.square, len(distances))
    ahead = atlas.ahead(pose)
    facing_away = not ahead or distances.get(ahead, steps) >= steps
    return STEP * steps + FACING_AWAY * facing_away


def _needs_rest(atlas: Atlas, view: View, at: Ending) -> bool:
    """Badly hurt, and in a place where a round spent powered down will mend that."""
    if not at.pose or _is_home(atlas, at) or at.damage < BADLY_HURT:
        return False
    if at.damage == FULL_HAND:
        return True  # with every register locked, nothing else can break the loop
    (rested,) = endings(atlas, view, Ending((), at.pose, 0, at.flags), EMPTY_REGISTERS, hand=())
    return bool(rested.pose and rested.damage < BADLY_HURT and atlas.survives(rested.pose))
