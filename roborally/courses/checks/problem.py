"""One thing that is wrong with a board."""

from typing import NamedTuple

from roborally.engine.geometry import Square


class Problem(NamedTuple):
    square: Square
    text: str  # a whole sentence in the player's language, which names the square
