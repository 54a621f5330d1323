import random

import pytest

from roborally.courses.library import built_in, load
from roborally.engine import events
from roborally.engine.geometry import Direction, Square
from roborally.engine.preview import preview
from roborally.engine.questions import Answer, AskProgram, Program
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from roborally.engine.variants import team_count

MOVE_1, LEFT = 490, 70


def dealt(course, seats=1, **changes):
    settings = Settings(lives=None, power_down="immediate")
    race = Race(course.board, settings, seats)
    race.advance({}, b"deal")
    return Race(course.board, settings, seats, race.state.with_robot(0, **changes))


def lone_rounds(course, dice):
    """Random programs from random places: what was foreseen, and the phases that followed."""
    squares = [square for square in course.board.squares() if not course.board.is_fatal(square)]
    for _start in range(12):
        race = dealt(course, square=dice.choice(squares), facing=dice.choice(list(Direction)))
        for _step in range(6):
            match race.questions:
                case (AskProgram() as question,) if not race.state.result:
                    cards = dice.sample(question.hand, len(question.registers))
                    view = race.view(0)
                    legs = preview(view, (*cards, *view.robot.registers[len(cards) :]))
                    yield legs, race.advance({0: Answer(Program(tuple(cards)))}, dice.randbytes(4))
                case (_,) if not race.state.result:
                    race.advance({}, b"")


def can_be_foreseen(course):
    """A team game is over at once for a lone robot, and nobody foresees a coin."""
    return not (team_count(course.board, 4) or "rotating_boards" in course.board.rules)


@pytest.mark.parametrize("course", [*filter(can_be_foreseen, built_in())], ids=lambda course: course.name)
def test_the_preview_is_what_the_engine_then_does_for_a_lone_robot(course):
    whole = 0
    for legs, checkpoints in lone_rounds(course, random.Random(course.name)):
        phases = [each for each in checkpoints if each.phase]
        for leg, played in zip(legs, phases[: len(legs)], strict=True):
            happened = [event for event, _ in played.moments if not isinstance(event, events.Programmed)]
            assert list(leg.events) == happened
            robot = played.state.robots[0]
            assert (leg.robot.square, leg.robot.facing, leg.robot.damage) == (
                robot.square,
                robot.facing,
                robot.damage,
            )
        assert len(legs) == 5 or robot.finished or not robot.on_board
        whole += len(legs) == 5
    assert whole > 5


def test_it_stops_at_the_first_empty_register():
    view = dealt(load("Ring Road")).view(0)
    assert len(preview(view, (LEFT, LEFT + 20, None, MOVE_1, None))) == 2


def test_other_robots_neither_block_nor_shoot():
    race = dealt(load("First Shift"), seats=2)
    other = race.state.robots[1]
    crowded = dealt(
        load("First Shift"), 2, square=other.square.step(other.facing), facing=other.facing.opposite
    )
    (leg,) = preview(crowded.view(0), (MOVE_1, None, None, None, None))
    assert [len(moved.moves) for moved in leg.all(events.Moved)] == [1]
    assert (leg.robot.square, leg.robot.damage) == (other.square, 0)


def test_damage_that_locks_an_empty_register_needs_no_deck():
    course = load("Light Show")
    view = dealt(course, square=Square(*course.board.lasers[0].square), damage=4).view(0)
    (leg,) = preview(view, (LEFT, None, None, None, None))
    assert leg.robot.locked
