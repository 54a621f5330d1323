"""Two teams, each with a home board and a flag on it, try to bring the other's flag home."""

from collections.abc import Iterable, Sequence
from typing import Literal

from roborally.engine.amendments import Objective
from roborally.engine.board import Board
from roborally.engine.cards import REGISTERS
from roborally.engine.cleanup import with_clear_view
from roborally.engine.dealing import may_power_down_with
from roborally.engine.events import Archived, Cause, Event, Move, Reentered, leave_board
from roborally.engine.flags import reach_for, touching
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.movement import pushed_by
from roborally.engine.option_events import FlagsSetOut, Marked, Unmarked
from roborally.engine.questions import AskReentry, Place
from roborally.engine.reasons import AtStart, OffBoard, Reason, Stumbled
from roborally.engine.state import Flag, Mark, Robot, Seat, State
from roborally.engine.variants.teams import Team, TeamGame

ZONE_ROWS = 6
CAUGHT = "caught"  # a mark from each robot that has pushed this one in this phase, from its own home


class Tagged(Event, frozen=True):
    """The robot leaves the board until the round ends, and keeps all that it has."""

    seat: Seat
    by: Seat

    def apply(self, state: State) -> State:
        return leave_board(state, self.seat)


class Placed(Reentered, frozen=True):
    """At the start, or after a tag."""


class FlagPickedUp(Event, frozen=True):
    seat: Seat
    flag: int  # from 1

    def apply(self, state: State) -> State:
        return state.with_flag(self.flag, square=None, carrier=self.seat)


class FlagDropped(Event, frozen=True):
    seat: Seat
    flag: int

    def apply(self, state: State) -> State:
        return state.with_flag(self.flag, square=state.robots[self.seat].square, carrier=None)


class FlagSentHome(Event, frozen=True):
    seat: Seat
    flag: int

    def apply(self, state: State) -> State:
        return state.with_flag(self.flag, square=state.flags[self.flag - 1].start)


def home_of(state: State, robot: Robot) -> int | None:
    """Its team's panel, from 0, which is also the place of its flag. None until the homes are picked."""
    return next((home for home, flag in enumerate(state.flags) if flag.team == robot.team), None)


def is_at_home(board: Board, state: State, robot: Robot) -> bool:
    home = home_of(state, robot)
    return robot.on_board and home is not None and board.panels[home].contains(robot.square)


def is_carrying(state: State, robot: Robot) -> bool:
    return any(flag.carrier == robot.seat for flag in state.flags)


def toward_enemy(board: Board, home: int) -> Direction:
    here, there = board.panels[home], board.panels[1 - home]
    across = 2 * (there.x - here.x) + there.size - here.size
    down = 2 * (there.y - here.y) + there.size - here.size
    if abs(across) > abs(down):
        return Direction.E if across > 0 else Direction.W
    return Direction.S if down > 0 else Direction.N


def zone(board: Board, home: int) -> list[Square]:
    """The rows of that panel that are farthest from the other, without their pits, in reading order."""
    panel, ahead = board.panels[home], Square(0, 0).step(toward_enemy(board, home))
    return [
        square
        for square in board.squares()
        if panel.contains(square)
        and not panel.contains(Square(square.x - ahead.x * ZONE_ROWS, square.y - ahead.y * ZONE_ROWS))
        and not board.is_fatal(square)
    ]


