import pytest
from msgspec.structs import replace

from roborally.bots import LEVELS, choose
from roborally.bots.goals import goal_of
from roborally.bots.goals.situation import Situation
from roborally.courses.library import built_in
from roborally.engine.board import Panel
from roborally.engine.events import Repaired
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import Answer, AskAnnounce, AskReentry
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from roborally.engine.state import Flag, Mark
from roborally.engine.variants.capture_the_flag import Tagged, home_of
from roborally.engine.variants.rotating_boards import turned
from tests.bots.driving import U_TURNS, driven, planners
from tests.engine.scenes import LEFT, MOVE_1, MOVE_2, RIGHT, U_TURN, picture, set_up

TITLE = (Mark("title", lasting=True),)


def scene_of(rule, *rows, **settings):
    return set_up(picture(*rows, rules=(rule,), **{"edges": "walled", **settings}))


def with_power_down(scene, names):
    for name in names:
        scene = scene.where(name, powered_down=True)
    return scene


def heads_for(scene, name):
    goal = goal_of(Situation(scene.view(name)), scene[name])
    return goal.stops[goal.done].later


@planners
def test_it_meets_a_moving_flag_where_it_will_be(level):
    scene = scene_of(
        "moving_flags",
        ">,F1 >  >  >  >  >  >  >  >  >  >  .",
        ".    .  A^ .  .  .  .  .  .  .  .  .",
    )

    assert driven(scene, level, (*U_TURNS[:4], MOVE_1))["A"].finished


@planners
def test_it_plans_for_a_board_as_it_lies_and_with_its_archive_over_a_pit(level):
    rows = (".  .  A> .", "## .  .  .", ".  .  .  .", ".  .  F1 .")
    scene = picture(*rows, rules=("rotating_boards",), panels=(Panel(0, 0, 4),)).where(
        "A", square=Square(2, 1)
    )
    scene = scene.with_state(turns=(0,))
    lying = turned(scene.board, scene.board.panels[0])
    view = replace(scene.view("A"), board=lying)
    assert lying.is_fatal(scene["A"].archive)
    places = tuple((Square(2, 1), facing) for facing in Direction)

    assert choose(view, AskReentry(0, places), level).facing == Direction.S


@planners
def test_it_races_with_the_title_and_hunts_without(level):
    scene = with_power_down(scene_of("superbot", "B^ .  .  .  A^ .  .  F1"), "B")

    assert driven(scene, level)["A"].finished
    assert driven(scene.where("A", marks=()).where("B", marks=TITLE), level).happened(Repaired)[0].points >= 3


@planners
def test_the_superbot_needs_no_power_down(level):
    scene = scene_of("superbot", "A> " + ". " * 20 + "F1", "B> " + ". " * 21)
    scene = scene.where("A", damage=7, registers=(10, 20, 30, 40, 50))

    assert not choose(scene.view("A"), AskAnnounce(0), level).down


@planners
def test_a_blocker_waits_on_the_rival_racers_flag_and_shoots(level):
    scene = scene_of("racer_and_blocker", "B> .  .  .  .  .  F1 .  A< F2", "C> D> .  .  .  .  .  .  .  .")
    blocker = scene["C"].marks
    scene = with_power_down(scene.where("A", marks=blocker).where("C", marks=(), flags=1), "BCD")

    assert heads_for(scene, "A") == ((6, 0),)
    assert driven(scene, level)["B"].damage >= 3


def test_a_blocker_keeps_off_a_flag_that_its_own_racer_will_reach_first():
    scene = scene_of("racer_and_blocker", "F1 A< C< .  .  .  .  .  .  .  B< D<")

    assert heads_for(scene, "C") != ((0, 0),)


@planners
def test_relay_partners_split_the_flags(level):
    scene = scene_of("team_relay", "F1 C< .  .  .  A^ .  .  F2", "B> D> .  .  .  .  .  .  .")

    assert heads_for(scene, "C") == ((0, 0),)
    assert driven(scene, level)["A"].square.x == 8


@planners
def test_it_shoots_no_teammate_that_it_need_not(level):
    rows = (".  {} .  .", ".  .  .  .", ".  A> .  F1", "{} .  D> .")
    turns = (LEFT, LEFT, LEFT, RIGHT, RIGHT, RIGHT, U_TURN)
    scene = with_power_down(
        scene_of("team_race", rows[0].format("C^"), *rows[1:3], rows[3].format("B^")), "BCD"
    )

    assert driven(scene, level, turns)["C"].damage == 0


