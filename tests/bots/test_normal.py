import pytest
from hypothesis import given, settings

from roborally.bots import choose
from roborally.bots.goals import goal_of
from roborally.bots.goals.situation import Situation
from roborally.bots.move_table import move_table_of
from roborally.bots.search import Ending, endings
from roborally.bots.setups import current_setup
from roborally.engine.cards import KIND_OF
from roborally.engine.events import PhaseEnded, Programmed
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import AskAnnounce, AskProgram, AskReentry, AskStayDown, Program, Reentry
from roborally.engine.race import Race, play_out
from tests.engine.scenes import MOVE_2, picture, play_round
from tests.engine.strategies import boards, seeds, tables

TURNS = (10, 70, 80, 90, 100)
LOCKED_TURNS = (None, None, 20, 30, 40)


def program(scene, *hand):
    robot = scene["A"]
    open_registers = tuple(at for at in range(5) if at not in robot.locked)
    immediate = scene.settings.power_down == "immediate"
    return choose(scene.where("A", hand=hand).view("A"), AskProgram(0, hand, open_registers, immediate))


def driven(scene, *hand):
    """Robot A, once it has played its choice from this hand."""
    return play_round(scene, A=program(scene, *hand).cards)["A"]


def test_it_heads_for_its_next_flag():
    assert driven(picture("F1 .  A^ .  .  .  F2").where("A", flags=1), *TURNS, 790).square == (5, 0)


def test_it_goes_by_walking_distance():
    scene = picture(".  A< |F1", ".  .  |.", ".  .   .")

    assert driven(scene, *TURNS, 670).square == (1, 2)


def test_it_rides_a_belt():
    assert driven(picture("A> >> >> >> >> >> >> F1 F2"), *TURNS, 490).flags == 1


def test_it_keeps_out_of_a_pit():
    assert driven(picture("A> ## F1", ".  .  ."), *TURNS, 670, 790).lives == 3


def test_it_does_not_stop_where_every_program_falls():
    # Moving last would end the round on the last belt, which is nearer the flag but has no way off.
    scene = picture("A> >> >> >> ## F1", ".  .  .  .  .  .")

    assert driven(scene, 10, 20, 30, 40, 50, 490).square == (0, 0)


def test_it_would_sooner_not_stop_in_a_laser():
    assert driven(picture("A> L3v F1"), *TURNS, 490).damage == 0


def test_it_finishes_as_early_as_it_can():
    assert KIND_OF[program(picture("A> .  F1"), *TURNS, 490, 500, 670).cards[0]] == MOVE_2


def test_it_plays_the_highest_priority_of_a_kind():
    assert program(picture("A> F1"), *TURNS, 490, 660, 500).cards[0] == 660


def test_it_plans_for_its_locked_registers():
    scene = picture("F1 .  .  .  A>").where("A", damage=5, registers=(None, None, None, None, 790))

    assert driven(scene, 10, 70, 80, 490).finished


def test_it_counts_its_damage():
    scene = picture(".  A> L1v,F1 F2")

    assert driven(scene.where("A", damage=4), 10, 20, 30, 40, 490).flags == 1
    assert driven(scene.where("A", damage=7, registers=LOCKED_TURNS), 490, 10).lives == 3


@pytest.mark.parametrize(("limit", "flags", "x"), [("one", 1, 2), ("any", 2, 3)])
def test_it_knows_how_many_flags_a_round_allows(limit, flags, x):
    robot = driven(picture("A> F1 F2 .  .  F3", flags_per_round=limit), *TURNS, 490, 500, 510)

    assert (robot.flags, robot.square) == (flags, (x, 0))


@pytest.mark.parametrize(
    ("floor", "damage", "down"),
    [
        ("A> . F1", 4, False),
        ("A> . F1", 5, True),
        ("L1> A> F1", 1, False),
        (">,A> > > > > > > ## F1", 5, False),
    ],
    ids=["slightly hurt", "badly hurt", "under fire", "bound for a pit"],
)
def test_it_powers_down_when_badly_hurt_and_safe(floor, damage, down):
    scene = picture(floor).where("A", damage=damage, registers=(10, 20, 30, 40, 50))

    assert choose(scene.view("A"), AskAnnounce(0)).down == down


def test_it_announces_for_damage_that_its_program_will_take():
    scene = picture("L1> A< .  F1", ".   .  .  .").where("A", damage=2, registers=(10, 20, 30, 80, 490))

    assert choose(scene.view("A"), AskAnnounce(0)).down


@pytest.mark.parametrize(("damage", "down"), [(2, False), (6, True)])
def test_it_stays_down_only_if_hurt_again(damage, down):
    scene = picture("A> F1").where("A", damage=damage, powered_down=True)

    assert choose(scene.view("A"), AskStayDown(0)).down == down


def test_it_powers_down_at_once_where_that_is_the_rule_unless_a_flag_is_in_reach():
    scene = picture("A> F1 F2", power_down="immediate").where("A", damage=7, registers=LOCKED_TURNS)

    assert program(scene, 70, 80) == Program(power_down=True)
    assert not program(scene, 70, 490).power_down


def test_it_reenters_near_its_flag_and_facing_it():
    places = tuple((Square(x, 0), facing) for x in (3, 1) for facing in Direction)

    assert choose(picture("F1 .  .  A^").view("A"), AskReentry(0, places)) == Reentry((1, 0), Direction.W)


@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(boards, tables, seeds)
def test_its_forecast_for_a_lone_robot_is_what_the_engine_then_does(board, table, seed):
    race, forecast = Race(board, table, 1), None
    for checkpoint in play_out(race, lambda view, question: None, seed):
        for event, state in checkpoint.moments:
            robot = state.robots[0] if state.robots else None
            if isinstance(event, Programmed):
                goal = goal_of(Situation(race.view(0)), robot)
                (forecast,) = endings(
                    move_table_of(race.board), goal, Ending.now(robot, goal), current_setup(robot)
                )
            elif isinstance(event, PhaseEnded) and event.phase == len(forecast.plays):
                there = robot.on_board or robot.finished
                assert forecast.pose == ((robot.square, robot.facing) if there else None)
                assert forecast.stops == robot.flags
                assert not there or forecast.damage == robot.damage
