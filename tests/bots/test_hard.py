import pytest

from roborally.bots import choose
from roborally.bots.arena import bout, mean_rounds
from roborally.bots.goals.situation import Situation
from roborally.bots.hard import rounds_to_go
from roborally.bots.hard.value import ValueFunction
from roborally.bots.move_table import Pose
from roborally.courses.library import built_in
from roborally.engine.cards import KIND_OF
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import AskAnnounce, AskProgram, AskReentry, AskStayDown, Program, Reentry
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from tests.engine.scenes import MOVE_2, picture, play_round

TURNS = (10, 70, 80, 90, 100)
U_TURNS = (10, 20, 30, 40, 50)
LONG_WAY = ". " * 20 + "F1"


def program(scene, *hand):
    robot = scene["A"]
    open_registers = tuple(at for at in range(5) if at not in robot.locked)
    question = AskProgram(0, hand, open_registers, scene.settings.power_down == "immediate")
    return choose(scene.where("A", hand=hand).view("A"), question, "hard")


def driven(scene, *hand, **others):
    return play_round(scene, A=program(scene, *hand).cards, **others)


def test_the_rounds_it_expects_are_the_rounds_it_takes():
    board, table = built_in()[0].board, Settings(lives=None)
    race = Race(board, table, 1)
    race.advance({}, b"")
    (robot,) = race.state.robots
    value = ValueFunction(Situation(race.view(0)), robot)
    taken = mean_rounds([bout(board, table, ["hard"], seed) for seed in range(60)])

    expected = value.rounds_to_go.running[0, 0, value.grid.number[Pose(robot.square, robot.facing)]]

    assert expected == pytest.approx(taken.value, abs=0.4)


def test_it_goes_away_from_the_flag_to_board_a_belt():
    scene = picture(">> " * 30 + "vv", "A^ " + ".  " * 29 + "F1", edges="walled")

    assert driven(scene, *TURNS, 490)["A"].square.x > 5


def test_it_finishes_as_early_as_it_can():
    assert KIND_OF[program(picture("A> .  F1"), *TURNS, 490, 500, 670).cards[0]] == MOVE_2


def test_it_plans_for_its_locked_registers():
    scene = picture("F1 .  .  .  A>").where("A", damage=5, registers=(None, None, None, None, 790))

    assert driven(scene, 10, 70, 80, 490)["A"].finished


def test_it_ends_on_a_repair_site_when_hurt():
    scene = picture("A> R " + LONG_WAY, edges="walled")

    assert driven(scene, *U_TURNS[:4], 490, 670)["A"].square.x > 1
    assert driven(scene.where("A", damage=3), *U_TURNS[:4], 490, 670)["A"].damage == 2


def test_it_does_not_wait_in_a_line_of_fire():
    # With every register locked, B backs into the wall all round, and fires down the second column.
    rows = (".  {} .  .  .  .", ".  .  .  .  .  .", "A> .  .  .  .  F1")
    scene = picture(rows[0].format("Bv"), *rows[1:], edges="walled")
    scene = scene.where("B", damage=9, registers=(430, 440, 450, 460, 470))

    after = driven(scene, *TURNS, 490, 500)["A"]

    assert (after.square, after.damage) == ((2, 2), 1)


def test_it_leaves_its_way_to_keep_a_rival_off_the_last_flag():
    row, hand = "F1 .  .  A> F2 <  {}", (*TURNS, 490)
    # The belt would bring B, which is powered down, to its last flag in the second phase.
    scene = picture(row.format("<,B^")).where("B", flags=1, powered_down=True)

    assert driven(picture(row.format("<")), *hand)["A"].square.x == 2
    assert not driven(scene, *hand)["B"].finished


def test_it_shoots_a_leader_when_that_costs_nothing():
    scene = picture(
        ".  B^ .  .  .  .  F1",
        ".  .  .  .  .  .  .",
        ".  A> .  .  .  .  .",
    ).where("B", powered_down=True)

    assert driven(scene, 70, 80, 90, 100, 110, 120, 10, 20, 30)["B"].damage >= 2


@pytest.mark.parametrize(
    ("floor", "damage", "down"),
    [
        ("A> " + LONG_WAY, 1, False),
        ("A> " + LONG_WAY, 6, True),
        ("A> F1", 4, False),
        (">,A> > > > > > > ## F1", 5, False),
    ],
    ids=["slightly hurt", "badly hurt", "nearly home", "bound for a pit"],
)
def test_it_powers_down_when_that_saves_rounds(floor, damage, down):
    scene = picture(floor, edges="walled").where("A", damage=damage, registers=U_TURNS)

    assert choose(scene.view("A"), AskAnnounce(0), "hard").down == down


@pytest.mark.parametrize(("damage", "down"), [(1, False), (7, True)])
def test_it_stays_down_only_if_hurt_again(damage, down):
    scene = picture("A> " + LONG_WAY, edges="walled").where("A", damage=damage, powered_down=True)

    assert choose(scene.view("A"), AskStayDown(0), "hard").down == down


def test_it_powers_down_at_once_where_that_is_the_rule_unless_it_can_finish():
    scene = picture("A> F1", power_down="immediate").where("A", damage=7, registers=(None, None, 20, 30, 40))

    assert program(scene, 70, 80) == Program(power_down=True)
    assert not program(scene, 70, 490).power_down


def test_it_reenters_near_its_flag_and_facing_it():
    places = tuple((Square(x, 0), facing) for x in (9, 4) for facing in Direction)
    view = picture("F1 .  .  .  .  .  .  .  .  A^", edges="walled").view("A")

    assert choose(view, AskReentry(0, places), "hard") == Reentry((4, 0), Direction.W)


def test_past_a_size_it_goes_by_a_rough_count_of_rounds(monkeypatch):
    monkeypatch.setattr(rounds_to_go, "MOST_WORK", 0)
    monkeypatch.setattr(rounds_to_go, "_iterated", None)
    scene = picture(">> " * 30 + "vv", "A^ " + ".  " * 29 + "F1", edges="walled")

    assert driven(scene, *TURNS, 490)["A"].square.x > 5
