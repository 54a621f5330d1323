"""The top of the race screen: the course, the round, and what is going on."""

from collections.abc import Sequence

from pygame import Rect

from roborally.engine.cards import REGISTERS
from roborally.presenter.context import RaceContext
from roborally.presenter.panels.heading import Heading, edges_in_words
from roborally.ui.common.log_view import SHORTEST_NAME, shortened
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import PAD
from roborally.ui.kit.widgets import Button, icon_button, keycap
from roborally.ui.race.layout import Layout
from roborally.ui.race.panels.rule_names import draw_rule_names


def draw_heading(
    ui: Ui,
    layout: Layout,
    context: RaceContext,
    heading: Heading,
    menu: Button,
    tools: Sequence[Button],
) -> None:
    ui.box(layout.heading)
    inner = layout.heading.inflate(-2 * PAD, 0)
    if layout.tray:
        cut(inner, "left", layout.title.w - PAD)
        inner.w += 8
    else:
        _draw_course(ui, layout.title, context)
    corner = layout.title.copy()
    if layout.tray and context.race.board.rules:
        below = cut(corner, "bottom", 24).move(14 if len(context.race.board.rules) == 1 else 3, -2)
        draw_rule_names(ui, "about-rules", below.clip(layout.title), context)
    icon_button(ui, around((corner.x + 22, corner.centery), 32, 32), menu, flat=True)
    top, phase = cut(inner, "top", inner.h * 56 // 100), heading.phase
    if phase and not layout.tray:
        ui.reuse(_draw_phases, cut(top, "right", 122, 4), phase)
    elif not layout.tray:
        cut(top, "right", layout.tools.w)
    _draw_tools(ui, layout.tools, tools, shown=layout.tray or not phase)
    ui.caption(heading.occasion, top.midleft, theme.GOLD if heading.is_last_round else theme.MUTED, top.w)
    title = _with_name_cut(ui, context, heading.title, inner.w)
    ui.text(title, (inner.x, inner.y + 7), bold(17 if layout.tray else 24), width=inner.w)


def _with_name_cut(ui: Ui, context: RaceContext, title: str, width: int) -> str:
    """A long name gives way to what is said of it."""
    if (excess := ui.measure(title, bold(14)) - width) <= 0:
        return title
    name = max(
        (each.player.name for each in context.race.seats if each.player.name in title), key=len, default=""
    )
    room = max(SHORTEST_NAME, ui.measure(name, bold(14)) - excess)
    return title.replace(name, shortened(name, bold(14), ui.scale, room), 1)


def _draw_tools(ui: Ui, rect: Rect, tools: Sequence[Button], shown: bool) -> None:
    """Their keys work even while there is no room to show them."""
    for cell, tool in zip(reversed(columns(rect, 3)), reversed(tools), strict=False):
        if tool.key and tool.action and not shown:
            ui.shortcut(tool.key, tool.action)
        elif tool.key and tool.action:
            if cell.w > 40:
                keycap(ui, tool.key, cut(cell, "right", 22).midleft, "midleft")
            icon_button(ui, cell, tool, flat=True)


def _draw_course(ui: Ui, rect: Rect, context: RaceContext) -> None:
    ui.box(rect)
    inner = rect.inflate(-2 * PAD, 0)
    cut(inner, "left", 28)
    if context.race.board.rules:
        inner.w += PAD // 2
        draw_rule_names(ui, "about-rules", cut(inner, "bottom", 20).move(0, -3), context)
        inner.update(inner.x, inner.y + 3, inner.w - PAD // 2, inner.h)
    ui.reuse(_draw_course_name, inner, context.race.course.name, edges_in_words(context))


def _draw_course_name(ui: Ui, rect: Rect, name: str, edges: str) -> None:
    if ui.measure(name, bold(16)) + ui.measure(edges, plain(12)) + 8 < rect.w:
        ui.text(edges, rect.midright, plain(12), theme.MUTED, "midright")
    ui.text(name, rect.midleft, bold(16), width=rect.w)


def _draw_phases(ui: Ui, rect: Rect, now: int) -> None:
    ui.fill(Rect(rect.x + 10, rect.centery - 1, rect.w - 20, 2), theme.LINE)
    for phase in range(1, REGISTERS + 1):
        center, lit = (rect.x + 11 + (phase - 1) * 25, rect.centery), phase == now
        ui.disc(
            center,
            24 if lit else 19,
            theme.GOLD if lit else theme.LINE if phase < now else theme.INK,
            None if lit else theme.LINE,
        )
        ui.text(str(phase), center, bold(14 if lit else 12), theme.INK if lit else theme.MUTED, "center")
