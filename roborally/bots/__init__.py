"""Computer players: a seat's view in, a choice out."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from roborally.bots import easy, normal
from roborally.bots.option_values import orders_for
from roborally.engine.board import Board
from roborally.engine.questions import AskProgram, Choice, Question
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from roborally.engine.view import View, visible_question


def _hard(view: View, question: Question) -> Choice:
    from roborally.bots import hard  # NumPy is slow to import, and most commands never need it

    return hard.choose(view, question)


_BOTS: dict[str, Callable[[View, Question], Choice]] = {
    "easy": easy.choose,
    "normal": normal.choose,
    "hard": _hard,
}
LEVELS = tuple(_BOTS)


def choose(view: View, question: Question, level: str | None = "normal") -> Choice:
    """The same view and question always get the same choice.

    With no level it chooses for a person: as `normal` does, but by that person's standing orders.
    """
    if level is None:
        if isinstance(question, AskProgram):
            return normal.program(view, question, keeps_orders=True)
        return normal.choose(view, question)
    choice = _BOTS[level](view, question)
    return replace(choice, orders=choice.orders + orders_for(view.robot))


@lru_cache(maxsize=len(LEVELS))
def prepare(board: Board, settings: Settings, level: str) -> None:
    """Studies a course ahead of time, by programming a first round on it. Otherwise the first choice does."""
    race = Race(board, settings, min(2, board.seats))
    while not (race.state.round or race.state.result):
        race.advance({}, b"")
    for question in race.questions:
        choose(*visible_question(race.view(question.seat), question), level)
