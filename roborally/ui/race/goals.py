"""What a robot is after under the course's rules, and how far it has got."""

from collections.abc import Iterator
from typing import NamedTuple

from roborally.engine.board import Board
from roborally.engine.game import flag_squares
from roborally.engine.geometry import Square
from roborally.engine.state import Robot, State
from roborally.engine.variants.capture_the_flag import CaptureTheFlag, home_of, is_at_home
from roborally.engine.variants.flag_control import FlagControl
from roborally.engine.variants.superbot import Title
from roborally.engine.variants.teams import BLOCKER
from roborally.words import _

FLAG = "icon-flag"


class Target(NamedTuple):
    square: Square
    label: str
    icon: str = FLAG
    flag: int = 0  # its number, where that matters


def counts_flags_in_order(board: Board) -> bool:
    return bool(board.flags) and {CaptureTheFlag.name, FlagControl.name}.isdisjoint(board.rules)


def is_carrying(state: State, robot: Robot) -> bool:
    return any(flag.carrier == robot.seat for flag in state.flags)


def awaits_placing(state: State, robot: Robot) -> bool:
    """Before the first round, or after a tag."""
    return robot.racing and not robot.on_board and robot.seat not in state.wrecks


def has_archive(state: State, robot: Robot) -> bool:
    """A robot that has yet to be placed has none."""
    return robot.racing and (robot.on_board or state.round > 0)


def progress(board: Board, state: State, robot: Robot) -> tuple[bool, ...]:
    """For each flag that it needs, whether it or its team has that one."""
    if CaptureTheFlag.name in board.rules:
        return (any(is_carrying(state, each) for each in state.robots if each.sides_with(robot)),)
    if FlagControl.name in board.rules and state.flags:
        return tuple(flag.team == robot.team for flag in state.flags)
    return () if robot.marked(BLOCKER) else tuple(flag < robot.flags for flag in range(len(board.flags)))


def targets(board: Board, state: State, robot: Robot) -> list[Target]:
    """The nearest first."""
    found = _targets(board, state, robot) if robot.racing and not state.result else ()
    return sorted(found, key=lambda each: robot.square.steps_to(each.square))


def _targets(board: Board, state: State, robot: Robot) -> Iterator[Target]:
    superbot = next((each for each in state.robots if each.marked(Title.name)), robot)
    if CaptureTheFlag.name in board.rules:
        yield from _captures(board, state, robot)
    elif FlagControl.name in board.rules:
        for number, flag in enumerate(state.flags, 1):
            if flag.team != robot.team:
                yield Target(flag.start, _("Claim"), flag=number)
    elif superbot.seat != robot.seat:
        if superbot.on_board:
            yield Target(superbot.square, _("Hunt"), "icon-crown")
    elif not robot.marked(BLOCKER) and robot.flags < len(board.flags):
        square = flag_squares(board, state)[robot.flags] or board.flags[robot.flags]
        yield Target(square, _("Next"), flag=robot.flags + 1)


def _captures(board: Board, state: State, robot: Robot) -> Iterator[Target]:
    if (home := home_of(state, robot)) is None:
        return
    own, enemy, panel = state.flags[home], state.flags[1 - home], board.panels[home]
    if enemy.square:
        yield Target(enemy.square, _("Capture"))
    elif enemy.carrier == robot.seat and not is_at_home(board, state, robot):
        safe = (square for square in board.squares() if panel.contains(square) and not board.is_fatal(square))
        yield Target(min(safe, key=robot.square.steps_to), _("Bring it home"), "icon-home")
    if own.carrier is not None:
        yield Target(state.robots[own.carrier].square, _("Stop the thief"), "icon-tag")
    elif own.square and own.square != own.start:
        yield Target(own.square, _("Rescue"))
