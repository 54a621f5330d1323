"""New courses from a seed. docs/developers/generator.md tells how they are made."""

from itertools import islice

from msgspec.structs import replace

from roborally import Refusal
from roborally.courses.course import Course, Difficulty
from roborally.courses.generator.designs import SIZES, Size, designs
from roborally.courses.length import estimate, trial
from roborally.engine.board import Board
from roborally.engine.settings import MAX_ROBOTS, Settings
from roborally.words import _

__all__ = ["Size", "generate"]

MOST_DESIGNS = 100
TEST_ROBOTS, TEST_GAMES = 4, 3
DEATHS = {"easy": (0, 0.1), "medium": (0.15, 0.7), "hard": (0.75, 2)}  # for each robot in a test game
UNTIL_ALL_ARE_HOME = Settings(lives=None, finish="all")


def generate(
    seed: int, size: Size = "medium", difficulty: Difficulty = "medium", players: int = MAX_ROBOTS
) -> Course:
    """The players set only the docks and the length, so a seed names one floor however many come to play."""
    for course in islice(designs(seed, size, difficulty), MOST_DESIGNS):
        board = course.board
        if not (_plays_as_asked(board, size, difficulty) and _is_finished_from_every_dock(board)):
            continue
        if rounds := estimate(board, players, TEST_GAMES).rounds:
            return replace(
                course,
                board=replace(board, docks=board.docks[:players]),
                purpose=_("A surprise"),
                players=(min(2, players), players),
                rounds=round(rounds),
            )
    raise Refusal(_("This seed gave no course that the bots could finish. Try another."))


def _plays_as_asked(board: Board, size: Size, difficulty: Difficulty) -> bool:
    length, (fewest, most) = estimate(board, TEST_ROBOTS, TEST_GAMES), DEATHS[difficulty]
    in_time = length.rounds is not None and length.rounds <= SIZES[size].longest
    return in_time and length.finished == length.games and fewest <= length.deaths <= most


def _is_finished_from_every_dock(board: Board) -> bool:
    return trial(board, UNTIL_ALL_ARE_HOME, board.seats, seed=0).finished
