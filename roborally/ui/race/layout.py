"""Where the panels of a race go: beside the board, or above and below it if its squares are then larger."""

from dataclasses import dataclass

from pygame import Rect

from roborally.engine.board import Board
from roborally.ui.board.camera import LARGEST, fitting_size
from roborally.ui.kit.canvas import FULL_WINDOW, columns, cut, rows
from roborally.ui.kit.theme import GAP


@dataclass(frozen=True)
class Layout:
    tray: bool  # the log then shares its place with the hand
    card: tuple[int, int]
    title: Rect
    heading: Rect
    roster: list[Rect]
    log: Rect
    board: Rect
    console: Rect  # holds one of the two sets below, or a message
    # While a player chooses
    registers: Rect
    hand: Rect
    actions: Rect
    # While robots move
    stages: Rect
    played: Rect
    running_registers: Rect
    transport: Rect


def lay_out(window: Rect, board: Board, seats: int) -> Layout:
    beside, tray = _beside(window, seats), _tray(window, seats)
    # A tray is the more cramped, so it has to earn its place.
    gain = min(LARGEST, fitting_size(board, tray.board.size)) / fitting_size(board, beside.board.size)
    return tray if gain > 1.15 else beside


def _beside(window: Rect, seats: int) -> Layout:
    wide, tall = window.w >= FULL_WINDOW[0], window.h >= FULL_WINDOW[1]
    card = (72, 100) if wide and tall else (60, 84)
    area = window.inflate(-2 * GAP, -2 * GAP)
    left, console = (
        cut(area, "left", 292 if wide else 172, GAP + 2),
        cut(area, "right", 420 if wide else 352, GAP + 2),
    )
    title = cut(left, "top", 44, GAP)
    roster = rows(cut(left, "top", seats * (54 if tall else 52), GAP), seats)
    heading = cut(console, "top", 72 if tall else 64, GAP)
    hand, played = console.copy(), console.copy()
    return Layout(
        tray=False,
        card=card,
        title=title,
        heading=heading,
        roster=roster,
        log=left,
        board=area,
        console=console,
        registers=cut(hand, "top", card[1] + (120 if tall else 108), GAP),
        actions=cut(hand, "bottom", 106, GAP),
        hand=hand,
        stages=cut(played, "top", 76 if tall else 68, GAP),
        transport=cut(played, "bottom", 66, GAP),
        running_registers=cut(played, "bottom", card[1] + 68, GAP),
        played=played,
    )


def _tray(window: Rect, seats: int) -> Layout:
    wide = window.w >= FULL_WINDOW[0]
    card = (60, 84) if wide else (50, 84)
    area = window.inflate(-2 * GAP, -2 * GAP)
    strip, console = cut(area, "top", 56, GAP), cut(area, "bottom", 152, GAP)
    heading = cut(strip, "left", 260 if wide else 204, GAP)
    strip.w = min(strip.w, seats * 292)
    middle = console.copy()
    registers = cut(middle, "left", 5 * card[0] + (44 if wide else 24), GAP if wide else 6)
    actions = cut(middle, "right", 306 if wide else 236, GAP if wide else 6)
    hand, transport = middle.copy(), actions.copy()
    for each in (hand, console):
        cut(each, "bottom", 24, 4)  # for the latest line of the log
    return Layout(
        tray=True,
        card=card,
        title=cut(heading.copy(), "left", 40),
        heading=heading,
        roster=columns(strip, seats),
        log=middle,
        board=area,
        console=console,
        registers=registers,
        actions=actions,
        hand=hand,
        stages=cut(transport, "top", 48, 4),
        transport=transport,
        running_registers=registers,
        played=hand,
    )
