"""Cards and pushing."""

from collections.abc import Iterable

from roborally.engine.cards import KIND_OF, Card
from roborally.engine.events import Blocked, CardPlayed, Cause, Destroyed, Fate, Move, Moved, Revealed
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction
from roborally.engine.state import Robot, Seat


def play_cards(game: Game) -> Rule:
    register = game.state.phase - 1
    cards = [(robot.seat, card) for robot in game.running() if (card := robot.registers[register])]
    cards.sort(key=lambda played: -played[1])
    yield Revealed(tuple(cards))
    for seat, card in cards:
        if game.robot(seat).on_board:
            yield from play_card(game, seat, card)


def play_card(game: Game, seat: Seat, card: Card) -> Rule:
    yield CardPlayed(seat, card)
    kind, robot = KIND_OF[card], game.robot(seat)
    if kind.quarters:
        yield Moved(Cause.CARD, (Move(seat, robot.square, robot.facing.turned(kind.quarters)),))
    else:
        yield from drive(
            game, seat, robot.facing if kind.squares > 0 else robot.facing.opposite, kind.squares
        )


def drive(game: Game, seat: Seat, toward: Direction, squares: int) -> Rule:
    for _ in range(abs(squares)):
        moves = push(game, game.robot(seat), toward)
        if not moves:
            yield Blocked(seat, toward)
            return
        yield from move(game, Cause.CARD, moves)
        if not game.robot(seat).on_board:
            return


def push(game: Game, robot: Robot, toward: Direction) -> list[Move]:
    """A robot shoves the line of robots ahead of it; a wall anywhere stops them all."""
    occupants, moves = game.occupants(), []
    pushed: Robot | None = robot
    while pushed:
        if game.board.has_wall(pushed.square, toward):
            return []
        ahead = pushed.square.step(toward)
        moves.append(Move(pushed.seat, ahead, pushed.facing))
        pushed = occupants.get(ahead)
    return moves


def move(game: Game, cause: Cause, moves: Iterable[Move]) -> Rule:
    """Moves robots at once. One that enters a pit or leaves the board is destroyed there and then."""
    if not (moves := tuple(moves)):
        return
    yield Moved(cause, moves)
    fallen = [each for each in moves if game.board.is_fatal(each.square)]
    for each in sorted(fallen, key=lambda each: game.robot(each.seat).dock):
        yield Destroyed(each.seat, Fate.PIT if game.board.contains(each.square) else Fate.EDGE)
