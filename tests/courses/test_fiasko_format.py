import re

import pytest

from roborally.courses import fiasko_format
from roborally.courses.course import CourseError
from roborally.courses.drawing import read
from tests.courses.mangling import SAMPLES, SAVED_AS, assert_mangling_is_handled

SAMPLE = (SAMPLES / "fiasko.txt").read_text("utf-8")


def parse(text):
    return fiasko_format.parse(text, "Sample")


def test_tiles_and_walls_are_read():
    # The corner wall on (2, 1) has an odd direction, and so a single side.
    assert parse(SAMPLE).board == read("""
        +        +       +---+      +
          L1>       >     vv |  ##
          GR,P135v GL,P24^ R |  U   |
          D1^    D2>,L2^  F1  F2,L3<
    """)


@pytest.mark.parametrize(("direction", "sides"), [(2, "NE"), (4, "ES"), (6, "SW"), (8, "NW")])
def test_a_corner_wall_has_two_sides(direction, sides):
    board = parse(f"1 2\n23;1\n17;1\n2;{direction}\n0").board

    assert "".join(side for side in "NESW" if board.has_wall((0, 0), side)) == sides


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_gives_the_same_course_however_it_was_saved(way):
    assert parse(SAVED_AS[way](SAMPLE)) == parse(SAMPLE)


FAULTS = {
    "The first line must be the board's width and height": SAMPLE.replace("4 3", "4"),
    "The board is 4×3000 squares": SAMPLE.replace("4 3", "4 3000"),
    "Line 1 calls for 3 rows of tiles and 3 of walls, but 7 rows follow": SAMPLE + "0 0 0 0",
    "Line 2 has 3 squares; the board is 4 wide": SAMPLE.replace("01;1 ", ""),
    "Line 2: Square (1, 0) is '05,3', not a number;direction": SAMPLE.replace("05;3", "05,3"),
    "Line 2: Square (1, 0) is '05;9'": SAMPLE.replace("05;3", "05;9"),
    "Line 2: Square (1, 0) has the unknown tile 36": SAMPLE.replace("05;3", "36;3"),
    "Line 2: Square (1, 0) points at a corner": SAMPLE.replace("05;3", "05;2"),
    "Line 7: Square (3, 2) has the unknown wall 8": SAMPLE.replace("7;3", "8;3"),
    "Line 4: Square (3, 2) has flag 1, which is already on (2, 2)": SAMPLE.replace("18;1", "17;1"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_file_gets_the_place_and_the_cause(message):
    with pytest.raises(CourseError, match=re.escape(message)):
        parse(FAULTS[message])


def test_a_mangled_file_is_read_or_refused():
    assert_mangling_is_handled(parse, SAMPLE)
