"""What the bots foresee is what the engine then does, with the Options that change movement too."""

from random import Random

from hypothesis import given, settings
from msgspec.structs import replace

from roborally.bots.goals.situation import Situation
from roborally.bots.hard.forecast import Forecast, from_any_hand
from roborally.bots.hard.rollouts import ProgramBatch, Rollouts
from roborally.bots.hard.value import ValueFunction
from roborally.bots.move_table import Pose
from roborally.bots.search import Ending, endings
from roborally.bots.setups import GEARS, current_setup
from roborally.engine.cards import ALL_CARDS, PRIORITIES
from roborally.engine.game import Game
from roborally.engine.geometry import Direction
from roborally.engine.race import board_in_play, run
from roborally.engine.rounds import phases
from roborally.engine.state import Held, Mark, Pair, Robot, State
from roborally.engine.view import View
from tests.engine.scenes import LEFT, RIGHT
from tests.engine.strategies import boards, seeds, tables

GYRO = "gyroscopic_stabilizer"
DRIVING = (*GEARS, "crab_legs", "dual_processor", GYRO)
GUNS = ("double_barreled_laser", "rear_firing_laser")

examples = settings(max_examples=8, deadline=None, derandomize=True, database=None)


def programmed_robots(board, rng, count):
    squares = rng.sample([each for each in board.squares() if not board.is_fatal(each)], count)
    cards = rng.sample(ALL_CARDS, 5 * count)
    return [
        Robot(
            seat,
            seat + 1,
            square,
            rng.choice(list(Direction)),
            square,
            3,
            damage=rng.randrange(10),
            registers=tuple(cards[seat::count]),
        )
        for seat, square in enumerate(squares)
    ]


def fitted(robot, rng, options):
    turns = [PRIORITIES[LEFT][0], PRIORITIES[RIGHT][0]]
    return replace(
        robot,
        options=tuple(Held(name) for name in options if rng.random() < 0.5),
        orders=(("exchange", "never"), *((name, "always") for name in GEARS if rng.random() < 0.5)),
        marks=(Mark(GYRO),) * rng.randrange(2),
        pairs=tuple(
            Pair(at, rng.choice(turns), rng.choice(["crab_legs", "dual_processor"]))
            for at in rng.sample(range(5), 2)
        ),
    )


def one_flag_a_phase(table, robot):
    """The bots do not foresee that the Arm and the robot's own square can take two flags at once."""
    return replace(table, flags_per_round="one") if robot.holds("mechanical_arm") else table


def after_the_round(board, table, robots):
    game = Game(board, table, State(tuple(robots), round=1))
    *_, last = run(game, phases(game))
    return last.state.robots


def protection(robot):
    return sum(3 - held.worn for held in robot.options if held.name == "ablative_coat")


def assert_alike(grid, foreseen, robots):
    for outcomes, robot in zip(foreseen, robots, strict=True):
        if robot.finished:
            assert outcomes.finished_in[0] == robot.last_touch[1]
        elif not any(each.finished for each in robots):
            pose = grid.number[Pose(robot.square, robot.facing)] if robot.on_board else grid.wreck
            assert (outcomes.pose[0], outcomes.stops[0]) == (pose, robot.flags)
            assert outcomes.lives[0] == robot.lives
            assert not outcomes.finished_in[0]
            assert not robot.on_board or outcomes.damage[0] == robot.damage - protection(robot)


def forecast_for(board, table, robots):
    view = View(board, table, State(tuple(robots), round=1), 0)
    value, setup = ValueFunction(Situation(view), view.robot), current_setup(view.robot)
    return view, value, Forecast(value, setup, from_any_hand(setup))


@examples
@given(boards, tables, seeds)
def test_the_search_of_normal(board, table, seed):
    board, table, rng = board_in_play(board, table), replace(table, finish="first"), Random(seed)
    for _ in range(25):
        robot = fitted(*programmed_robots(board, rng, 1), rng, (*DRIVING, "mechanical_arm"))
        rules = one_flag_a_phase(table, robot)
        _, value, _ = forecast_for(board, rules, [robot])
        goal, (after,) = value.goal, after_the_round(board, rules, [robot])

        (ending,) = endings(value.grid.move_table, goal, Ending.now(robot, goal), current_setup(robot))

        assert ending.pose == ((after.square, after.facing) if after.on_board else None)
        assert ending.stops == after.flags


@examples
@given(boards, tables, seeds)
def test_the_forecast_of_hard(board, table, seed):
    board, table, rng = board_in_play(board, table), replace(table, finish="first"), Random(seed)
    for _ in range(25):
        (robot,) = programmed_robots(board, rng, 1)
        robot = fitted(robot, rng, (*DRIVING, "mechanical_arm", "ablative_coat"))
        rules = one_flag_a_phase(table, robot)
        _, value, forecast = forecast_for(board, rules, [robot])
        (after,) = after_the_round(board, rules, [robot])

        assert_alike(value.grid, [forecast.outcomes], [after])
        if not (robot.holds("mechanical_arm") or after.finished):
            assert value.grid.squares[forecast.outcomes.archive[0]] == after.archive


@examples
@given(boards, tables, seeds)
def test_the_rollouts_of_hard_with_one_rival(board, table, seed):
    # It does not foresee that one robot shields another from a board laser, nor a rival's pairs.
    board = replace(board_in_play(board, table), lasers=(), rules=("double_lasers",) * (seed % 2))
    table, rng = replace(table, finish="first"), Random(seed)
    for _ in range(25):
        robot, rival = programmed_robots(board, rng, 2)
        robots = [fitted(robot, rng, DRIVING + GUNS), replace(fitted(rival, rng, GUNS), pairs=())]
        view, value, forecast = forecast_for(board, table, robots)
        batch = ProgramBatch.of([(robot.registers, forecast.plays(0), forecast.setup.steady)])

        foreseen = Rollouts(value, view, 1).play(batch)

        assert_alike(value.grid, foreseen, after_the_round(board, table, robots))
