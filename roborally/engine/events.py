"""What can happen. Rules only yield events; applying one is the only way in which the state changes."""

from enum import StrEnum

from msgspec.structs import replace

from roborally.engine.cards import Card
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import EMPTY_REGISTERS, Orders, Pair, Registers, Result, Robot, Seat, State, Value


class Event(Value, frozen=True, tag=True):
    def apply(self, state: State) -> State:
        return state


def _discard_all(state: State, seat: Seat) -> State:
    state = state.discarding(state.robots[seat].cards_in_play)
    return state.with_robot(seat, hand=(), registers=EMPTY_REGISTERS, face_down=(), pairs=(), pins=())


def _discard_options(state: State, seat: Seat) -> State:
    return state.discarding(state.robots[seat].stored_cards).with_robot(seat, options=())


def _no_wreck(state: State, seat: Seat) -> State:
    return replace(state, wrecks=tuple(each for each in state.wrecks if each != seat))


def leave_board(state: State, seat: Seat) -> State:
    return state.with_robot(seat, on_board=False, powered_down=False, announced=False)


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
    pairs: tuple[Pair, ...] = ()  # the new ones
    stored: tuple[tuple[str, Card | None], ...] = ()  # for each Option that can store a card

    def apply(self, state: State) -> State:
        before, stored = state.robots[self.seat], dict(self.stored)
        state = state.with_robot(
            self.seat,
            hand=(),
            registers=self.registers,
            face_down=tuple(index for index, card in enumerate(before.registers) if card is None),
            pairs=before.pairs + self.pairs,
            options=tuple(replace(held, card=stored.get(held.name, held.card)) for held in before.options),
        )
        kept = state.robots[self.seat].cards
        return state.discarding([card for card in before.cards if card not in kept])


class Redrawn(Event, frozen=True):
    """The robot trades its hand for as many cards from the deck."""

    seat: Seat

    def apply(self, state: State) -> State:
        hand = state.robots[self.seat].hand
        return Dealt(self.seat, len(hand)).apply(state).discarding(hand)


class OrdersGiven(Event, frozen=True):
    seat: Seat
    orders: Orders

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, orders=self.orders)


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
    paired: Card | None = None  # the turn card that runs with it
    copying: Seat | None = None  # the robot whose card it is, if not this one


class Cause(StrEnum):
    CARD = "card"
    EXPRESS = "express"
    BELT = "belt"
    PUSHER = "pusher"
    GEAR = "gear"
    SHOVE = "shove"  # by a weapon


class Move(Value, frozen=True):
    seat: Seat
    square: Square
    facing: Direction


class Moved(Event, frozen=True):
    """Robots move one square or turn, all at once. A card's own robot is first, then those it pushes."""

    cause: Cause
    moves: tuple[Move, ...]

    def apply(self, state: State) -> State:
        robots = list(state.robots)
        for move in self.moves:
            robots[move.seat] = replace(robots[move.seat], square=move.square, facing=move.facing)
        return replace(state, robots=tuple(robots))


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
    weapon: str | None = None  # the Option that fires in place of the main laser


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
    program_runs_on: bool = False  # others are driven by its registers

    def apply(self, state: State) -> State:
        lives = state.robots[self.seat].lives
        lives = None if lives is None else lives - 1
        state = state if self.program_runs_on else _discard_all(state, self.seat)
        state = leave_board(state, self.seat).with_robot(self.seat, lives=lives, damage=0, pins=())
        if lives == 0:
            return _discard_options(state, self.seat)
        return replace(state, wrecks=(*state.wrecks, self.seat))


class Archived(Event, frozen=True):
    seat: Seat
    square: Square
    flag: int = 0  # the moving flag, from 1, that the archive will travel with

    def apply(self, state: State) -> State:
        return state.with_robot(self.seat, archive=self.square, archive_flag=self.flag)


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
        return leave_board(_discard_all(state, self.seat), self.seat)


class PhaseEnded(Event, frozen=True):
    phase: int


# Cleaning up, and the end


class Repaired(Event, frozen=True):
    seat: Seat
    points: int = 1

    def apply(self, state: State) -> State:
        robot = state.robots[self.seat]
        return state.with_robot(self.seat, damage=robot.damage - self.points, pins=robot.pins[self.points :])


class CardsCollected(Event, frozen=True):
    def apply(self, state: State) -> State:
        for robot in state.robots:
            locked = robot.locked
            kept = tuple([card if at in locked else None for at, card in enumerate(robot.registers)])
            state = state.with_robot(
                robot.seat,
                registers=kept,
                face_down=(),
                pairs=tuple(pair for pair in robot.pairs if pair.register in locked),
                marks=tuple(mark for mark in robot.marks if mark.lasting),
            )
            still_held = state.robots[robot.seat].cards
            state = state.discarding([card for card in robot.cards if card not in still_held])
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
        return _no_wreck(state, self.seat).with_robot(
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
        state = _discard_options(_discard_all(_no_wreck(state, self.seat), self.seat), self.seat)
        return leave_board(state, self.seat).with_robot(self.seat, retired=True)


class LastRoundCalled(Event, frozen=True):
    """The players have agreed to stop once this round, or the next if its phases are over, is played."""

    def apply(self, state: State) -> State:
        return replace(state, last_round=True)


class RaceEnded(Event, frozen=True):
    result: Result

    def apply(self, state: State) -> State:
        return replace(state, result=self.result)
