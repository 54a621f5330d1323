"""The last round's plan beside what happened, with the reason that they parted."""

from pygame import Rect

from roborally.engine.game import flag_squares
from roborally.presenter.context import RaceContext
from roborally.presenter.hindsight import LostPlan
from roborally.ui.board.camera import Camera
from roborally.ui.board.marks import ABOVE, Tag, lay_out_tags, mark, paint_tags
from roborally.ui.board.traces import Lane, draw_traces
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold

SHIFT = 0.1  # squares
CAPTION = 22


def draw_lost_plan(ui: Ui, camera: Camera, area: Rect, context: RaceContext, lost: LostPlan) -> None:
    """The player is planning the next round, so the words keep off the robots and the flags."""
    color = color_of(context.model(lost.real.start.seat))
    lanes = [
        (lost.plan, Lane(theme.TEXT, -SHIFT, dashed=True)),
        (lost.real, Lane(color, SHIFT, ends_in_arrow=False)),
    ]
    draw_traces(ui, camera, lanes)
    if camera.frame.collidepoint(camera.center_of(lost.detour.square)):
        mark(ui, camera, lost.detour.square, theme.DAMAGE)
    robots = [robot.square for robot in context.state.robots if robot.on_board]
    flags = filter(None, flag_squares(context.race.board, context.state))
    pieces = [ui.points(camera.rect_of(square)).inflate(-8, -8) for square in (*robots, *flags)]
    cause = Tag(lost.detour.square, ABOVE, lost.cause(context), theme.DAMAGE)
    caption = min(_places(ui, camera, area, cause.text), key=lambda rect: len(rect.collidelistall(pieces)))
    planned = Tag(lost.plan.end.square, ABOVE, lost.plan_label, theme.TEXT)
    taken = [(rect, cause) for rect in (caption, *pieces)]
    paint_tags(ui, [(caption, cause), *lay_out_tags(ui, camera, [planned], taken)])


def _places(ui: Ui, camera: Camera, area: Rect, text: str) -> list[Rect]:
    """Above the board and below it, or on its first and last rows where it leaves no room."""
    board, rect = ui.points(camera.frame), Rect(0, 0, ui.measure(text, bold(12)) + 12, CAPTION)
    above = rect.move_to(midbottom=(board.centerx, board.top - 4))
    below = rect.move_to(midtop=(board.centerx, board.bottom + 4))
    return [above.clamp(area), below.clamp(area)]