def test_a_robot_far_behind_its_teammate_blocks():
    scene = scene_of("team_race", "F1 A> F2 B> F3 .  .  .  C< D<").where("B", flags=2)

    assert heads_for(scene, "A") == ((0, 0),)
    assert heads_for(scene.where("C", flags=2), "A") == ((4, 0),)


@planners
def test_in_a_battle_it_finds_a_line_of_fire(level):
    scene = scene_of("team_battle", ".  .  .  .  .  B^", "A> .  .  .  .  .", ".  .  .  .  .  .")

    assert driven(with_power_down(scene, "B"), level)["B"].damage >= 3


@planners
def test_in_a_battle_it_pushes_an_enemy_into_a_pit(level):
    scene = with_power_down(scene_of("team_battle", ".  A^ .  B^ ##", ".  .  .  .  ."), "B")

    after = driven(scene, level)

    assert (after["A"].lives, after["B"].lives) == (3, 2)


def test_in_a_battle_it_mends_only_when_left_in_peace():
    far, near = (scene_of("team_battle", "R A> " + ". " * gap + "B^").where("A", damage=4) for gap in (12, 2))

    assert heads_for(far, "A") == ((0, 0),)
    assert heads_for(near, "A") == (near["B"].square,)


@planners
def test_a_team_spreads_over_the_flags_that_it_lacks(level):
    scene = scene_of("flag_control", "F1 .  .  .  A^ F2 C> F3", "B> D> .  .  .  .  .  .")
    scene = with_power_down(scene.with_state(flags=scene.state.with_flag(2, team=0).flags), "BD")

    assert heads_for(scene, "C") == ((7, 0),)
    assert driven(scene, level).state.flags[0].team == 0


def raid(*rows, ours=None, theirs=None):
    """A and C are at home on the left."""
    scene = picture(
        *rows, rules=("capture_the_flag",), panels=(Panel(0, 0, 4), Panel(4, 0, 4)), edges="walled"
    )
    flags = (Flag(square, square, team) for team, square in enumerate(scene.board.flags))
    changes = (ours or {}, theirs or {})
    return scene.with_state(
        flags=tuple(replace(*each[:1], **each[1]) for each in zip(flags, changes, strict=True))
    )


@planners
def test_it_fetches_the_enemy_flag(level):
    scene = with_power_down(raid("F1 .  .  A> .  .  .  F2", ".  .  .  .  B^ .  .  ."), "B")

    assert driven(scene, level).state.flags[1].carrier == 0


@planners
def test_it_carries_the_flag_home(level):
    scene = raid("F1 .  .  .  .  .  A> F2", ".  .  .  .  .  .  .  B^", theirs={"square": None, "carrier": 0})

    assert driven(with_power_down(scene, "B"), level).state.result.winners == (0,)


@planners
def test_it_restores_its_dropped_flag(level):
    scene = raid("F1 .  .  A> .  .  .  F2", ".  .  .  .  .  .  .  B^", ours={"square": Square(1, 1)})

    assert driven(with_power_down(scene, "B"), level).state.flags[0].square == (0, 0)


@planners
def test_it_pushes_a_thief(level):
    scene = raid("F1 B^ .  A^ .  .  .  F2", ".  .  .  .  .  .  .  .", ours={"square": None, "carrier": 1})

    assert driven(with_power_down(scene, "B"), level).happened(Tagged)


@pytest.mark.parametrize("level", LEVELS)
def test_it_is_placed_as_near_the_enemy_as_its_zone_allows(level):
    board = next(each.board for each in built_in() if "capture_the_flag" in each.board.rules)
    race = Race(board, Settings(), 4)
    race.advance({}, b"")
    while not race.state.round:
        (question,) = race.questions
        race.advance({question.seat: Answer(choose(race.view(question.seat), question, level))}, b"")

    for robot in race.state.robots:
        home, situation = home_of(race.state, robot), Situation(race.view(robot.seat))
        steps = situation.move_table.distances((board.flags[1 - home],))
        assert steps[robot.square] <= steps[board.flags[home]]


@planners
def test_with_no_power_down_it_stops_for_repairs(level):
    rows = ("A> R " + ". " * 20 + "F1",)
    hand = (*U_TURNS[:4], MOVE_1, MOVE_2)

    assert driven(scene_of("no_power_down", *rows).where("A", damage=3), level, hand)["A"].damage == 2


@planners
def test_it_gives_up_a_step_for_a_site_that_gives_options(level):
    row, hand = "U,A< " + ". " * 30 + "F1", (U_TURN, U_TURN, U_TURN, LEFT, LEFT, RIGHT, MOVE_1)

    assert driven(picture(row, edges="walled"), level, hand)["A"].square.x == 1
    assert driven(scene_of("option_sites", row, options=True), level, hand)["A"].square.x == 0
