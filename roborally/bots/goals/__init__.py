"""The goal of a robot, under whichever course rule decides who wins."""

from collections.abc import Callable

from msgspec.structs import replace

from roborally.bots.goals.aiming import sparing_teammates
from roborally.bots.goals.claiming import capture_the_flag, flag_control
from roborally.bots.goals.fighting import battle, block, chase
from roborally.bots.goals.goal import DEAR_LIFE, Goal, Squares
from roborally.bots.goals.racing import race, relay, team_race
from roborally.bots.goals.survey import Survey
from roborally.engine.dealing import may_power_down
from roborally.engine.geometry import Square
from roborally.engine.state import Robot

# In quarters of a step.
NEW_OPTION = 3
REPAIR = 2  # for each point of damage that it has, where nothing else mends it

ENOUGH_OPTIONS = 3


def superbot(survey: Survey, robot: Robot) -> Goal:
    """The title mends its holder every round."""
    holder = next((each for each in survey.enemies(robot) if survey.next_flag(each)), None)
    return chase(survey, holder) if holder else race(survey, robot)._replace(may_rest=False, life=DEAR_LIFE)


def racer_or_blocker(survey: Survey, robot: Robot) -> Goal:
    return race(survey, robot) if survey.next_flag(robot) else block(survey, robot)


GOALS: dict[str, Callable[[Survey, Robot], Goal]] = {
    "superbot": superbot,
    "racer_and_blocker": racer_or_blocker,
    "team_relay": relay,
    "team_race": team_race,
    "team_battle": battle,
    "flag_control": flag_control,
    "capture_the_flag": capture_the_flag,
}


def goal_of(survey: Survey, robot: Robot) -> Goal:
    pursue = next((GOALS[name] for name in survey.board.rules if name in GOALS), race)
    goal = sparing_teammates(survey, robot, pursue(survey, robot))
    stops = tuple(
        stop._replace(touched_from=tuple(_in_reach(survey, robot, each) for each in stop.touched_from))
        for stop in goal.stops
    )
    may_rest = goal.may_rest and may_power_down(survey.game)
    return goal._replace(stops=stops, may_rest=may_rest, prizes=_prizes(survey, robot))


def _in_reach(survey: Survey, robot: Robot, squares: Squares) -> Squares:
    """Where the robot can stand to touch a flag. A longer list is of places to be, and not to touch."""
    if len(squares) != 1 or not robot.options:
        return squares
    (flag,), game = squares, survey.game
    around = (replace(robot, square=each) for each in flag.ring(1) if not survey.board.is_fatal(each))
    arms = game.amendments(robot)
    return (flag, *(there.square for there in around if any(flag in arm.reach(game, there) for arm in arms)))


def _prizes(survey: Survey, robot: Robot) -> dict[Square, int]:
    game = survey.game
    option = NEW_OPTION * (game.settings.options and len(robot.options) < ENOUGH_OPTIONS)
    repair = 0 if may_power_down(game) else REPAIR * robot.damage
    if not (option or repair):
        return {}
    return {square: option * each.options + repair * each.repairs for square, each in survey.sites.items()}
