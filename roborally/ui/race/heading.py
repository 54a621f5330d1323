"""The top of the race screen: the course, the round, and what is going on."""

import pygame
from pygame import Rect

from roborally.engine.cards import REGISTERS
from roborally.engine.state import Seat
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import PAD
from roborally.ui.kit.widgets import Button, icon_button
from roborally.ui.race.layout import Layout
from roborally.ui.race.playback import Stage
from roborally.ui.race.show import Show
from roborally.ui.words import _


def draw_heading(
    ui: Ui, layout: Layout, show: Show, title: str, asked: Seat | None, open_menu: Action
) -> None:
    ui.box(layout.heading)
    inner = layout.heading.inflate(-2 * PAD, 0)
    if layout.tray:
        cut(inner, "left", layout.title.w - PAD)
        inner.w += 8
    else:
        _draw_course(ui, layout.title, show)
    menu = Button(
        "menu", _("Menu: pause, leave and more (Esc)"), open_menu, pygame.K_ESCAPE, icon="icon-menu"
    )
    icon_button(ui, around((layout.title.x + 22, layout.title.centery), 32, 32), menu, flat=True)
    top, phase = cut(inner, "top", inner.h * 56 // 100), _phase(show)
    if phase and not layout.tray:
        _draw_phases(ui, cut(top, "right", 122, 4), phase)
    final = show.state.last_round or show.state.round == show.race.settings.max_rounds
    ui.caption(_occasion(show, asked, final), top.midleft, theme.GOLD if final else theme.MUTED, top.w)
    ui.text(
        title, (inner.x, inner.y + (6 if layout.tray else 7)), bold(17 if layout.tray else 24), width=inner.w
    )


def _phase(show: Show) -> int:
    return show.state.phase if show.playback.stage != Stage.CLEAN_UP else 0


def _occasion(show: Show, asked: Seat | None, final: bool) -> str:
    name = show.name(asked) if asked is not None and show.shared else ""
    if name:
        sentence = _("Last round · {name}") if final else _("Round {round} · {name}")
    elif _phase(show):
        sentence = _("Last round · phase {phase}") if final else _("Round {round} · phase {phase}")
    elif final:
        sentence = _("Last round")
    else:
        sentence = _("Round {round} of {limit}") if show.race.settings.max_rounds else _("Round {round}")
    return sentence.format(
        round=max(1, show.state.round), phase=show.state.phase, name=name, limit=show.race.settings.max_rounds
    )


def _draw_course(ui: Ui, rect: Rect, show: Show) -> None:
    ui.box(rect)
    inner = rect.inflate(-2 * PAD, 0)
    cut(inner, "left", 28)
    name = show.race.course.name
    edges = _("Open edges") if show.floor.open_edges else _("Walled edges")
    if ui.measure(name, bold(16)) + ui.measure(edges, plain(12)) + 8 < inner.w:
        ui.text(edges, inner.midright, plain(12), theme.MUTED, "midright")
    ui.text(name, inner.midleft, bold(16), width=inner.w)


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
