"""The goals of the team games in which flags change hands."""

from roborally.bots.goals.fighting import battle, chase
from roborally.bots.goals.goal import LIFE_COST, Goal, Squares, Stop
from roborally.bots.goals.situation import Situation
from roborally.engine.cards import REGISTERS
from roborally.engine.geometry import Square
from roborally.engine.questions import AskReentry, Place
from roborally.engine.state import Robot
from roborally.engine.variants.capture_the_flag import home_of, is_at_home
from roborally.engine.view import View

FIRST_HOME = 0  # the panel that a bot picks, when the pick is its own
ROBOTS_FOR_A_GUARD = 3


def flag_control(situation: Situation, robot: Robot) -> Goal:
    """The team shares out the flags that it lacks. From its own, each robot goes on to the nearest."""
    if not (lacking := [flag.start for flag in situation.state.flags if flag.team != robot.team]):
        return battle(situation, robot)
    route = [_share(situation, robot, lacking)]
    while left := [flag for flag in lacking if flag not in route]:
        steps = situation.move_table.distances((route[-1],))
        route.append(min(left, key=lambda flag: steps.get(flag, len(steps))))
    return Goal(tuple(map(Stop.at, route)), done=0, most=len(route))


def _share(situation: Situation, robot: Robot, flags: list[Square]) -> Square:
    """The closest robot and flag are matched first. A robot that is left over helps with its nearest."""
    team = [each for each in situation.team(robot) if each.running or each.seat == robot.seat]
    ways = sorted((situation.steps(each, flag), each.seat, flag) for each in team for flag in flags)
    shares: dict[int, Square] = {}
    for _, seat, flag in ways:
        if seat not in shares and flag not in shares.values():
            shares[seat] = flag
    return shares.get(robot.seat) or next(flag for _, seat, flag in ways if seat == robot.seat)


def capture_the_flag(situation: Situation, robot: Robot) -> Goal:
    if (home := home_of(situation.state, robot)) is None:
        return Goal.near([situation.board.flags[1 - FIRST_HOME]])
    theirs = situation.state.flags[1 - home]
    way_home = Stop(((),) * (REGISTERS - 1) + (_floor(situation, home),), _floor(situation, home))
    if theirs.carrier == robot.seat:
        return Goal((way_home,), done=0, most=1, life=LIFE_COST)
    if defence := _defence(situation, robot, home):
        return defence
    return (
        Goal((Stop.at(theirs.square), way_home), done=0, most=2)
        if theirs.square
        else battle(situation, robot)
    )


def _defence(situation: Situation, robot: Robot, home: int) -> Goal | None:
    """The nearest robot goes after a stolen or dropped flag. A team that is large enough keeps a guard."""
    ours, theirs = situation.state.flags[home], situation.state.flags[1 - home]
    free = [each for each in situation.team(robot) if each.seat != theirs.carrier]
    if ours.carrier is not None:
        thief = situation.state.robots[ours.carrier]
        is_needed = not theirs.square or situation.nearest(free, thief.square).seat == robot.seat
        return chase(situation, thief, _floor(situation, 1 - home)) if is_needed else None
    if ours.square and ours.square != ours.start and situation.board.panels[home].contains(ours.square):
        restore = Goal((Stop.at(ours.square), Stop.at(ours.start)), done=0, most=1)
        return restore if situation.nearest(free, ours.square).seat == robot.seat else None
    if len(free) < ROBOTS_FOR_A_GUARD or robot.seat != free[-1].seat:
        return None
    away = [
        each for each in situation.enemies(robot) if not is_at_home(situation.board, situation.state, each)
    ]
    if intruders := [each for each in away if each.on_board]:
        return chase(situation, situation.nearest(intruders, ours.start), (ours.start,))
    return Goal.near([ours.start])


def _floor(situation: Situation, home: int) -> Squares:
    board = situation.board
    return tuple(
        each for each in board.squares() if board.panels[home].contains(each) and not board.is_fatal(each)
    )


def places_to_weigh(view: View, question: AskReentry) -> tuple[Place, ...]:
    """The first robot to be placed picks its team's home as well."""
    if question.after == "nothing" and not view.state.flags:
        home = view.board.panels[FIRST_HOME]
        return tuple(place for place in question.places if home.contains(place[0])) or question.places
    return question.places
