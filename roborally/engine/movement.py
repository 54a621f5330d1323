"""Cards and pushing."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from roborally.engine.amendments import OPTIONS, Amendment, Motion
from roborally.engine.cards import KIND_OF, Card
from roborally.engine.damage import destroy
from roborally.engine.deciding import disturb, wants_to_use
from roborally.engine.events import Blocked, CardPlayed, Cause, Destroyed, Fate, Move, Moved, Revealed
from roborally.engine.game import Finding, Game, Rule
from roborally.engine.geometry import Direction
from roborally.engine.option_events import OptionUsed
from roborally.engine.reasons import MovedBy
from roborally.engine.state import Pair, Robot, Seat

_PRINTED = {card: Motion.of(kind) for card, kind in KIND_OF.items()}


def play_cards(game: Game) -> Rule:
    for amendment, robot in game.amended(Amendment.before_reveal):
        yield from amendment.before_reveal(game, robot)
    yield (revealed := reveal(game))
    shown = game.state
    for amendment, robot in game.amended(Amendment.after_reveal, among=partial(_has_program, game)):
        yield from amendment.after_reveal(game, robot)
    if game.state is not shown and reveal(game) != revealed:
        yield (revealed := reveal(game))
    yield from play_in_turn(game, revealed.cards)


def play_in_turn(game: Game, cards: Iterable[tuple[Seat, Card]]) -> Rule:
    for seat, card in cards:
        if _has_program(game, robot := game.robot(seat)) and plays_own_cards(game, robot):
            yield from play_card(game, seat, card)


def reveal(game: Game) -> Revealed:
    """This phase's cards, in the order in which they are played."""
    register = game.state.phase - 1
    cards = [
        (robot.seat, card)
        for robot in game.state.robots
        if (card := robot.registers[register]) and _has_program(game, robot)
    ]
    return Revealed(tuple(sorted(cards, key=lambda played: -played[1])))


def _has_program(game: Game, robot: Robot) -> bool:
    return robot.running or (
        any(robot.registers) and any(each.drives_others for each in game.amendments(robot))
    )


def plays_own_cards(game: Game, robot: Robot) -> bool:
    return not (robot.marks and any(each.ignores_own_cards for each in game.amendments(robot)))


def play_card(game: Game, seat: Seat, card: Card) -> Rule:
    if not (game.amendments(robot := game.robot(seat)) or robot.pairs):
        yield CardPlayed(seat, card)
        yield from perform(game, seat, _PRINTED[card])
        return
    pair = robot.pair_in(game.state.phase - 1)
    yield CardPlayed(seat, card, pair.card if pair else None)
    if pair:
        yield OptionUsed(seat, pair.option)
    yield from finish_card(game, seat, (yield from choose_motion(game, seat, card, pair)))


def finish_card(game: Game, seat: Seat, motion: Motion) -> Rule:
    yield from perform(game, seat, motion)
    for amendment in game.amendments(robot := game.robot(seat)):
        yield from amendment.after_card(game, robot, motion)


def usual_motion(card: Card, pair: Pair | None) -> Motion:
    """A pair works for as long as its cards are in the register, even if its Option is lost."""
    return (pair and OPTIONS[pair.option].paired(KIND_OF[card], KIND_OF[pair.card])) or _PRINTED[card]


def other_motion(amendment: Amendment, card: Card, pair: Pair | None) -> Motion | None:
    """What this amendment lets a robot do instead, if that makes any difference."""
    motion = amendment.alternative(KIND_OF[card])
    if motion and pair:
        motion = OPTIONS[pair.option].paired_with_motion(motion, KIND_OF[pair.card])
    return motion if motion and motion != usual_motion(card, pair) else None


def choose_motion(game: Game, seat: Seat, card: Card, pair: Pair | None) -> Finding[Motion]:
    """What the robot makes of these cards, which may be another robot's."""
    for amendment in game.amendments(game.robot(seat)):
        motion = other_motion(amendment, card, pair)
        if motion and (yield from wants_to_use(game, seat, amendment.name)):
            return motion
    return usual_motion(card, pair)


def perform(game: Game, seat: Seat, motion: Motion) -> Rule:
    if motion.squares:
        yield from drive(game, seat, game.robot(seat).facing.turned(motion.heading), motion.squares)
    if motion.turn and (robot := game.robot(seat)).on_board:
        yield Moved(Cause.CARD, (Move(seat, robot.square, robot.facing.turned(motion.turn)),))


def drive(game: Game, seat: Seat, toward: Direction, squares: int) -> Rule:
    for _ in range(squares):
        if not (robot := game.robot(seat)).on_board:
            return
        for amendment in game.amendments(robot):
            yield from amendment.before_step(game, robot, toward)
        if moves := push(game, robot, toward):
            yield from move(game, Cause.CARD, moves, by=seat)
        else:
            yield Blocked(seat, toward)
        for amendment in game.amendments(robot):
            yield from amendment.after_step(game, game.robot(seat))
        if not moves:
            return


def shove(game: Game, seat: Seat, toward: Direction, by: Seat) -> Rule:
    if moves := push(game, game.robot(seat), toward):
        yield from move(game, Cause.SHOVE, moves, by)
    else:
        yield Blocked(seat, toward)


def push(game: Game, robot: Robot, toward: Direction, leaving: Collection[Seat] = ()) -> list[Move]:
    """A robot shoves the line of robots ahead of it; a wall anywhere stops them all.

    The line ends before a robot that is `leaving` its square at the same moment.
    """
    occupants, moves = game.occupants(), []
    pushed: Robot | None = robot
    while pushed:
        if game.board.has_wall(pushed.square, toward):
            return []
        ahead = pushed.square.step(toward)
        moves.append(Move(pushed.seat, ahead, pushed.facing))
        pushed = other if (other := occupants.get(ahead)) and other.seat not in leaving else None
    return moves


def pushed_by(by: Seat | None, moves: Sequence[Move]) -> list[Seat]:
    """The others that this robot's card or weapon moves, the one that it touches first."""
    return [] if by is None else [each.seat for each in moves if each.seat != by]


def move(game: Game, cause: Cause, moves: Iterable[Move], by: Seat | None = None) -> Rule:
    """Moves robots at once. One that enters a pit or leaves the board is destroyed there and then."""
    if not (moves := tuple(moves)):
        return
    for rule in game.rules:
        yield from rule.before_moves(game, cause, moves, by)
    before = game.state.robots
    yield Moved(cause, moves)
    for seat in pushed_by(by, moves):
        yield from disturb(game, seat)
    board = game.board
    if fallen := [each for each in moves if board.is_fatal(each.square)]:
        fates = {each.seat: Fate.PIT if board.contains(each.square) else Fate.EDGE for each in fallen}
        belts = board.express_belts if cause in (Cause.EXPRESS, Cause.BELT) else {}
        reason = MovedBy(cause, by, tuple(seat for seat in fates if before[seat].square in belts))
        yield from game.explaining(destroy(game, fates), Destroyed, reason)
