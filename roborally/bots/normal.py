"""The normal bot: plays the program that ends nearest its goal. In a plain race it minds no other robot."""

from roborally.bots import prompts
from roborally.bots.atlas import Atlas, Pose
from roborally.bots.goals import goal_of
from roborally.bots.goals.claiming import places_to_weigh
from roborally.bots.goals.goal import Goal
from roborally.bots.goals.survey import Survey
from roborally.bots.handling import RESTING, as_set, handlings, program_for
from roborally.bots.kit import with_cards_stored
from roborally.bots.search import Ending, best, endings, is_home, rank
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
from roborally.engine.state import FULL_HAND
from roborally.engine.view import View

BADLY_HURT = 5  # damage


def choose(view: View, question: Question) -> Choice:
    if isinstance(question, AskProgram):
        return program(view, question)
    if isinstance(question, AskOption):
        return prompts.answer(view, question)
    survey = Survey(view)
    atlas, goal = survey.atlas, goal_of(survey, view.robot)
    now = Ending.now(view.robot, goal)
    match question:
        case AskAnnounce():
            (after,) = endings(atlas, goal, now, as_set(view.robot))
            return PowerDown(_needs_rest(atlas, goal, after))
        case AskStayDown():
            return PowerDown(_needs_rest(atlas, goal, now))
        case AskReentry():
            places = {Ending((), Pose(*at), 0, goal.done): at for at in places_to_weigh(view, question)}
            return Reentry(*places[best(atlas, goal, list(places))])


def program(view: View, question: AskProgram, keeps_orders: bool = False) -> Program:
    survey, robot = Survey(view), view.robot
    atlas, goal = survey.atlas, goal_of(survey, robot)
    now = Ending.now(robot, goal)
    ways = list(handlings(robot, question, keeps_orders))
    bests = [best(atlas, goal, endings(atlas, goal, now, way, question.hand)) for way in ways]
    ending = best(atlas, goal, bests)
    if question.may_power_down and ending.stops == now.stops and _needs_rest(atlas, goal, now):
        return Program(power_down=True, redraw=question.redrawn)
    if question.spare and _wants_new_hand(atlas, goal, now, ending):
        return Program(redraw=True)
    return with_cards_stored(question, program_for(robot, question, ways[bests.index(ending)], ending.plays))


def _wants_new_hand(atlas: Atlas, goal: Goal, now: Ending, ending: Ending) -> bool:
    """This one leads to a fall; or gets it nowhere, and one more point of damage locks nothing."""
    is_stuck = goal.most > goal.done and rank(atlas, goal, ending) >= rank(atlas, goal, now)
    return not ending.pose or (is_stuck and now.damage + 1 < BADLY_HURT)


def _needs_rest(atlas: Atlas, goal: Goal, at: Ending) -> bool:
    """Badly hurt, and in a place where a round spent powered down will mend that."""
    if not (goal.may_rest and at.pose) or is_home(goal, at) or at.damage < BADLY_HURT:
        return False
    if at.damage == FULL_HAND:
        return True  # with every register locked, nothing else can break the loop
    (rested,) = endings(atlas, goal, Ending((), at.pose, 0, at.stops), RESTING)
    return bool(rested.pose and rested.damage < BADLY_HURT and atlas.survives(rested.pose))
