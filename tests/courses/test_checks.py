import pytest

from roborally.courses.checks import problems
from roborally.courses.drawing import read

BOARDS = {
    "D1> . F1 F2": [],
    "D1> > >,F1 .": [],
    "D1> ## F1": ["Flag 1 on (2, 0) cannot be reached from dock 1 on (0, 0)."],
    "D1^ D2> | F1": ["Flag 1 on (2, 0) cannot be reached from any dock."],
    "D1> | D2> F1": ["Flag 1 on (2, 0) cannot be reached from dock 1 on (0, 0)."],
    "D1> F1 | F2": ["Flag 2 on (2, 0) cannot be reached from flag 1 on (1, 0)."],
    # One can walk there, but the belt always takes one off again before flags are touched.
    "D1> . <,F1": ["Flag 1 on (2, 0) cannot be reached from dock 1 on (0, 0)."],
    "F1 ## <,D1^": ["Every program falls from dock 1 on (2, 0)."],
    "L1> D1> F1": ["A laser fires at dock 1 on (1, 0)."],
}


@pytest.mark.parametrize("picture", BOARDS)
def test_problems_are_named_with_their_squares(picture):
    assert [each.text for each in problems(read(picture))] == BOARDS[picture]
