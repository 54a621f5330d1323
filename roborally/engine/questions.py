"""The decisions that the engine asks for: who answers, what is legal and what the default is."""

from roborally.engine.cards import Card
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import Seat, Value


class Program(Value, frozen=True, tag=True):
    """A card for each open register, lowest first. Gaps are filled from the hand at random."""

    cards: tuple[Card | None, ...] = ()
    power_down: bool = False


class PowerDown(Value, frozen=True, tag=True):
    down: bool = False


class Reentry(Value, frozen=True, tag=True):
    square: Square
    facing: Direction
    power_down: bool = False


Choice = Program | PowerDown | Reentry


class Answer(Value, frozen=True):
    """All that a seat says in one step. It can retire or call the last round without being asked."""

    choice: Choice | None = None
    retire: bool = False
    last_round: bool = False


class AskProgram(Value, frozen=True, tag=True):
    seat: Seat
    hand: tuple[Card, ...]
    registers: tuple[int, ...]  # the open ones, from 0
    may_power_down: bool = False  # in place of a program

    def settle(self, choice: Choice | None) -> Program:
        """The choice if it is legal, and otherwise the default."""
        if not isinstance(choice, Program) or len(choice.cards) > len(self.registers):
            return Program()
        placed = [card for card in choice.cards if card is not None]
        from_hand = len(set(placed).intersection(self.hand)) == len(placed)
        return choice if from_hand and (self.may_power_down or not choice.power_down) else Program()


class _AskPower(Value, frozen=True, tag=True):
    seat: Seat

    def settle(self, choice: Choice | None) -> PowerDown:
        return choice if isinstance(choice, PowerDown) else PowerDown()


class AskAnnounce(_AskPower, frozen=True):
    """Will this running robot power down next round?"""


class AskStayDown(_AskPower, frozen=True):
    """Will this powered-down robot stay down next round?"""


class AskReentry(Value, frozen=True, tag=True):
    seat: Seat
    places: tuple[tuple[Square, Direction], ...]

    def settle(self, choice: Choice | None) -> Reentry:
        if isinstance(choice, Reentry) and (choice.square, choice.facing) in self.places:
            return choice
        return Reentry(*self.places[0])


Question = AskProgram | AskAnnounce | AskStayDown | AskReentry
