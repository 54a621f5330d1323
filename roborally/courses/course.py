"""A board, with what a player needs to choose it."""

import re
from typing import Literal

from msgspec import Struct

from roborally import Refusal
from roborally.engine.board import Board
from roborally.engine.settings import MAX_ROBOTS, MAX_ROUND_LIMIT, Timer

MAX_BYTES = 200_000
MAX_NAME = 40
MAX_PURPOSE = 40
MAX_DESCRIPTION = 160

Difficulty = Literal["easy", "medium", "hard"]
Flooring = Literal["steel", "foundry", "clean", "night"]

# Spelled out, since what Python calls printable changes with its version, and all peers must agree.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_TEXT_OR_COMMENT = re.compile(r""""([^"\\]|\\.)*"|'[^']*'|#.*""")


class CourseError(Refusal):
    """A course cannot be read. The message gives the line or square, and the cause."""


class Course(Struct, frozen=True):
    """A named board with its description. It refuses text that is too long or not printable."""

    name: str
    board: Board
    description: str = ""
    difficulty: Difficulty | None = None
    purpose: str = ""  # a few words on what it is for
    players: tuple[int, int] | None = None  # the fewest and the most that it suits
    rounds: int | None = None  # its length, as bots measured it
    timer: Timer | None = None
    flooring: Flooring | None = None  # if one has been chosen: see `flooring_of`

    def __post_init__(self) -> None:
        if not self.name:
            raise CourseError("The name is empty.")
        for key, text, limit in (
            ("name", self.name, MAX_NAME),
            ("purpose", self.purpose, MAX_PURPOSE),
            ("description", self.description, MAX_DESCRIPTION),
        ):
            if len(text) > limit:
                raise CourseError(f"The {key} has {len(text)} characters; the limit is {limit}.")
            if found := _CONTROL.search(text):
                raise CourseError(f"The {key} holds the control character {quoted(found[0])}.")
        if self.players and not 1 <= self.players[0] <= self.players[1] <= MAX_ROBOTS:
            raise CourseError(f"The players must be the fewest and then the most, from 1 to {MAX_ROBOTS}.")
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUND_LIMIT:
            raise CourseError(f"The rounds must be from 1 to {MAX_ROUND_LIMIT}.")


def check_length(size: int) -> None:
    if size > MAX_BYTES:
        raise CourseError(f"A course file can be {MAX_BYTES // 1000} KB at most.")


def lines_of(text: str) -> list[str]:
    """The lines of a course file, however it was saved."""
    check_length(len(text.encode(errors="replace")))
    return re.split(r"\r\n?|\n", text.removeprefix("\N{BYTE ORDER MARK}"))


def mistyped_character(line: str) -> str | None:
    """Names what a word processor or a web page has put into a line of TOML or JSON, outside its texts."""
    syntax = _TEXT_OR_COMMENT.sub("", line[:1000])
    if found := re.search("[\u2018-\u201f«»]", syntax):
        return f"the curly quote {found[0]}. Type straight quotes, in an editor for plain text."
    if "\N{NO-BREAK SPACE}" in syntax:
        return "a no-break space, as text from a web page can have. Type an ordinary space."
    return None


def one_line(text: str) -> str:
    return " ".join(text.split())


def quoted(text: str) -> str:
    """A piece of a file, short and safe enough for a message."""
    return repr(text if len(text) <= 30 else text[:30] + "…")
