"""The rounds of a race as they were played, cut from its moments."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from roborally.engine import events
from roborally.engine.cards import Card
from roborally.engine.events import Event
from roborally.engine.race import Moment
from roborally.engine.state import Seat, State


class PlayedRound(NamedTuple):
    """One round, in three parts."""

    programming: Sequence[Moment]  # from the finished deal
    phases: Sequence[Moment]  # and the repairs
    after: Sequence[Moment]  # the rest of the cleanup

    @classmethod
    def of(cls, moments: Sequence[Moment]) -> "PlayedRound | None":
        """From a round's moments, its deal first. None if they hold no phase."""
        kinds = [type(each.event) for each in moments]
        if events.PhaseBegan not in kinds:
            return None
        first = kinds.index(events.PhaseBegan)
        last = kinds.index(events.CardsCollected) if events.CardsCollected in kinds else len(kinds)
        return cls(moments[:first], moments[first:last], moments[last:])

    @property
    def number(self) -> int:
        return self.dealt.round

    @property
    def dealt(self) -> State:
        return self.programming[0].state

    @property
    def start(self) -> State:
        """With every program in place."""
        return self.programming[-1].state

    @property
    def end(self) -> State:
        return (self.after or self.phases)[-1].state

    def hand(self, seat: Seat) -> list[Card]:
        """The last that the robot held, with any stored card that it played."""
        dealt = self.dealt.robots[seat]
        hands = (each.state.robots[seat].hand for each in reversed(self.programming))
        played = (card for card in self.start.robots[seat].registers if card and card not in dealt.registers)
        return list(dict.fromkeys([*next(filter(None, hands), ()), *played]))

    def cleanup(self) -> Iterator[tuple[State, Event]]:
        """Each event after the repairs, with the state before it."""
        return ((before.state, moment.event) for before, moment in pairwise([self.phases[-1], *self.after]))


def played_rounds(moments: Iterable[Moment]) -> list[PlayedRound]:
    """Each round must open with a `RoundBegan` whose state holds the deal, as a record's rounds do."""
    rounds: list[list[Moment]] = []
    for moment in moments:
        if isinstance(moment.event, events.RoundBegan):
            rounds.append([])
        rounds[-1].append(moment)
    return list(filter(None, map(PlayedRound.of, rounds)))
