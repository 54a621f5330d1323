"""Who gets the credit for a wreck, in the data and in the log."""

import pytest
from msgspec.structs import replace

from roborally.engine.events import Destroyed
from roborally.engine.options.weapons import Controlled, Controlling
from roborally.engine.race import Moment
from roborally.engine.state import Mark
from roborally.presenter.statistics.wrecks import wrecks_in
from roborally.presenter.text.events import event_lines
from tests.engine.scenes import MOVE_1, picture, play
from tests.presenter.test_race import present
from tests.ui.staged import StagedTable


def worn(row):
    return picture(row).where("B", damage=9)


def pressing(row):
    return picture(row).give("A", "pressor_beam", pressor_beam="always")


def controlled(row):
    scene = picture(row).where("A", marks=(Mark(Controlling.name),))
    return scene.where("B", marks=(Mark(Controlled.name, 0),))


@pytest.mark.parametrize(
    ("scene", "cards", "by", "sentence"),
    [
        (picture("A> B^ ##"), {"A": MOVE_1}, (0,), "Bo was pushed into a pit by Ada"),
        (picture("A> C^ B^"), {"A": MOVE_1}, (0,), "Bo was pushed off the board by Ada"),
        (pressing("A> B^ ##"), {}, (0,), "Bo was shoved into a pit by Ada"),
        (pressing("A> B^"), {}, (0,), "Bo was shoved off the board by Ada"),
        (controlled("A> . B> ##"), {"A": MOVE_1}, (0,), "Bo was steered into a pit by Ada"),
        (controlled("A> . B>"), {"A": MOVE_1}, (0,), "Bo was steered off the board by Ada"),
        (worn("A> B^ C<"), {}, (0, 2), "Bo was shot to pieces by Ada and Chidi"),
        (worn("A> B^ .").give("A", "ramming_gear"), {"A": MOVE_1}, (0,), "Bo was rammed to pieces by Ada"),
        (picture("A^ B> ##"), {"B": MOVE_1}, (), "Bo drove into a pit"),
        (picture("A> >,B^ ##"), {}, (), "Bo rode a belt into a pit"),
        (worn("L1> B^ A^"), {}, (), "Bo blew up at 10 damage"),
    ],
)
def test_whoever_wrecks_a_robot_gets_the_credit(scene, cards, by, sentence):
    after = play(scene, **cards)
    [event], [reason] = after.happened(Destroyed), after.why(Destroyed)
    moment = Moment(event, replace(after.state, round=3), reason)

    assert [(each.seat, each.round, each.by) for each in wrecks_in([moment])] == [(1, 3, by)]
    context = present(StagedTable()).race.context
    assert [line.text for line in event_lines(context, scene.state, moment)] == [sentence]
