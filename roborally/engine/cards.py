"""The 84 program cards. A card is known by its priority."""

from enum import Enum

Card = int

HIDDEN: Card = 0  # what a view shows in place of a face-down card
REGISTERS = 5


class Kind(Enum):
    """What a card does: squares forward, and quarter turns to the right."""

    U_TURN = (0, 2)
    LEFT = (0, -1)
    RIGHT = (0, 1)
    BACK_UP = (-1, 0)
    MOVE_1 = (1, 0)
    MOVE_2 = (2, 0)
    MOVE_3 = (3, 0)

    def __init__(self, squares: int, quarters: int) -> None:
        self.squares = squares
        self.quarters = quarters


PRIORITIES = {
    Kind.U_TURN: range(10, 61, 10),
    Kind.LEFT: range(70, 411, 20),
    Kind.RIGHT: range(80, 421, 20),
    Kind.BACK_UP: range(430, 481, 10),
    Kind.MOVE_1: range(490, 661, 10),
    Kind.MOVE_2: range(670, 781, 10),
    Kind.MOVE_3: range(790, 841, 10),
}
KIND_OF = {card: kind for kind, cards in PRIORITIES.items() for card in cards}
ALL_CARDS = tuple(sorted(KIND_OF))
