import pytest
from msgspec.structs import replace

from roborally.engine.board import Panel
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import Answer, AskReentry, Reentry
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from roborally.engine.state import Flag
from roborally.engine.variants.capture_the_flag import Tagged, zone
from tests.engine.scenes import BACK_UP, MOVE_1, MOVE_2, picture, play, play_round

RULES = ("capture_the_flag",)
FLOOR = ". " * 8


def field(row, carried=False, **settings):
    """A and C are at home on the four squares to the west, B and D to the east. A may carry flag 2."""
    panels = (Panel(0, 0, 4), Panel(4, 0, 4))
    scene = picture(row, FLOOR, FLOOR, "F1 . . . . . . F2", rules=RULES, panels=panels, **settings)
    west, east = scene.board.flags
    return scene.with_state(
        flags=(Flag(west, west, 0), Flag(east, None, 1, 0) if carried else Flag(east, east, 1))
    )


def big_board():
    row = ". " * 8
    scene = picture("## F1 A^ . . . . .", *[row] * 14, ". . . . . . . F2", rules=RULES)
    return replace(scene.board, docks=(), panels=(Panel(0, 0, 8), Panel(0, 8, 8)))


def test_a_zone_is_the_six_far_rows_without_their_pits():
    north, south = zone(big_board(), 0), zone(big_board(), 1)

    assert ({y for _, y in north}, {y for _, y in south}) == ({*range(6)}, {*range(10, 16)})
    assert (len(north), len(south)) == (47, 48)


def test_the_first_to_place_picks_the_home_and_that_whole_team_is_placed_first():
    race = Race(big_board(), Settings(), 4)
    race.advance({}, b"seed")
    asked = [race.questions[0].seat]
    race.advance({asked[0]: Answer(Reentry(Square(3, 12), Direction.W))}, b"")
    while not race.state.round:
        asked.append(race.questions[0].seat)
        race.advance({}, b"")

    robots = race.state.in_dock_order()
    assert [race.state.robots[seat].dock for seat in asked] == [1, 3, 2, 4]
    assert [(robot.square, robot.facing) for robot in robots] == [
        ((3, 12), "W"),
        ((1, 0), "S"),
        ((0, 10), "N"),
        ((2, 0), "S"),
    ]
    assert all(robot.archive == robot.square for robot in robots)
    assert [flag.team for flag in race.state.flags] == [robots[1].team, robots[0].team]


TAGS = {
    "a push at home tags": (". A> B^ . . . . .", [Tagged(1, 0)]),
    "it is judged from the square that the pusher leaves": (". . . A> B^ . . .", [Tagged(1, 0)]),
    "not away from home": (". . . . A> B^ . .", []),
    "not a teammate, nor an enemy down the line": ("A> C^ B^ . . . . .", []),
    "not a push that a wall stops": (". A> B^|. . . . .", []),
    "not if the pusher then falls": ("A> ^,B^ . . . . . .", []),
    "not if the enemy is destroyed": (". A> B^ ## . . . .", []),
}


@pytest.mark.parametrize("rule", TAGS)
def test_tagging(rule):
    row, tags = TAGS[rule]

    assert play(field(row), A=MOVE_1).happened(Tagged) == tags


def test_a_shove_does_not_tag():
    assert not play(field("A> B^ . . . . . .").give("A", "mini_howitzer")).happened(Tagged)


def test_a_tagged_robot_keeps_what_it_has_and_comes_back_out_of_the_enemys_way():
    scene = field(". . . A> B^ . . C^").where("B", damage=5)

    after = play_round(scene.give("B", "brakes"), A=[MOVE_1])

    (question,) = after.asked(AskReentry)
    assert (after["B"].on_board, after["B"].lives, after["B"].damage, after.options("B")) == (
        True,
        3,
        6,
        ["brakes"],
    )
    assert all(after["B"].registers[3:])
    assert (Square(5, 0), "S") in question.places and (Square(5, 0), "E") not in question.places
    assert all(square.x >= 4 for square, _ in question.places)


def test_touching_the_enemy_flag_picks_it_up_and_ones_own_stays():
    after = play(field("A^ B^ C^ . . . . .").where("A", square=Square(7, 3)).where("C", square=Square(0, 3)))

    assert [(flag.square, flag.carrier) for flag in after.state.flags] == [((0, 3), None), (None, 0)]


@pytest.mark.parametrize(
    ("row", "cards", "square"),
    [
        ("B^ . . . C> A^ . .", {"C": MOVE_2}, (5, 0)),
        ("B^ . . A^ C> . . .", {"C": BACK_UP}, None),
        ("B^ . . . ## A< . .", {"A": MOVE_1}, (5, 0)),
        ("B^ . . . ## <,A^ . .", {}, (5, 0)),
        ("B^ . . . . P1>,A^ . .", {}, (5, 0)),
        ("B^ . . . . >,A^ . .", {}, None),
    ],
)
def test_the_carrier_drops_the_flag_where_it_stood_before_a_fall_or_a_push_on_the_enemy_board(
    row, cards, square
):
    assert play(field(row, carried=True), **cards).state.flags[1].square == square


def test_a_carrier_that_is_shot_down_drops_the_flag():
    after = play(field(". . . . . A^ . B<", carried=True).where("A", damage=9))

    assert after.state.flags[1] == Flag(Square(7, 3), Square(5, 0), 1)


@pytest.mark.parametrize(("x", "goes_home"), [(5, True), (2, False)])
def test_a_dropped_flag_is_sent_back_only_from_its_home_board_and_is_no_archive(x, goes_home):
    scene = field("A^ B^ . . . . . .").where("B", square=Square(x, 1))
    dropped = replace(scene.state.flags[1], square=Square(x, 1))

    after = play(scene.with_state(flags=(scene.state.flags[0], dropped)))

    assert (after.state.flags[1].square == dropped.start) == goes_home
    assert after["B"].archive == scene["B"].archive


def test_carrying_the_flag_at_home_wins_only_at_the_end_of_the_round():
    home, away = field(". . . A^ . . . B^", carried=True), field(". . . . A^ . . B^", carried=True)

    assert not play(home, 4).state.result and not play(away, 5).state.result
    assert play(home, 5).state.result.winners == (0,)
