"""A program in the making."""

from msgspec.structs import replace

from roborally.engine.cards import Card
from roborally.engine.questions import AskProgram, Program
from roborally.engine.state import Pair


class ProgramDraft:
    """Where each card of a hand has been put. No change leaves it in a state that the rules would refuse."""

    def __init__(self, question: AskProgram) -> None:
        self.question = question
        self.placed: dict[int, Card] = {}  # by register, in the order of placing
        self.stored: dict[str, Card] = {}  # by Option
        self.switched_on: set[str] = set()
        self._partners: dict[Card, tuple[Card, str]] = {}  # by move card: the turn card and the Option
        self._order: list[Card] = []  # of all the cards in use

    @property
    def program(self) -> Program:
        return Program(
            tuple(map(self.placed.get, self.question.registers)),
            pairs=self.pairs,
            stored=tuple(self.stored.items()),
            switched_on=tuple(sorted(self.switched_on)),
            redraw=self.question.redrawn,
        )

    @property
    def pairs(self) -> tuple[Pair, ...]:
        placed = sorted(self.placed.items())
        return tuple(Pair(at, *self._partners[card]) for at, card in placed if card in self._partners)

    @property
    def empty(self) -> list[int]:
        return [register for register in self.question.registers if register not in self.placed]

    @property
    def has_spare_card(self) -> bool:
        """Whether one more can be paired or stored, with enough left to fill the registers."""
        return len(self.question.hand) - len(self._order) > len(self.empty)

    def uses(self, card: Card) -> bool:
        return card in self._order

    def register_of(self, card: Card) -> int | None:
        return next((register for register, each in self.placed.items() if each == card), None)

    def card_on(self, option: str) -> Card | None:
        """A card from an earlier round stays until it is used or replaced."""
        kept = dict(self.question.stores).get(option)
        return self.stored.get(option) or (kept if kept and not self.uses(kept) else None)

    def registers_to_pair(self, option: str, turn: Card) -> list[int]:
        """The one that was filled last comes last."""
        if not self._can_set_aside(turn):
            return []
        lone = ((at, move) for at, move in self.placed.items() if move not in self._partners)
        return [at for at, move in lone if option in self.question.ways_to_pair(move, turn)]

    def takes(self, option: str, card: Card) -> bool:
        if option in self.question.pairings:
            return bool(self.registers_to_pair(option, card))
        return option in self.stored or self._can_set_aside(card)

    def _can_set_aside(self, card: Card) -> bool:
        return self.has_spare_card or (self.uses(card) and self.register_of(card) is None)

    # Changing it

    def put(self, register: int, card: Card) -> None:
        """A card already there swaps places with it. A pair moves as one."""
        source, displaced = self.register_of(card), self.placed.get(register)
        if source is None:
            self.take_back(card)
            self._order.append(card)
            if displaced:
                self.take_back(displaced)
        else:
            del self.placed[source]
            if displaced and displaced != card:
                self.placed[source] = self.placed.pop(register)
        self.placed[register] = card

    def pair(self, option: str, register: int, turn: Card) -> None:
        if register in self.registers_to_pair(option, turn):
            self.take_back(turn)
            self._partners[self.placed[register]] = (turn, option)
            self._order.append(turn)

    def give(self, option: str, card: Card) -> None:
        """Pairs the card with the latest move that suits it, or stores it."""
        if not self.takes(option, card):
            return
        if option in self.question.pairings:
            self.pair(option, self.registers_to_pair(option, card)[-1], card)
        else:
            self.take_back(self.stored.get(option, card))
            self.take_back(card)
            self.stored[option] = card
            self._order.append(card)

    def take_back(self, card: Card) -> None:
        """A move card takes its partner with it."""
        if card in self._partners:
            self.take_back(self._partners[card][0])
        self.placed = {at: each for at, each in self.placed.items() if each != card}
        self.stored = {option: each for option, each in self.stored.items() if each != card}
        self._partners = {move: each for move, each in self._partners.items() if each[0] != card}
        self._order = [each for each in self._order if each != card]

    def take_back_last(self) -> None:
        if self._order:
            self.take_back(self._order[-1])

    def clear(self) -> None:
        self.placed, self.stored, self._partners, self._order = {}, {}, {}, []

    def flip(self, option: str) -> None:
        self.switched_on ^= {option}

    def adopt(self, suggestion: Program) -> None:
        """Only as far as it can be played with the hand that is held."""
        program = self.question.settle(replace(suggestion, redraw=False))
        self.clear()
        for register, card in zip(self.question.registers, program.cards, strict=False):
            if card:
                self.put(register, card)
        for pair in program.pairs:
            self.pair(pair.option, pair.register, pair.card)
        for option, card in program.stored:
            if card:
                self.give(option, card)
        self.switched_on = set(program.switched_on)
