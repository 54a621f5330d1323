"""Where the panels of a race go: beside the board, or above and below it if its squares are then larger."""

from dataclasses import dataclass, replace
from functools import lru_cache

from pygame import Rect

from roborally.table.views import RaceView
from roborally.ui.board.camera import LARGEST, fitting_size
from roborally.ui.kit.canvas import FULL_WINDOW, columns, cut, rows
from roborally.ui.kit.fonts import measure, plain
from roborally.ui.kit.theme import GAP

CLOCK = 58


@dataclass(frozen=True)
class Layout:
    """The place of each panel. It serves many frames, so copy a rectangle before cutting it."""

    tray: bool  # the log then shares its place with the hand
    card: tuple[int, int]
    title: Rect
    heading: Rect
    clock: Rect  # it has a size only if one may run
    roster: list[Rect]
    log: Rect
    tools: Rect
    note: Rect  # in a tray, it shares its place with the latest line of the log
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


def lay_out(window: Rect, race: RaceView, has_clock: bool = False) -> Layout:
    board, names = race.board, tuple(each.player.name for each in race.seats)
    beside, tray = _beside(window.size, len(names)), _tray(window.size, names)
    # A tray is the more cramped, so it has to earn its place.
    gain = min(LARGEST, fitting_size(board, tray.board.size)) / fitting_size(board, beside.board.size)
    if gain <= 1.15:
        return _with_clock_beside(beside) if has_clock else beside
    # Its room is kept, since the board should not jump when a clock starts.
    return _with_clock_over(tray) if has_clock or race.settings.timer else tray


def lay_out_draft(window: Rect, has_clock: bool) -> Layout:
    """The console has the room of the board and the roster, and the course is shown under the heading."""
    usual = _beside(window.size, 1)
    console = usual.board.union(usual.title)
    title = cut(console, "top", usual.title.h, GAP)
    layout = replace(usual, title=title, console=console, board=usual.console)
    return _with_clock_beside(layout) if has_clock else layout


def _with_clock_beside(layout: Layout) -> Layout:
    heading = layout.heading.copy()
    clock = cut(heading, "right", CLOCK, 4)
    return replace(layout, heading=heading, clock=clock, tools=layout.tools.move(-CLOCK - 4, 0))


def _with_clock_over(layout: Layout) -> Layout:
    board = layout.board.copy()
    return replace(layout, clock=cut(cut(board, "right", CLOCK, GAP), "bottom", CLOCK + 6), board=board)


@lru_cache(4)
def _beside(size: tuple[int, int], seats: int) -> Layout:
    window = Rect((0, 0), size)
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
    registers = cut(hand, "top", card[1] + (120 if tall else 112), GAP)
    return Layout(
        tray=False,
        card=card,
        title=title,
        heading=heading,
        clock=Rect(),
        roster=roster,
        log=left,
        board=area,
        console=console,
        tools=Rect(heading.right - 3 * 46 - 8, heading.y + 7, 3 * 46, 24),
        note=Rect(registers.x + 10, registers.y + card[1] + 66, registers.w - 20, 46 if tall else 40),
        registers=registers,
        actions=cut(hand, "bottom", 106, GAP),
        hand=hand,
        stages=cut(played, "top", 76 if tall else 68, GAP),
        transport=cut(played, "bottom", 66, GAP),
        running_registers=cut(played, "bottom", card[1] + 68, GAP),
        played=played,
    )


@lru_cache(4)
def _tray(size: tuple[int, int], names: tuple[str, ...]) -> Layout:
    window = Rect((0, 0), size)
    wide = window.w >= FULL_WINDOW[0]
    card = (60, 84) if wide else (50, 84)
    area = window.inflate(-2 * GAP, -2 * GAP)
    heading_width, seats = 260 if wide else 204, len(names)
    longest = max(measure(name, plain(12), 1) for name in names)
    two_rows = seats > 4 and longest > (area.w - heading_width - GAP) / seats - 32
    strip, console = cut(area, "top", 72 if two_rows else 56, GAP), cut(area, "bottom", 152, GAP)
    heading = cut(strip, "left", heading_width, GAP)
    strip.w = min(strip.w, seats * 292)
    roster = (
        [each for row in rows(strip, 2) for each in columns(row, 4)] if two_rows else columns(strip, seats)
    )
    middle = console.copy()
    registers = cut(middle, "left", 5 * card[0] + (44 if wide else 24), GAP if wide else 6)
    actions = cut(middle, "right", 306 if wide else 236, GAP if wide else 6)
    hand, transport = middle.copy(), actions.copy()
    note = cut(hand, "bottom", 24, 4)
    cut(console, "bottom", 24, 4)
    return Layout(
        tray=True,
        card=card,
        title=cut(heading.copy(), "left", 40),
        heading=heading,
        clock=Rect(),
        roster=roster[:seats],
        log=middle,
        tools=cut(note, "left", 3 * (46 if wide else 26), 4),
        note=note,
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
