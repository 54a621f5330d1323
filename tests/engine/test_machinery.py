import pytest

from roborally.engine.events import Destroyed, Fate
from tests.engine.scenes import MOVE_1, picture, play

BELTS = {
    "a belt moves one square": ([">,A^ > ."], [". A^ ."]),
    "an express belt moves two": ([">>,A^ >> >> ."], [". . A^ ."]),
    "express onto the floor moves one": ([">>,A^ . ."], [". A^ ."]),
    "express onto a normal belt moves two": ([">>,A^ > > ."], [". . A^ ."]),
    "normal onto express moves one": ([">,A^ >> >> ."], [". A^ . ."]),
    "robots in a row move at once": ([">,A^ >,B^ >,C^ ."], [". A^ B^ C^"]),
    "a belt never pushes": ([">,A^ >,B^ C^ ."], ["A^ B^ C^ ."]),
    "a wall holds a robot, and the one behind it": ([">,A^ >,B^|."], ["A^ B^ ."]),
    "two belts into one square both stop": ([">,A^ . <,B^"], ["A^ . B^"]),
    "two belts into one pit both stop": ([">,A^ ## <,B^"], ["A^ . B^"]),
    "a robot held by a wall claims no square": ([">,A^ .|<,B^"], [". A^ B^"]),
    "belts never swap two robots": ([">,A^ <,B^"], ["A^ B^"]),
    "express waits behind a normal belt": ([">>,A^ >,B^ > ."], [". A^ B^ ."]),
    "express gets to a square first": ([">>,A^ . <,B^"], [". A^ B^"]),
    "a bend to the right turns a robot right": ([">,A^ v", ". ."], [". A>", ". ."]),
    "a bend to the left turns a robot left": ([">,A^ ^"], [". A<"]),
    "an opposing belt does not turn a robot": ([">,A^ <"], [". A^"]),
    "express carries round a bend": ([">>,A> vv", ". ."], [". .", ". Av"]),
    "a robot that is held does not turn": ([">,A^|v"], ["A^ ."]),
    "a full loop moves": ([">,A^ v,B^", "^,D^ <,C^"], ["D> A>", "C> B>"]),
}

PUSHERS = {
    "a pusher pushes away from its wall": (["P1>,A^ . ."], [". A^ ."]),
    "a pusher pushes a whole line": (["P1>,A^ B^ ."], [". A^ B^"]),
    "a wall stops a pusher": (["P1>,A^ B^|."], ["A^ B^ ."]),
    "pushes into one square cancel": (["P1>,A^ . P1<,B^"], ["A^ . B^"]),
    "pushes whose lines cross cancel": (
        [". P1v,A^ .", "P1>,B^ C^ .", ". . ."],
        [". A^ .", "B^ C^ .", ". . ."],
    ),
    "a push that a wall stops cancels no other": (["P1>,A^ .|P1<,B^"], [". A^ B^"]),
    "pushes apart both happen": (["P1>,A^ . . P1<,B^"], [". A^ B^ ."]),
    "a pusher acts after the belts": (["v,A^ .", "P1> ."], [". .", ". A^"]),
    "a push onto a bend neither turns nor carries": (["P1>,A^ v", ". ."], [". A^", ". ."]),
}

GEARS = {
    "gears turn by a quarter": (["GR,A^ GL,B^"], ["A> B<"]),
    "a gear acts after the belts": ([">,A^ GR"], [". A>"]),
    "a gear acts after the pushers": (["P1>,A^ GL"], [". A<"]),
}

RULES = BELTS | PUSHERS | GEARS


@pytest.mark.parametrize("rule", RULES)
def test_the_floor(rule):
    before, after = RULES[rule]

    assert play(picture(*before)) == picture(*after)


def test_walking_onto_a_bend_does_not_turn():
    assert play(picture("A> v", ".  ."), A=MOVE_1) == picture(".  .", ".  A>")


def test_being_pushed_onto_a_bend_does_not_turn():
    assert play(picture("A> B^ v", ".  .  ."), A=MOVE_1) == picture(".  A> .", ".  .  B^")


@pytest.mark.parametrize(("phase", "x"), [(1, 1), (2, 0), (3, 1), (4, 0), (5, 1)])
def test_a_pusher_acts_only_in_its_phases(phase, x):
    assert play(picture("P135>,A^ ."), phase)["A"].square == (x, 0)


@pytest.mark.parametrize(
    ("floor", "fate"),
    [(">,A^ ##", Fate.PIT), (">>,A^ ## .", Fate.PIT), ("<,A^ .", Fate.EDGE), ("P1>,A^ ##", Fate.PIT)],
)
def test_the_floor_can_destroy(floor, fate):
    assert play(picture(floor)).happened(Destroyed) == [Destroyed(0, fate)]
