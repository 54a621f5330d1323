"""A before and an after for each topic of the rules. The engine works out the after."""

from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Vector2

from roborally.courses import drawing
from roborally.engine.board import Board
from roborally.engine.cards import REGISTERS, Card
from roborally.engine.cleanup import clean_up
from roborally.engine.game import Game
from roborally.engine.race import run
from roborally.engine.rounds import begin_round, phase
from roborally.engine.settings import Settings
from roborally.engine.state import Robot, State
from roborally.presenter.text.rules import Topic
from roborally.table.players import MODELS
from roborally.ui.board.floor import rim_width, whole_picture
from roborally.ui.board.robots import Pose, angle_of, paint_headlight, paint_robot
from roborally.ui.common.cards import draw_card
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.words import _

CARD = (60, 84)
MIDDLE = 2 * CARD[0] + 36

_floor = lru_cache(1)(whole_picture)


class Example(NamedTuple):
    picture: str  # each dock is a robot
    cards: tuple[Card, ...]  # by dock
    damage: int = 0
    announced: bool = False
    whole_round: bool = False


EXAMPLES: dict[Topic, Example] = {
    "goal": Example(". . . F2 \n D1> . F1 . \n . ## . .", (700,)),
    "round": Example(". . . F1 \n D1> v . . \n . GL . .", (520,)),
    "cards": Example(". . . F1 \n D1> . . . \n . D2^ . .", (510, 640)),
    "walls": Example(". . . . \n D1> . | . F1 \n . . . .", (810,)),
    "pushing": Example(". . . F1 \n D1> D2^ D3v . \n . . . .", (560,)),
    "belts": Example(". >> >> vv \n D1> ^^ . vv \n . ^^ . F1", (530,)),
    "pushers": Example(". . . F1 \n P135> . . P24< \n D1^ . . D2^", (590, 600)),
    "gears": Example("D1> GR . . \n . . . F1 \n D2> . GL .", (540, 690)),
    "lasers": Example(". L2v . F1 \n D1> . . D2^ \n . . . .", (550,)),
    "damage": Example(". . L1v F1 \n D1> . . . \n . . . .", (710,), damage=4),
    "flags": Example(". . . . \n D1> F1 . . \n . D2^ . F2", (800, 500)),
    "archives": Example(". . . F1 \n D1> . R . \n . . . .", (720,)),
    "repairs": Example(". . . F1 \n D1> . R . \n D2> F2 . .", (730, 570), damage=3, whole_round=True),
    "power_down": Example(
        ". . . F1 \n D1> . . . \n . . . .", (580,), damage=4, announced=True, whole_round=True
    ),
    "destruction": Example(". . . . \n D1> . ## F1 \n . . . .", (820,)),
    "reentry": Example(". . . . \n D1> . ## F1 \n . . . .", (740,), whole_round=True),
}


@cache
def worked_out(example: Example) -> tuple[Board, State, State]:
    board = drawing.read(example.picture)
    robots = tuple(
        Robot(seat, seat + 1, dock.square, dock.facing, dock.square, None, damage=example.damage)
        for seat, dock in enumerate(board.docks)
    )
    before = State(robots, round=1).with_robot(0, announced=example.announced)
    for seat, card in enumerate(example.cards):
        # The card fills every register, so that damage finds one to lock.
        before = before.with_robot(seat, registers=(card,) * REGISTERS)
    game = Game(board, Settings(), before)
    rest = chain(clean_up(game), begin_round(game)) if example.whole_round else ()
    rule = chain(phase(game, 1), rest)
    while list(run(game, rule))[-1].questions:
        pass  # each question gets its default answer
    return replace(board, docks=()), before, game.state


def draw_example(ui: Ui, rect: Rect, example: Example) -> None:
    board, before, after = worked_out(example)
    side = min((rect.w - MIDDLE) // 2, (rect.h - 24) * board.width // board.height)
    rect = around(rect.center, 2 * side + MIDDLE, rect.h)
    later = _("Next round") if example.whole_round else _("After")
    _draw_state(ui, cut(rect, "left", side), _("Before"), board, before)
    _draw_state(ui, cut(rect, "right", side), later, board, after)
    row = around(rect.center, len(example.cards) * (CARD[0] + theme.GAP) - theme.GAP, CARD[1])
    for seat, card in enumerate(example.cards):
        place = columns(row, len(example.cards), theme.GAP)[seat]
        ui.sprite(f"robot-{MODELS[seat]}", (place.centerx, place.y - 20), 30)
        draw_card(ui, place, card)
    ui.sprite("icon-next", (rect.centerx, row.bottom + 24), 22, theme.MUTED)


def _draw_state(ui: Ui, rect: Rect, label: str, board: Board, state: State) -> None:
    ui.caption(label, cut(rect, "top", 20, 4).midleft, width=rect.w)
    room = ui.pixels(rect)
    size = max(1, int(room.w / (board.width + 0.2)))
    ui.surface.blit(_floor(board, size), room)
    first = Vector2(room.topleft) + Vector2(rim_width(size) + size / 2)
    for robot in state.robots:
        marker = first + (Vector2(robot.archive) + Vector2(0.34)) * size
        ui.sprite("archive", marker / ui.scale, size / 3 / ui.scale, theme.ROBOT_COLORS[MODELS[robot.seat]])
    for robot in state.robots:
        center = first + Vector2(robot.square) * size
        pose = Pose(Vector2(robot.square), angle_of(robot.facing))
        if robot.running:
            paint_headlight(ui.surface, center, size, pose)
        pose = pose if robot.on_board else pose._replace(angle=pose.angle + 130, size=0.5, opacity=0.7)
        paint_robot(ui.surface, MODELS[robot.seat], center, size, pose, not robot.powered_down)
    for robot in state.robots:
        _draw_badges(ui, (first + (Vector2(robot.square) - Vector2(0, 0.5)) * size) / ui.scale, robot)


def _draw_badges(ui: Ui, center: Vector2, robot: Robot) -> None:
    badges = [
        (icon, text, color)
        for shown, icon, text, color in (
            (robot.damage, "icon-damage", str(robot.damage), theme.DAMAGE),
            (robot.locked, "icon-lock", "", theme.DANGER),
            (robot.flags, "icon-flag", str(robot.flags), theme.GOLD),
            (robot.announced or robot.powered_down, "icon-power", "", theme.TEXT),
        )
        if shown
    ]
    widths = [34 if text else 22 for _icon, text, _color in badges]
    row = around(center, sum(widths), 20)
    for width, (icon, text, color) in zip(widths, badges, strict=True):
        ui.box(pill := cut(row, "left", width), color, 10, theme.INK, 1.5)
        ui.sprite(icon, (pill.x + 11, pill.centery), 12, theme.INK)
        if text:
            ui.text(text, (pill.right - 7, pill.centery), bold(12), theme.INK, "midright")
