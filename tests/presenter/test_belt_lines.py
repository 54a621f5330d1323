"""The log names the kind of belt that a robot rides."""

import pytest

from roborally.courses import drawing
from roborally.courses.course import Course
from roborally.engine.game import Game
from roborally.engine.race import run_unasked
from roborally.engine.rounds import phase
from roborally.engine.settings import Settings
from roborally.engine.state import Robot, State
from roborally.presenter.context import RaceContext
from roborally.presenter.playback.player import Playback
from roborally.presenter.text.events import event_lines
from roborally.table.players import Player
from roborally.table.views import RaceView, SeatView

BEND = ", and turned with its bend"


def lines_of_a_phase(picture):
    board = drawing.read(picture)
    dock, seats = board.docks[0], (SeatView(Player("Ada", "shim")),)
    context = RaceContext(RaceView("race", Course("Belts", board), board, Settings(), seats), Playback(None))
    before = State((Robot(0, 1, dock.square, dock.facing, dock.square, None),), round=1)
    game = Game(board, Settings(), before)
    for moment in run_unasked(game, phase(game, 1)):
        yield from (line.text for line in event_lines(context, before, moment) if line.kind == "event")
        before = moment.state


@pytest.mark.parametrize(
    ("picture", "rides"),
    [
        (">>,D1^ vv \n F1 .", [f"an express belt{BEND}", "an express belt"]),
        (">>,D1^ >> vv \n F1 . .", ["an express belt", f"an express belt{BEND}"]),
        (">>,D1^ > v \n F1 . .", ["an express belt", f"a belt{BEND}"]),
        ("F1 >>,D1^ ##", ["an express belt", "an express belt into a pit"]),
        ("F1 >>,D1^ >>", ["an express belt", "an express belt", "an express belt off the board"]),
        ("F1 >>,D1^ > ##", ["an express belt", "a belt", "a belt into a pit"]),
    ],
)
def test_an_express_belt_is_called_one_in_both_its_steps(picture, rides):
    assert list(lines_of_a_phase(picture)) == [f"Ada rode {each}" for each in rides]
