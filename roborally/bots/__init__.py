"""Computer players: a seat's view in, a choice out."""

from collections.abc import Callable

from roborally.bots import easy, normal
from roborally.engine.board import Board
from roborally.engine.questions import Choice, Question
from roborally.engine.settings import Settings
from roborally.engine.view import View


def _hard(view: View, question: Question) -> Choice:
    from roborally.bots import hard  # NumPy is slow to import, and most commands never need it

    return hard.choose(view, question)


_BOTS: dict[str, Callable[[View, Question], Choice]] = {
    "easy": easy.choose,
    "normal": normal.choose,
    "hard": _hard,
}
LEVELS = tuple(_BOTS)


def choose(view: View, question: Question, level: str = "normal") -> Choice:
    """The same view and question always get the same choice."""
    return _BOTS[level](view, question)


def prepare(board: Board, settings: Settings, level: str) -> None:
    """Studies the board in play ahead of time. Otherwise the first choice on it does."""
    if level == "hard":
        from roborally.bots.hard.outlook import outlook_of

        outlook_of(board, settings)
