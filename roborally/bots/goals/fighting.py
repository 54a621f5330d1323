"""The goals of robots that are after other robots."""

from roborally.bots.goals.aiming import hunting
from roborally.bots.goals.goal import LIFE_COST, Goal, Squares
from roborally.bots.goals.situation import Situation, square_of
from roborally.engine.state import FULL_HAND, Robot

HURT = 4  # damage; one more locks a register
TOO_CLOSE = 8  # steps from an enemy, for a power down
MOST_PREY = 2


def chase(situation: Situation, prey: Robot, toward: Squares = ()) -> Goal:
    """Heads for where the prey will be."""
    square = situation.likely_path(prey, toward)[-1].square if prey.on_board else prey.archive
    return hunting(situation, Goal.near([square]), [prey], toward)


def block(situation: Situation, robot: Robot) -> Goal:
    """Waits on the leading rival's next flag, unless that would be in the way of its own side."""
    if not (rivals := [each for each in situation.enemies(robot) if situation.next_flag(each)]):
        return Goal.near([square_of(robot)])
    leader = min(rivals, key=lambda each: (-each.flags, situation.steps(each, *situation.next_flag(each))))
    flag = situation.next_flag(leader)
    ours = [each for each in situation.team(robot) if situation.next_flag(each) == flag]
    if situation.nearest([*ours, leader], *flag) is not leader:
        return chase(situation, leader)
    return hunting(situation, Goal.near(flag), [leader])


def battle(situation: Situation, robot: Robot) -> Goal:
    """Closes with the nearest enemy, or falls back on a repair site when hurt and left in peace."""
    here = square_of(robot)
    enemies = sorted(situation.enemies(robot), key=lambda each: situation.steps(each, here))
    if not enemies:
        return Goal.near([here])
    is_safe = situation.steps(enemies[0], here) > TOO_CLOSE
    goal = chase(situation, enemies[0])
    sites = [square for square, service in situation.sites.items() if service.repairs]
    if sites and is_safe and robot.damage >= HURT:
        goal = Goal.near(sites)
    goal = hunting(situation, goal, enemies[1:MOST_PREY])
    return goal._replace(can_power_down=is_safe or robot.damage == FULL_HAND, life=LIFE_COST)
