"""The goal of a robot, under whichever course rule decides who wins."""

from collections.abc import Callable

from msgspec.structs import replace

from roborally.bots.goals.aiming import sparing_teammates
from roborally.bots.goals.claiming import capture_the_flag, flag_control
from roborally.bots.goals.fighting import battle, block, chase
from roborally.bots.goals.goal import LIFE_COST, Goal, Squares
from roborally.bots.goals.racing import race, relay, team_race
from roborally.bots.goals.situation import Situation
from roborally.engine.dealing import may_power_down
from roborally.engine.geometry import Square
from roborally.engine.state import Robot

# In quarters of a step.
NEW_OPTION = 3
REPAIR = 2  # for each point of damage that it has, where nothing else mends it

ENOUGH_OPTIONS = 3


def superbot(situation: Situation, robot: Robot) -> Goal:
    """The title mends its holder every round."""
    holder = next((each for each in situation.enemies(robot) if situation.next_flag(each)), None)
    return (
        chase(situation, holder)
        if holder
        else race(situation, robot)._replace(can_power_down=False, life=LIFE_COST)
    )


def racer_or_blocker(situation: Situation, robot: Robot) -> Goal:
    return race(situation, robot) if situation.next_flag(robot) else block(situation, robot)


GOALS: dict[str, Callable[[Situation, Robot], Goal]] = {
    "superbot": superbot,
    "racer_and_blocker": racer_or_blocker,
    "team_relay": relay,
    "team_race": team_race,
    "team_battle": battle,
    "flag_control": flag_control,
    "capture_the_flag": capture_the_flag,
}


def goal_of(situation: Situation, robot: Robot) -> Goal:
    pursue = next((GOALS[name] for name in situation.board.rules if name in GOALS), race)
    goal = sparing_teammates(situation, robot, pursue(situation, robot))
    stops = tuple(
        stop._replace(touched_from=tuple(_in_reach(situation, robot, each) for each in stop.touched_from))
        for stop in goal.stops
    )
    can_power_down = goal.can_power_down and may_power_down(situation.game)
    return goal._replace(stops=stops, can_power_down=can_power_down, bonuses=_bonuses(situation, robot))


def _in_reach(situation: Situation, robot: Robot, squares: Squares) -> Squares:
    """Where the robot can stand to touch a flag. A longer list is of places to be, and not to touch."""
    if len(squares) != 1 or not robot.options:
        return squares
    (flag,), game = squares, situation.game
    around = (replace(robot, square=each) for each in flag.ring(1) if not situation.board.is_fatal(each))
    arms = game.amendments(robot)
    return (flag, *(there.square for there in around if any(flag in arm.reach(game, there) for arm in arms)))


def _bonuses(situation: Situation, robot: Robot) -> dict[Square, int]:
    game = situation.game
    option = NEW_OPTION * (game.settings.options and len(robot.options) < ENOUGH_OPTIONS)
    repair = 0 if may_power_down(game) else REPAIR * robot.damage
    if not (option or repair):
        return {}
    gains = {
        square: option * each.options + repair * each.repairs for square, each in situation.sites.items()
    }
    reached: dict[Square, int] = {}  # the best site that it can reach from there, on top of its own square
    for site, gain in gains.items():
        for square in _in_reach(situation, robot, (site,))[1:]:
            reached[square] = max(gain, reached.get(square, 0))
    return {square: gains.get(square, 0) + reached.get(square, 0) for square in (*gains, *reached)}