class CaptureTheFlag(TeamGame):
    """A team game, won by ending a round at home with the enemy's flag."""

    name = "capture_the_flag"
    needs_docks = False
    counts_flags_in_order = False

    def set_up(self, game: Game) -> Rule:
        """The whole of the team on dock 1 is placed first."""
        robots = game.state.in_dock_order()
        for robot in sorted(robots, key=lambda each: not each.sides_with(robots[0])):
            yield from _place(game, robot.seat, after="nothing")

    def before_moves(self, game: Game, cause: Cause, moves: Sequence[Move], by: Seat | None) -> Rule:
        pushed = [each.seat for each in moves] if cause is Cause.PUSHER else pushed_by(by, moves)
        if cause is Cause.CARD and by is not None and pushed:
            pusher = game.robot(by)
            if is_at_home(game.board, game.state, pusher) and not pusher.sides_with(game.robot(pushed[0])):
                yield Marked(pushed[0], Mark(CAUGHT, by))
        for each in moves:
            is_jolted = each.seat in pushed and not is_at_home(game.board, game.state, game.robot(each.seat))
            if is_jolted or game.board.is_fatal(each.square):
                yield from _drop(game, each.seat, Stumbled())

    def after_destruction(self, game: Game) -> Rule:
        survivors = {robot.seat: robot for robot in game.on_board()}
        for robot in survivors.values():
            if catchers := [mark.by for mark in robot.marks if mark.name == CAUGHT and mark.by is not None]:
                yield Unmarked(robot.seat, CAUGHT)
                yield from [Tagged(robot.seat, by) for by in catchers if by in survivors][:1]
        for robot in game.state.in_dock_order():
            if not robot.on_board:
                yield from _drop(game, robot.seat, OffBoard())

    def flag_sites(self, game: Game, flags: Sequence[Square | None]) -> Sequence[Square | None]:
        return [square for square, start in zip(flags, game.board.flags, strict=True) if square == start]

    def earns_flags(self, robot: Robot) -> bool:
        return False

    def wanted_flags(self, game: Game, robot: Robot) -> Sequence[Square]:
        return [flag.square for flag in game.state.flags if flag.square and _can_take(game, robot, flag)]

    def after_flags(self, game: Game) -> Rule:
        # Settled beforehand, since taking a flag changes what a robot would reach for.
        touches = [(flag, touching(game, flag.square)) for flag in game.state.flags]
        for number, (flag, robots) in enumerate(touches, 1):
            robot = next((each for each in robots if _can_take(game, each, flag)), None)
            if robot and flag.square:
                yield from reach_for(game, robot, flag.square)
                is_own = robot.team == flag.team
                yield FlagSentHome(robot.seat, number) if is_own else FlagPickedUp(robot.seat, number)

    def score(self, game: Game, team: Team) -> int:
        return len(_carriers(game, team))

    def has_won(self, game: Game, team: Team) -> bool:
        is_home = any(is_at_home(game.board, game.state, robot) for robot in _carriers(game, team))
        return is_home and game.state.phase == REGISTERS

    def after_reentries(self, game: Game) -> Rule:
        for robot in game.state.in_dock_order():
            if not robot.on_board and robot.seat not in game.state.wrecks:
                yield from _place(game, robot.seat, after="tag")

    def objectives(
        self, board: Board, state: State, robot: Robot, usual: Iterable[Objective]
    ) -> Iterable[Objective]:
        if (home := home_of(state, robot)) is None:
            return
        own, enemy = state.flags[home], state.flags[1 - home]
        if enemy.square:
            yield Objective(enemy.square, "capture")
        elif enemy.carrier == robot.seat and not is_at_home(board, state, robot):
            at_home = filter(board.panels[home].contains, board.squares())
            safe = (square for square in at_home if not board.is_fatal(square))
            yield Objective(min(safe, key=robot.square.steps_to), "bring_home")
        if own.carrier is not None:
            yield Objective(state.robots[own.carrier].square, "stop_carrier")
        elif own.square and own.square != own.start:
            yield Objective(own.square, "rescue")

    def progress(self, state: State, robot: Robot, usual: tuple[bool, ...]) -> tuple[bool, ...]:
        return (any(is_carrying(state, each) for each in state.robots if each.sides_with(robot)),)


def _can_take(game: Game, robot: Robot, flag: Flag) -> bool:
    """The enemy's flag is picked up. One's own is sent back to its start, by a robot that is at home."""
    return robot.team != flag.team or (
        flag.square != flag.start and is_at_home(game.board, game.state, robot)
    )


def _carriers(game: Game, team: Team) -> Team:
    return [robot for robot in team if is_carrying(game.state, robot)]


def _drop(game: Game, seat: Seat, reason: Reason) -> Rule:
    for number, flag in enumerate(game.state.flags, 1):
        if flag.carrier == seat:
            yield game.because(FlagDropped(seat, number), reason)


def _place(game: Game, seat: Seat, after: Literal["nothing", "tag"]) -> Rule:
    """The first to place picks its team's home by where it stands."""
    robot, is_start = game.robot(seat), after == "nothing"
    if not robot.racing:
        return
    enemies = [] if is_start else [each.square for each in game.on_board() if not each.sides_with(robot)]
    places = with_clear_view(game, _free_places(game, robot), enemies)
    asked = AskReentry(seat, places, may_power_down_with(game, robot.damage) and not is_start, after)
    for question, choice in (yield from game.ask([asked])):
        chosen = question.settle(choice)
        if not game.state.flags:
            yield FlagsSetOut(_flags(game.board, robot, chosen.square))
        yield Placed(seat, chosen.square, chosen.facing, robot.damage, chosen.power_down)
        if is_start:
            yield game.because(Archived(seat, chosen.square), AtStart())


def _free_places(game: Game, robot: Robot) -> list[Place]:
    home, occupants = home_of(game.state, robot), game.occupants()
    return [
        (square, toward_enemy(game.board, panel).turned(quarters))
        for panel in ((0, 1) if home is None else (home,))
        for square in zone(game.board, panel)
        if square not in occupants
        for quarters in range(4)
    ]


def _flags(board: Board, first: Robot, square: Square) -> tuple[Flag, ...]:
    own = first.team or 0
    homes = zip(board.flags, board.panels, strict=True)
    return tuple(Flag(flag, flag, own if panel.contains(square) else 1 - own) for flag, panel in homes)
