"""The end of a race: places, figures, and the evening's score."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect, Vector2
from pygame.typing import Point

from roborally.engine.state import Seat
from roborally.presenter.scores import Evening, figures_of, lone_rounds
from roborally.presenter.text.courses import your_best
from roborally.presenter.text.events import verdict
from roborally.presenter.text.results import Column, goal_columns, outcome, place_of
from roborally.ui.common.keep_course import keep_button
from roborally.ui.common.log_view import Feed
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.teams import draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, draw_button
from roborally.ui.race.context import Show
from roborally.words import _, ngettext

COLUMN = 58


class Results:
    def __init__(self, show: Show, evening: Evening, earlier_best: int | None) -> None:
        self._show = show
        self._evening = evening
        self._figures = figures_of(show.race)
        self._earlier_best = earlier_best
        self._own_rounds = None if show.app_state.editor else lone_rounds(show.race)

    def draw(self, ui: Ui, chat: Feed | None, ways_on: Sequence[Button]) -> None:
        if keep := keep_button(self._show.app_state, self._show.race.course):
            ways_on = (*ways_on[:-1], keep, *ways_on[-1:])
        area = ui.area.inflate(-max(32, ui.area.w - 1200), -max(32, ui.area.h - 720))
        side = cut(area, "left", 380 if area.w >= 1200 else 300, 12)
        buttons = cut(side, "bottom", 48 * len(ways_on) - 8, 12)
        talk = cut(side, "bottom", 150, 12) if chat else None
        self._draw_winner(ui, side)
        for cell, button in zip(rows(buttons, len(ways_on), 8), ways_on, strict=True):
            draw_button(ui, cell, button, 15)
        if chat and talk:
            chat.draw(ui, talk)
        self._draw_places(ui, area)

    def _draw_winner(self, ui: Ui, rect: Rect) -> None:
        show, state = self._show, self._show.state
        assert state.result
        ui.box(rect)
        width, best = rect.w - 2 * theme.PAD, self._best()
        words = min(3 * 34, ui.paragraph_height(verdict(show), bold(24), width))
        below = 12 + words + 28 + (28 if best else 0)
        size = min(220, rect.h - below - 2 * theme.PAD)
        inner = rect.inflate(-2 * theme.PAD, size + below - rect.h)
        center = cut(inner, "top", size, 12).center
        if state.result.winners:
            winner = state.result.winners[0]
            ui.disc(center, size, theme.mix(theme.PANEL, show.color(winner), 0.25), theme.GOLD)
            self._draw_winners(ui, center, size, state.result.winners)
        else:
            ui.sprite("icon-damage", center, size * 0.6, theme.DANGER)
        ui.paragraph(verdict(show), cut(inner, "top", words), bold(24), theme.GOLD, "center")
        length = ngettext("{course} · {count} round", "{course} · {count} rounds", state.round)
        length = length.format(course=show.race.course.name, count=state.round)
        ui.text(length, cut(inner, "top", 28).center, plain(15), theme.MUTED, "center", width)
        if best:
            ui.text(best, inner.center, bold(15), theme.GOOD, "center", width)

    def _draw_winners(self, ui: Ui, center: Point, size: int, winners: Sequence[Seat]) -> None:
        """A team stands round its sign."""
        team, is_alone = self._show.state.robots[winners[0]].team, len(winners) == 1
        if team is not None and not is_alone:
            draw_sign(ui, team, center, size * 0.2)
        for at, seat in enumerate(winners):
            offset = Vector2(0 if is_alone else -0.3 * size, 0).rotate(360 * at / len(winners))
            ui.sprite(
                f"robot-{self._show.model(seat)}",
                offset + Vector2(center),
                size * (0.7 if is_alone else 0.33),
            )

    def _best(self) -> str | None:
        earlier, own = self._earlier_best, self._own_rounds
        if own and (not earlier or own < earlier):
            return ngettext("A new best: {count} round", "A new best: {count} rounds", own).format(count=own)
        return your_best(earlier) if earlier else None

    def _columns(self) -> list[Column]:
        show, figures, races = self._show, self._figures, len(self._evening.races)
        score = ngettext(
            "The evening’s score, after {count} race: a point for each robot beaten, and one for a win.",
            "The evening’s score, after {count} races: a point for each robot beaten, and one for a win.",
            races,
        )
        points = [
            self._evening.points[each.player.name] if each.blocks_for is None else "–"
            for each in show.race.seats
        ]
        return [
            *goal_columns(show.race, show.state),
            Column(_("Driven"), _("Squares driven by its own cards."), [each.driven for each in figures]),
            Column(_("Pushes"), _("Squares that it pushed other robots."), [each.pushes for each in figures]),
            Column(_("Hits"), _("Times that its laser hit a robot."), [each.hits for each in figures]),
            Column(_("Wrecks"), _("Times that it was destroyed."), [each.wrecks for each in figures]),
            Column(_("Tonight"), score.format(count=races), points, theme.GOLD),
        ]

    def _draw_places(self, ui: Ui, rect: Rect) -> None:
        show, state, table = self._show, self._show.state, self._columns()
        assert state.result
        ui.box(rect)
        inner = rect.inflate(-24, 0)
        head = cut(inner, "top", 40).inflate(-12, 0)
        foot = cut(inner, "bottom", 36).inflate(-12, 0)
        ui.text(table[-1].meaning, foot.midright, plain(13), theme.MUTED, "midright", foot.w)
        ui.caption(_("Places"), head.midleft)
        for cell, column in zip(_cells(head, len(table)), table, strict=True):
            color = theme.MUTED if column.color == theme.TEXT else column.color
            ui.text(column.title, cell.center, bold(12), color, "center", cell.w)
            ui.explain(cell, column.meaning)
        in_order = sorted(state.result.places, key=partial(place_of, state))
        for row, seat in zip(rows(inner, 8, 6), in_order, strict=False):
            mine, won = seat in show.people, seat in state.result.winners
            ui.box(
                row, theme.RAISED if mine else theme.ROW, edge=show.color(seat) if mine else None, line=1.5
            )
            line = row.inflate(-12, -12)
            for cell, column in zip(_cells(line, len(table)), table, strict=True):
                ui.text(str(column.values[seat]), cell.center, bold(16), column.color, "center", cell.w)
                ui.explain(cell, column.meaning)
            number, color = cut(line, "left", 30, 2), theme.GOLD if won else theme.MUTED
            ui.text(str(place_of(state, seat)), number.center, bold(24), color, "center")
            draw_portrait(ui, portrait := cut(line, "left", line.h, 10), show.model(seat))
            if (team := state.robots[seat].team) is not None:
                draw_sign(ui, team, (portrait.x + 5, portrait.y + 5), 16)
            ui.text(show.name(seat), (line.x, line.centery - 11), bold(17), width=line.w)
            words = outcome(show.race, state, state.robots[seat])
            ui.text(words, (line.x, line.centery + 12), plain(13), theme.MUTED, width=line.w)


def _cells(line: Rect, count: int) -> list[Rect]:
    return columns(cut(line, "right", count * COLUMN, 4), count)
