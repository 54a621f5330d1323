"""Computer players: a seat's view in, a choice out."""

from collections.abc import Callable

from roborally.bots import normal
from roborally.engine.questions import Choice, Question
from roborally.engine.view import View

_BOTS: dict[str, Callable[[View, Question], Choice]] = {"normal": normal.choose}
LEVELS = tuple(_BOTS)


def choose(view: View, question: Question, level: str = "normal") -> Choice:
    """The same view and question always get the same choice."""
    return _BOTS[level](view, question)
