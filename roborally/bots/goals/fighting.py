"""The goals of robots that are after other robots."""

from roborally.bots.goals.aiming import hunting
from roborally.bots.goals.goal import DEAR_LIFE, Goal, Squares
from roborally.bots.goals.survey import Survey, square_of
from roborally.engine.state import FULL_HAND, Robot

HURT = 4  # damage; one more locks a register
TOO_CLOSE = 8  # steps from an enemy, for a power down
MOST_PREY = 2


def chase(survey: Survey, prey: Robot, toward: Squares = ()) -> Goal:
    """Heads for where the prey will be."""
    square = survey.trail(prey, toward)[-1].square if prey.on_board else prey.archive
    return hunting(survey, Goal.near([square]), [prey], toward)


def block(survey: Survey, robot: Robot) -> Goal:
    """Waits on the leading rival's next flag, unless that would be in the way of its own side."""
    if not (rivals := [each for each in survey.enemies(robot) if survey.next_flag(each)]):
        return Goal.near([square_of(robot)])
    leader = min(rivals, key=lambda each: (-each.flags, survey.steps(each, *survey.next_flag(each))))
    flag = survey.next_flag(leader)
    ours = [each for each in survey.team(robot) if survey.next_flag(each) == flag]
    if survey.nearest([*ours, leader], *flag) is not leader:
        return chase(survey, leader)
    return hunting(survey, Goal.near(flag), [leader])


def battle(survey: Survey, robot: Robot) -> Goal:
    """Closes with the nearest enemy, or falls back on a repair site when hurt and left in peace."""
    here = square_of(robot)
    enemies = sorted(survey.enemies(robot), key=lambda each: survey.steps(each, here))
    if not enemies:
        return Goal.near([here])
    is_safe = survey.steps(enemies[0], here) > TOO_CLOSE
    goal = chase(survey, enemies[0])
    sites = [square for square, service in survey.sites.items() if service.repairs]
    if sites and is_safe and robot.damage >= HURT:
        goal = Goal.near(sites)
    goal = hunting(survey, goal, enemies[1:MOST_PREY])
    return goal._replace(may_rest=is_safe or robot.damage == FULL_HAND, life=DEAR_LIFE)
