"""The normal bot: plays the program that ends nearest its goal. In a plain race it minds no other robot."""

from roborally.bots import prompts
from roborally.bots.goals import goal_of
from roborally.bots.goals.claiming import places_to_weigh
from roborally.bots.goals.goal import Goal
from roborally.bots.goals.situation import Situation
from roborally.bots.move_table import MoveTable, Pose
from roborally.bots.option_values import with_cards_stored
from roborally.bots.search import Ending, best, endings, is_home, rank
from roborally.bots.setups import POWERED_DOWN, current_setup, program_for, setups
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
    situation = Situation(view)
    move_table, goal = situation.move_table, goal_of(situation, view.robot)
    now = Ending.now(view.robot, goal)
    match question:
        case AskAnnounce():
            (after,) = endings(move_table, goal, now, current_setup(view.robot))
            return PowerDown(_needs_power_down(move_table, goal, after))
        case AskStayDown():
            return PowerDown(_needs_power_down(move_table, goal, now))
        case AskReentry():
            places = {Ending((), Pose(*at), 0, goal.done): at for at in places_to_weigh(view, question)}
            return Reentry(*places[best(move_table, goal, list(places))])


def program(view: View, question: AskProgram, keeps_orders: bool = False) -> Program:
    situation, robot = Situation(view), view.robot
    move_table, goal = situation.move_table, goal_of(situation, robot)
    now = Ending.now(robot, goal)
    ways = list(setups(robot, question, keeps_orders))
    bests = [best(move_table, goal, endings(move_table, goal, now, way, question.hand)) for way in ways]
    ending = best(move_table, goal, bests)
    if question.may_power_down and ending.stops == now.stops and _needs_power_down(move_table, goal, now):
        return Program(power_down=True, redraw=question.redrawn)
    if question.spare and _wants_new_hand(move_table, goal, now, ending):
        return Program(redraw=True)
    return with_cards_stored(question, program_for(robot, question, ways[bests.index(ending)], ending.plays))


def _wants_new_hand(move_table: MoveTable, goal: Goal, now: Ending, ending: Ending) -> bool:
    """This one leads to a fall; or gets it nowhere, and one more point of damage locks nothing."""
    is_stuck = goal.most > goal.done and rank(move_table, goal, ending) >= rank(move_table, goal, now)
    return not ending.pose or (is_stuck and now.damage + 1 < BADLY_HURT)


def _needs_power_down(move_table: MoveTable, goal: Goal, at: Ending) -> bool:
    """Badly hurt, and in a place where a round spent powered down will mend that."""
    if not (goal.can_power_down and at.pose) or is_home(goal, at) or at.damage < BADLY_HURT:
        return False
    if at.damage == FULL_HAND:
        return True  # with every register locked, nothing else can break the loop
    (after,) = endings(move_table, goal, Ending((), at.pose, 0, at.stops), POWERED_DOWN)
    return bool(after.pose and after.damage < BADLY_HURT and move_table.survives(after.pose))
