"""Puts a bot at the wheel of robot A, in a small scene."""

import pytest

from roborally.bots import choose
from roborally.engine.questions import AskProgram
from roborally.engine.view import consult
from tests.engine.scenes import LEFT, MOVE_1, MOVE_2, MOVE_3, RIGHT, U_TURN, play_round

GOOD_HAND = (LEFT, RIGHT, U_TURN, LEFT, RIGHT, MOVE_1, MOVE_1, MOVE_2, MOVE_3)
U_TURNS = (U_TURN,) * 5

planners = pytest.mark.parametrize("level", ["normal", "hard"])


def driven(scene, level, hand=GOOD_HAND, **others):
    """The scene after a round in which the bot has programmed A from this hand."""

    def program(question):
        view = scene.where("A", hand=question.hand).view("A")
        return consult(lambda view, question: choose(view, question, level), view, question)

    return play_round(scene, ("A", AskProgram, program), A=hand, **others)
