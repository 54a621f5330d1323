"""What can happen to Options, and the changes that several Options and course rules share."""

from typing import Literal

from msgspec.structs import replace

from roborally.engine.cards import Card
from roborally.engine.events import Event
from roborally.engine.state import Flag, Held, Mark, Seat, State

Loss = Literal["exchanged", "destroyed", "stripped", "used_up"]


def _change_option(state: State, seat: Seat, option: str, **changes: int | None) -> State:
    options = (
        replace(held, **changes) if held.name == option else held for held in state.robots[seat].options
    )
    return state.with_robot(seat, options=tuple(options))


def _stored_on(state: State, seat: Seat, option: str) -> list[Card]:
    return [held.card for held in state.robots[seat].options if held.name == option and held.card]


class OptionsShuffled(Event, frozen=True):
    deck: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, option_deck=self.deck)


class OptionDrawn(Event, frozen=True):
    seat: Seat
    option: str

    def apply(self, state: State) -> State:
        state = replace(state, option_deck=tuple(name for name in state.option_deck if name != self.option))
        return state.with_robot(self.seat, options=(*state.robots[self.seat].options, Held(self.option)))


class OptionUsed(Event, frozen=True):
    """The events that follow say to what effect."""

    seat: Seat
    option: str


class Prevented(Event, frozen=True):
    """An Option cancels damage to its owner."""

    seat: Seat
    option: str
    points: int


class ShoveCancelled(Event, frozen=True):
    """A weapon's shove clashes with another, and neither moves a robot."""

    seat: Seat  # the target
    option: str


class OptionWorn(Event, frozen=True):
    seat: Seat
    option: str
    worn: int  # of its uses, in all

    def apply(self, state: State) -> State:
        return _change_option(state, self.seat, self.option, worn=self.worn)


class OptionLost(Event, frozen=True):
    seat: Seat
    option: str
    how: Loss

    def apply(self, state: State) -> State:
        kept = tuple(held for held in state.robots[self.seat].options if held.name != self.option)
        return state.discarding(_stored_on(state, self.seat, self.option)).with_robot(self.seat, options=kept)


class StoredCardDiscarded(Event, frozen=True):
    seat: Seat
    option: str

    def apply(self, state: State) -> State:
        state = state.discarding(_stored_on(state, self.seat, self.option))
        return _change_option(state, self.seat, self.option, card=None)


class RegisterReplaced(Event, frozen=True):
    """The new card, which is face up, was on top of the deck or stored on the Option."""

    seat: Seat
    register: int  # from 0
    card: Card
    option: str

    def apply(self, state: State) -> State:
        before = state.robots[self.seat]
        state = replace(state, deck=tuple(card for card in state.deck if card != self.card)).with_robot(
            self.seat,
            registers=tuple(
                self.card if at == self.register else card for at, card in enumerate(before.registers)
            ),
            face_down=tuple(at for at in before.face_down if at != self.register),
            pairs=tuple(pair for pair in before.pairs if pair.register != self.register),
            options=tuple(
                replace(held, card=None) if held.card == self.card else held for held in before.options
            ),
        )
        kept = state.robots[self.seat].cards
        return state.discarding([card for card in before.cards if card not in kept])


class Marked(Event, frozen=True):
    """Replaces a mark of the same name by the same robot."""

    seat: Seat
    mark: Mark

    def apply(self, state: State) -> State:
        new = (self.mark.name, self.mark.by)
        others = (mark for mark in state.robots[self.seat].marks if (mark.name, mark.by) != new)
        return state.with_robot(self.seat, marks=(*others, self.mark))


class Unmarked(Event, frozen=True):
    seat: Seat
    name: str

    def apply(self, state: State) -> State:
        others = (mark for mark in state.robots[self.seat].marks if mark.name != self.name)
        return state.with_robot(self.seat, marks=tuple(others))


class FlagsSetOut(Event, frozen=True):
    flags: tuple[Flag, ...]

    def apply(self, state: State) -> State:
        return replace(state, flags=self.flags)


class FlagShared(Event, frozen=True):
    """A partner has touched the flag for this robot too."""

    seat: Seat
    flag: int  # from 1

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, flags=self.flag)
