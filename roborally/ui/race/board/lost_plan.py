"""The last round's plan beside what happened, with the reason that they parted."""

from roborally.presenter.context import RaceContext
from roborally.presenter.hindsight import LostPlan
from roborally.ui.board.camera import Camera
from roborally.ui.board.marks import ABOVE, BELOW, Tag, lay_out_tags, paint_tags
from roborally.ui.board.traces import Lane, draw_traces
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui

SHIFT = 0.1  # squares


def draw_lost_plan(ui: Ui, camera: Camera, context: RaceContext, lost: LostPlan) -> None:
    color = color_of(context.model(lost.real.start.seat))
    lanes = [
        (lost.plan, Lane(theme.TEXT, -SHIFT, dashed=True)),
        (lost.real, Lane(color, SHIFT, ends_in_arrow=False)),
    ]
    draw_traces(ui, camera, lanes)
    # The long label goes on the side away from the robot.
    side = BELOW if lost.real.end.square.y < lost.detour.square.y else ABOVE
    tags = [
        Tag(lost.detour.square, side, lost.cause(context), theme.DAMAGE),
        Tag(lost.plan.end.square, ABOVE, lost.plan_label, theme.TEXT),
    ]
    paint_tags(ui, lay_out_tags(ui, camera, tags))
