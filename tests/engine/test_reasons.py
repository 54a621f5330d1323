from copy import deepcopy
from typing import get_args

import msgspec
import pytest

from roborally.engine.board import Panel
from roborally.engine.events import Archived, Cause, Damaged, Dealt, Destroyed, Fired, Moved, Repaired
from roborally.engine.option_events import OptionDrawn
from roborally.engine.race import Moment, Race
from roborally.engine.reasons import (
    AsSuperBot,
    AtSite,
    AtStart,
    BoardTurned,
    ByOption,
    MovedBy,
    OffBoard,
    RammedBy,
    Reason,
    ShotDown,
    ShotOptions,
    Stumbled,
    WithinReach,
    shots_with_options,
)
from roborally.engine.settings import Settings
from roborally.engine.state import State
from roborally.engine.variants.capture_the_flag import FlagDropped
from tests.engine.scenes import MOVE_1, picture, play, play_round, set_up
from tests.engine.variants.test_capture_the_flag import big_board, field

DOUBLE, HIGH_POWER, REAR = "double_barreled_laser", "high_power_laser", "rear_firing_laser"


def test_a_moment_with_a_reason_is_still_the_pair():
    pair = Damaged(0, 2), State()
    moment = Moment(*pair, AtStart())

    assert moment == pair == (moment.event, moment.state)
    assert msgspec.json.encode(moment) == msgspec.json.encode(pair)
    assert (deepcopy(moment).reason, Moment(*pair).reason) == (AtStart(), None)


def test_every_kind_of_reason_comes_back_from_json():
    reasons = [MovedBy(Cause.CARD, 0), ByOption(REAR), ShotOptions(((), (REAR,))), AtSite("flag")]
    reasons += [ShotDown((1, 2)), RammedBy(1)]
    reasons += [kind() for kind in get_args(Reason) if not kind.__struct_fields__]

    assert {*map(type, reasons)} == {*get_args(Reason)}
    assert msgspec.json.decode(msgspec.json.encode(reasons), type=list[Reason]) == reasons


@pytest.mark.parametrize(
    ("row", "cards", "reasons"),
    [
        ("A> ##", {"A": MOVE_1}, [MovedBy(Cause.CARD, 0)]),
        ("B> C^ A^", {"B": MOVE_1}, [MovedBy(Cause.CARD, 1)]),
        (">,A^ ##", {}, [MovedBy(Cause.BELT)]),
        (">>,A^", {}, [MovedBy(Cause.EXPRESS, on_express=(0,))]),
        (">>,A^ >>", {}, [MovedBy(Cause.BELT, on_express=(0,))]),
        ("P135>,A^ ##", {}, [MovedBy(Cause.PUSHER)]),
    ],
)
def test_a_fall_names_the_move_that_led_to_it(row, cards, reasons):
    assert play(picture(row), **cards).why(Destroyed) == reasons


def test_each_robot_that_blows_up_names_those_that_shot_it():
    scene = picture("A> B^ C<").where("B", damage=9)
    assert play(scene).why(Destroyed) == [ShotDown((0, 2))]
    scene = picture("A> B<").where("A", damage=9).where("B", damage=9)
    assert play(scene).why(Destroyed) == [ShotDown((1,)), ShotDown((0,))]


def test_a_fall_can_be_the_turning_boards_doing():
    scene = picture("##  B^ F2", "F1,A^ . .", rules=("rotating_boards",), panels=(Panel(0, 0, 2),))

    reasons = {reason for seed in range(8) for reason in play(scene, seed=b"%d" % seed).why(Destroyed)}

    assert reasons == {BoardTurned()}


def test_each_shove_names_its_weapon_and_a_fall_the_shooter():
    scene = picture("A> B> C^ ##").give("A", "pressor_beam", pressor_beam="always").give("B", "mini_howitzer")

    after = play(scene)

    assert after.why(Moved) == [ByOption("pressor_beam")]
    assert after.why(Destroyed) == [MovedBy(Cause.SHOVE, 0)]
    assert play(picture("A> B^ .").give("A", "mini_howitzer")).why(Moved) == [ByOption("mini_howitzer")]


@pytest.mark.parametrize(
    ("row", "options", "behind"),
    [
        ("A> .", ["brakes"], [()]),
        ("L1>,A> .", [DOUBLE], [(), (DOUBLE,)]),
        (". A> .", [REAR], [(), (REAR,)]),
        ("A> | .", [HIGH_POWER], [(), (HIGH_POWER,)]),
        (". | A> .", [DOUBLE, HIGH_POWER, REAR], [(DOUBLE,), (REAR,)]),
        ("A> B^", ["scrambler", DOUBLE], [("scrambler",), ()]),
    ],
)
def test_each_shot_names_the_options_that_shaped_it(row, options, behind):
    after = play(picture(row, rules=("double_lasers",)).give("A", *options))

    (fired,), (reason,) = after.happened(Fired), after.why(Fired)

    assert shots_with_options(fired, reason) == list(zip(fired.shots, behind, strict=True))


def test_an_extra_card_names_extra_memory():
    after = play_round(picture("A^ | B^").give("A", "extra_memory"))

    assert after.why(Dealt) == [ByOption("extra_memory"), None]


@pytest.mark.parametrize(
    ("floor", "site"), [("F2", "flag"), ("R", "repair_site"), ("U", "upgrade_site"), ("R,F2", "flag")]
)
def test_an_archive_a_repair_and_a_draw_name_the_site(floor, site):
    scene = picture(f"A> {floor} F1").where("A", damage=1).with_state(option_deck=("brakes",))

    after = play_round(scene, A=[MOVE_1])

    assert after.why(Archived) == after.why(Repaired) == [AtSite(site)]
    assert after.why(OptionDrawn) == ([AtSite(site)] if floor == "U" else [])


def test_an_archive_can_be_within_reach():
    assert play(picture("A^ R").give("A", "mechanical_arm")).why(Archived) == [WithinReach()]


def test_the_superbot_is_repaired_by_its_site_first():
    scene = set_up(picture("R,A^", rules=("superbot",)))

    assert play_round(scene.where("A", damage=1)).why(Repaired) == [AtSite("repair_site")]
    assert play_round(scene.where("A", damage=3)).why(Repaired) == [AtSite("repair_site"), AsSuperBot()]


@pytest.mark.parametrize(
    ("rule", "kind"),
    [("damaged_start", Damaged), ("starting_option", OptionDrawn), ("option_draft", OptionDrawn)],
)
def test_what_a_course_rule_hands_out_is_at_the_start(rule, kind):
    scene = picture("A^", rules=(rule,)).with_state(option_deck=("brakes", "flywheel"))

    assert set_up(scene).why(kind) == [AtStart()]


def test_the_archive_of_a_robot_that_is_placed_is_at_the_start():
    race = Race(big_board(), Settings(), 4)
    race.advance({}, b"seed")

    (placing,) = race.advance({}, b"")

    assert [each.reason for each in placing.moments if isinstance(each.event, Archived)] == [AtStart()]


def test_a_flag_is_dropped_in_a_stumble_or_on_leaving_the_board():
    scene = field(". . . . . A^ B< .", carried=True)

    assert play(scene, B=MOVE_1).why(FlagDropped) == [Stumbled()]
    assert play(scene, A=MOVE_1).why(FlagDropped) == [Stumbled()]
    assert play(scene.where("A", damage=9)).why(FlagDropped) == [OffBoard()]
