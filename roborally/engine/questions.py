"""The decisions that the engine asks for: who answers, what is legal and what the default is."""

from typing import Literal

from msgspec.structs import replace

from roborally.engine.amendments import OPTIONS
from roborally.engine.cards import KIND_OF, Card
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import Orders, Pair, Seat, Value

Stored = tuple[tuple[str, Card | None], ...]  # each an Option, and the card on it
Place = tuple[Square, Direction]


class _Choice(Value, frozen=True, tag=True, kw_only=True):
    orders: Orders = ()  # standing orders to change, which any choice can carry


class Program(_Choice, frozen=True):
    """A card for each open register, lowest first. Gaps are filled from the hand at random."""

    cards: tuple[Card | None, ...] = ()
    power_down: bool = False
    pairs: tuple[Pair, ...] = ()
    stored: Stored = ()  # an Option that is not named keeps its card, unless that is used
    switched_on: tuple[str, ...] = ()
    redraw: bool = False  # the cards are from the spare hand

    @property
    def set_aside(self) -> list[Card]:
        """The cards that fill no register."""
        return [*(pair.card for pair in self.pairs), *(card for _, card in self.stored if card is not None)]


class PowerDown(_Choice, frozen=True):
    down: bool = False


class Reentry(_Choice, frozen=True):
    square: Square
    facing: Direction
    power_down: bool = False


class Pick(Value, frozen=True):
    """An Option to use, lose or keep; or, with a target, to fire or strip; or a target's register to pin."""

    option: str = ""
    target: Seat | None = None
    register: int | None = None  # from 0
    square: Square | None = None  # that the Option is to touch


class Picked(_Choice, frozen=True):
    picks: tuple[Pick, ...] = ()


Choice = Program | PowerDown | Reentry | Picked


class Answer(Value, frozen=True):
    """All that a seat says in one step. It can retire or call the last round without being asked."""

    choice: Choice | None = None
    retire: bool = False
    last_round: bool = False


class AskProgram(Value, frozen=True, tag=True):
    """The question of which cards go in a robot's open registers, and how its Options are set."""

    seat: Seat
    hand: tuple[Card, ...]  # with any card that was stored for it
    registers: tuple[int, ...]  # the open ones, from 0
    may_power_down: bool = False  # in place of a program
    # What the robot's Options offer
    pairings: tuple[str, ...] = ()
    stores: Stored = ()
    switches: tuple[str, ...] = ()
    spare: tuple[Card, ...] = ()  # a hand to trade the dealt one for
    redrawn: bool = False  # the trade is made, and `hand` is the new one

    def after_redraw(self) -> "AskProgram":
        kept = tuple(card for _, card in self.stores if card)
        return replace(self, hand=self.spare + kept, spare=(), redrawn=True)

    def ways_to_pair(self, move: Card, turn: Card) -> list[str]:
        return [name for name in self.pairings if OPTIONS[name].paired(KIND_OF[move], KIND_OF[turn])]

    def settle(self, choice: Choice | None) -> Program:
        """The choice if it is legal, and otherwise the default. A spare hand, once seen, is kept."""
        if not isinstance(choice, Program):
            return Program(redraw=self.redrawn)
        if choice.redraw and self.spare:
            return self.after_redraw().settle(choice)
        return replace(choice if self._allows(choice) else Program(), redraw=self.redrawn)

    def _allows(self, program: Program) -> bool:
        placed = {
            at: card for at, card in zip(self.registers, program.cards, strict=False) if card is not None
        }
        used = [*placed.values(), *program.set_aside]
        return (
            len(program.cards) <= len(self.registers) <= len(self.hand) - len(program.set_aside)
            and len(set(used).intersection(self.hand)) == len(used)
            and (self.may_power_down or not program.power_down)
            and len({pair.register for pair in program.pairs}.intersection(placed)) == len(program.pairs)
            and all(
                pair.option in self.ways_to_pair(placed[pair.register], pair.card) for pair in program.pairs
            )
            and len(dict(program.stored).keys() & dict(self.stores)) == len(program.stored)
            and set(program.switched_on) <= set(self.switches)
        )


class _AskPower(Value, frozen=True, tag=True):
    """A question of whether a robot is powered down next round."""

    seat: Seat

    def settle(self, choice: Choice | None) -> PowerDown:
        return choice if isinstance(choice, PowerDown) else PowerDown()


class AskAnnounce(_AskPower, frozen=True):
    """Will this running robot power down next round?"""


class AskStayDown(_AskPower, frozen=True):
    """Will this powered-down robot stay down next round?"""


class AskReentry(Value, frozen=True, tag=True):
    """Where does this robot come onto the board?"""

    seat: Seat
    places: tuple[Place, ...]
    may_power_down: bool = True
    after: Literal["wreck", "tag", "nothing"] = "wreck"

    def settle(self, choice: Choice | None) -> Reentry:
        if isinstance(choice, Reentry) and (choice.square, choice.facing) in self.places:
            return replace(choice, power_down=choice.power_down and self.may_power_down)
        return Reentry(*self.places[0])


class AskOption(Value, frozen=True, tag=True):
    """Which of these, if any?"""

    seat: Seat
    decision: str  # "exchange", "loss", "draft", "weapon", or the name of the Option to use
    picks: tuple[Pick, ...]
    default: tuple[Pick, ...] = ()
    fewest: int = 0
    most: int = 1  # in an exchange, the points of damage that are arriving

    def settle(self, choice: Choice | None) -> Picked:
        if isinstance(choice, Picked) and self.fewest <= len(choice.picks) <= self.most:
            is_legal = sum(pick in choice.picks for pick in self.picks) == len(choice.picks)
            return choice if is_legal else Picked(self.default)
        return Picked(self.default)


Question = AskProgram | AskAnnounce | AskStayDown | AskReentry | AskOption
