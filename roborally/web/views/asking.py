"""Asking what a square does, for someone who cannot tap it: with the keys, or with a screen reader."""

from functools import partial

from roborally.engine.geometry import Direction, Square
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Action
from roborally.presenter.text.labels import labels
from roborally.presenter.text.page import page_words
from roborally.web.blocks import Block, Choice, Choices
from roborally.web.controls import Controls
from roborally.web.views.floor import angle_of
from roborally.web.views.page_state import PageState

ARROW_POINTS = 90  # degrees from north, in its art


def ask_action(context: RaceContext, state: PageState) -> Action:
    def begin() -> None:
        state.sheet, state.asked_about = "ask", _first_square(context)

    return Action("sheet:ask", labels().ask_the_board, begin)


def asking_blocks(context: RaceContext, state: PageState, controls: Controls) -> list[Block]:
    at, choices = state.asked_about or _first_square(context), []
    for side, name in zip(Direction, page_words().directions, strict=True):
        to = at.step(side) if context.board.contains(at.step(side)) else at
        look = Action(f"look:{side}", name, partial(setattr, state, "asked_about", to), icon="icon-arrow")
        choices.append(Choice(controls.button(look), angle=angle_of(side) - ARROW_POINTS))
    return [Choices(labels().ask_the_board, choices)]


def _first_square(context: RaceContext) -> Square:
    own, board = context.own_robot, context.board
    return own.square if own and own.on_board else Square(board.width // 2, board.height // 2)
