"""What can happen. Rules only yield events; applying one is the only way in which the state changes."""

from enum import StrEnum

from msgspec.structs import replace

from roborally.engine.cards import Card
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import EMPTY_REGISTERS, Registers, Result, Robot, Seat, State, Value


class Event(Value, frozen=True, tag=True):
    def apply(self, state: State) -> State:
        return state


def _discard_all(state: State, seat: Seat) -> State:
    state = replace(state, discards=state.discards + state.robots[seat].cards)
    return state.with_robot(seat, hand=(), registers=EMPTY_REGISTERS, face_down=())


def _leave_board(state: State, seat: Seat) -> State:
    return _discard_all(state, seat).with_robot(seat, on_board=False, powered_down=False, announced=False)


# Setting up, dealing and programming


class Docked(Event, frozen=True):
    robots: tuple[Robot, ...]

    def apply(self, state: State) -> State:
        return replace(state, robots=self.robots)


class RoundBegan(Event, frozen=True):
    round: int

    def apply(self, state: State) -> State:
        return replace(state, round=self.round, phase=0)


class PoweredDown(Event, frozen=True):
    """The robot sits this round out, and sheds its damage and its cards."""

    seat: Seat

    def apply(self, state: State) -> State:
        return _discard_all(state, self.seat).with_robot(self.seat, powered_down=True, damage=0)


class Shuffled(Event, frozen=True):
    """The deck and the discards become one new deck."""

    deck: tuple[Card, ...]

    def apply(self, state: State) -> State:
        return replace(state, deck=self.deck, discards=())


class Dealt(Event, frozen=True):
    seat: Seat
    count: int

    def apply(self, state: State) -> State:
        hand, deck = state.deck[: self.count], state.deck[self.count :]
        return replace(state, deck=deck).with_robot(self.seat, hand=hand)


class Programmed(Event, frozen=True):
    seat: Seat
    registers: Registers

    def apply(self, state: State) -> State:
        robot = state.robots[self.seat]
        placed = tuple(index for index, card in enumerate(robot.registers) if card is None)
        unused = tuple(card for card in robot.hand if card not in self.registers)
        state = replace(state, discards=state.discards + unused)
        return state.with_robot(self.seat, hand=(), registers=self.registers, face_down=placed)


class Announced(Event, frozen=True):
    """The robot will be powered down next round."""

    seat: Seat

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, announced=True)


# A phase


class PhaseBegan(Event, frozen=True):
    phase: int

    def apply(self, state: State) -> State:
        return replace(state, phase=self.phase)


class Revealed(Event, frozen=True):
    cards: tuple[tuple[Seat, Card], ...]  # highest priority first

    def apply(self, state: State) -> State:
        robots = list(state.robots)
        for seat, _ in self.cards:
            still_down = [index for index in robots[seat].face_down if index >= state.phase]
            robots[seat] = replace(robots[seat], face_down=tuple(still_down))
        return replace(state, robots=tuple(robots))


class CardPlayed(Event, frozen=True):
    seat: Seat
    card: Card


class Cause(StrEnum):
    CARD = "card"
    EXPRESS = "express"
    BELT = "belt"
    PUSHER = "pusher"
    GEAR = "gear"


class Move(Value, frozen=True):
    seat: Seat
    square: Square
    facing: Direction


class Moved(Event, frozen=True):
    """Robots move one square or turn, all at once. A card's own robot is first, then those it pushes."""

    cause: Cause
    moves: tuple[Move, ...]

    def apply(self, state: State) -> State:
        for move in self.moves:
            state = state.with_robot(move.seat, square=move.square, facing=move.facing)
        return state


class Blocked(Event, frozen=True):
    """A wall stops the robot, or the line that it pushes."""

    seat: Seat
    toward: Direction


class Shot(Value, frozen=True):
    start: Square  # the laser's or the robot's own square
    toward: Direction
    end: Square  # the last square that the beam reaches
    damage: int
    shooter: Seat | None  # None is a board laser
    target: Seat | None


class Fired(Event, frozen=True):
    shots: tuple[Shot, ...]


class Damaged(Event, frozen=True):
    seat: Seat
    points: int

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, damage=state.robots[self.seat].damage + self.points)


class RegisterFilled(Event, frozen=True):
    """Damage has locked an empty register, which takes the top card of the deck."""

    seat: Seat
    register: int  # from 0

    def apply(self, state: State) -> State:
        registers = list(state.robots[self.seat].registers)
        registers[self.register] = state.deck[0]
        return replace(state, deck=state.deck[1:]).with_robot(self.seat, registers=tuple(registers))


class Fate(StrEnum):
    PIT = "pit"
    EDGE = "edge"
    DAMAGE = "damage"


class Destroyed(Event, frozen=True):
    seat: Seat
    fate: Fate

    def apply(self, state: State) -> State:
        lives = state.robots[self.seat].lives
        lives = None if lives is None else lives - 1
        state = _leave_board(state, self.seat).with_robot(self.seat, lives=lives, damage=0)
        return state if lives == 0 else replace(state, wrecks=(*state.wrecks, self.seat))


class Archived(Event, frozen=True):
    seat: Seat
    square: Square

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, archive=self.square)


class FlagTouched(Event, frozen=True):
    seat: Seat
    flag: int  # from 1

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, flags=self.flag, last_touch=(state.round, state.phase))


class FlagDeferred(Event, frozen=True):
    """The robot stands on its next flag, but has had its one flag this round."""

    seat: Seat
    flag: int


class Finished(Event, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, finished=True)


class LeftBoard(Event, frozen=True):
    """A robot that has finished makes way for those who race on."""

    seat: Seat

    def apply(self, state: State) -> State:
        return _leave_board(state, self.seat)


class PhaseEnded(Event, frozen=True):
    phase: int


# Cleaning up, and the end


class Repaired(Event, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, damage=state.robots[self.seat].damage - 1)


class CardsCollected(Event, frozen=True):
    def apply(self, state: State) -> State:
        for robot in state.robots:
            kept = tuple(card if at in robot.locked else None for at, card in enumerate(robot.registers))
            collected = tuple(card for card in robot.cards if card not in kept)
            state = replace(state, discards=state.discards + collected).with_robot(robot.seat, registers=kept)
        return state


class PowerSwitched(Event, frozen=True):
    """Settles whether the robot is powered down in the round to come."""

    seat: Seat
    down: bool

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, powered_down=self.down, announced=False)


class Reentered(Event, frozen=True):
    seat: Seat
    square: Square
    facing: Direction
    damage: int
    powered_down: bool

    def apply(self, state: State) -> State:
        return replace(state, wrecks=state.wrecks[1:]).with_robot(
            self.seat,
            on_board=True,
            square=self.square,
            facing=self.facing,
            damage=self.damage,
            powered_down=self.powered_down,
        )


class Retired(Event, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        state = replace(state, wrecks=tuple(seat for seat in state.wrecks if seat != self.seat))
        return _leave_board(state, self.seat).with_robot(self.seat, retired=True)


class LastRoundCalled(Event, frozen=True):
    """The players have agreed to stop once this round, or the next if its phases are over, is played."""

    def apply(self, state: State) -> State:
        return replace(state, last_round=True)


class RaceEnded(Event, frozen=True):
    result: Result

    def apply(self, state: State) -> State:
        return replace(state, result=self.result)
