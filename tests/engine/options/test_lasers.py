import pytest

from roborally.engine.questions import AskProgram, Pick, Picked
from roborally.engine.race import Race
from tests.engine.scenes import MOVE_1, picture, play, play_round

DOUBLE, HIGH, REAR, CONTROL = "double_barreled_laser", "high_power_laser", "rear_firing_laser", "fire_control"

DAMAGE = {
    "double-barreled deals two": ([DOUBLE], "A> B^ C^", [0, 2, 0]),
    "high-power passes one robot": ([HIGH], "A> . B^ . . C^ D^", [0, 1, 1, 0]),
    "high-power stops at a wall behind a robot": ([HIGH], "A> . B^ .|. C^", [0, 1, 0]),
    "high-power passes one wall": ([HIGH], "A> .|B^ C^", [0, 1, 0]),
    "high-power stops at the second wall": ([HIGH], "A>|.|B^", [0, 0]),
    "the walls on both sides of an edge are one": ([HIGH], "A> P2<|P2> B^", [0, 1]),
    "the rear laser fires backward too": ([REAR], "C^ A> B^", [0, 1, 1]),
    "the other two stack, but not on the rear laser": (
        [DOUBLE, HIGH, REAR],
        "G^ E^ D^ A> B^ C^ F^",
        [0, 2, 2, 1, 0, 0, 0],
    ),
    "a replacement is not doubled, and the rear laser fires with it": (
        [DOUBLE, REAR, "mini_howitzer"],
        "C^ A> B^|",
        [0, 1, 1],
    ),
    "a replacement does not pierce": ([HIGH, "mini_howitzer"], "A> B^ C^|", [0, 1, 0]),
    "with no target for a replacement the main laser fires": ([HIGH, "scrambler"], "A>|B^", [0, 1]),
}


def strip(option):
    return [("A", CONTROL, Picked((Pick(option, 1),)))]


def pin(register):
    return [("A", CONTROL, Picked((Pick(target=1, register=register),)))]


@pytest.mark.parametrize("rule", DAMAGE)
def test_modified_lasers(rule):
    options, floor, damage = DAMAGE[rule]

    assert play(picture(floor).give("A", *options)).damage == damage


@pytest.mark.parametrize(
    ("order", "floor", "damage"),
    [
        ("always", "A> C^ B^ | D^", [0, 1, 1, 0]),
        ("always", "A> B^ C^ | D^", [0, 1, 0, 0]),
        ("never", "A> B^ D^ | C^", [0, 1, 0, 0]),
    ],
)
def test_high_power_is_a_standing_order_that_spares_teammates(order, floor, damage):
    after = play(picture(floor, rules=("team_race",)).give("A", HIGH, high_power_laser=order))

    assert (after.damage, after.questions) == (damage, ())


def test_high_power_asks_only_when_there_is_a_robot_to_hit_beyond():
    def asking(floor, *picks):
        scene = picture(floor, rules=("team_race",)).give("A", HIGH, high_power_laser="ask")
        return play(scene, answers=[("A", HIGH, Picked(picks))])

    assert not asking("A> B^ . | C^ D^").questions
    assert asking("A> B^ D^ | C^").damage == [0, 1, 0, 0]
    assert asking("A> B^ C^ | D^", Pick(HIGH, 2)).damage == [0, 1, 1, 0]


def test_fire_control_offers_options_and_unlocked_registers_but_not_for_the_rear_laser():
    scene = picture("C^ A> B^").give("A", CONTROL, REAR).give("B", "brakes").where("B", damage=8)

    (question,) = play(scene).questions

    assert question.picks == (Pick("brakes", 1), Pick(target=1, register=0))
    assert not play(picture("B^ A>").give("A", CONTROL, REAR)).questions


def test_fire_control_may_be_used_on_each_robot_that_high_power_hits():
    scene = picture("A> B^ C^").give("A", CONTROL, HIGH).give("B", "brakes")

    after = play(scene, answers=[("A", CONTROL, lambda question: Picked(question.picks[:1]))])

    assert (after.damage, after.options("B"), after["C"].pins) == ([0, 0, 1], [], (0,))


def test_fire_control_is_plain_by_default_and_silent_if_told_never():
    scene = picture("A> B^").give("A", CONTROL)

    assert play(scene).damage == [0, 1]
    assert not play(scene.give("A", fire_control="never")).questions


@pytest.mark.parametrize(("options", "damage"), [([CONTROL], 0), ([CONTROL, DOUBLE], 1)])
def test_a_strip_takes_the_place_of_one_point(options, damage):
    after = play(
        picture("A> B^").give("A", *options).give("B", "brakes", "flywheel"), answers=strip("flywheel")
    )

    assert (after["B"].damage, after.options("B")) == (damage, ["brakes"])


def test_a_pin_locks_a_register_and_counts_toward_the_hand():
    pinned = play(picture("A> B^").give("A", CONTROL), answers=pin(1))
    after = play_round(pinned.where("A", powered_down=True))

    (question,) = (
        each for each in Race(after.board, after.settings, 2, after.state).questions if each.seat == 1
    )
    assert isinstance(question, AskProgram) and (len(question.hand), question.registers) == (8, (0, 2, 3, 4))
    assert after["B"].registers[1] == pinned["B"].registers[1] == 10


@pytest.mark.parametrize(("damage", "pins", "locked"), [(3, (2, 0), [0]), (6, (4,), [4]), (5, (4,), [])])
def test_a_repair_removes_the_oldest_pin_first(damage, pins, locked):
    after = play_round(picture("R,A^").where("A", damage=damage, pins=pins))

    assert (after["A"].pins, list(after["A"].locked)) == (pins[1:], locked)


def test_power_down_and_destruction_clear_the_pins():
    scene = picture("A> ##").where("A", damage=1, pins=(3,))

    assert not play(scene, A=MOVE_1)["A"].pins
    assert not play_round(scene.where("A", announced=True))["A"].pins


@pytest.mark.parametrize("protection", ["ablative_coat", "power_down_shield"])
def test_no_protection_stops_fire_control_and_a_stripped_one_cancels_nothing(protection):
    scene = picture("A> B^ L1<").give("A", CONTROL).give("B", protection).where("B", powered_down=True)

    assert play(scene, answers=pin(0))["B"].damage == 1
    stripped = play(scene, answers=strip(protection))
    assert (stripped["B"].damage, stripped.options("B")) == (1, [])


def test_an_aimed_shot_happens_even_if_its_option_is_stripped():
    scene = picture(". A> B<").give("A", CONTROL).give("B", "mini_howitzer")

    after = play(scene, answers=strip("mini_howitzer"))

    assert after == picture("A> . B<") and after.damage == [1, 0]
