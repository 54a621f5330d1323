"""The medal of a cup's race or a daily race, what each medal asks for, and how the cup or the week stands."""

from functools import lru_cache

from pygame import Rect, Surface

from roborally.courses.cups import CupRace
from roborally.presenter.messages import Note
from roborally.presenter.solo import text
from roborally.presenter.solo.medal_result import Goal, MedalResult
from roborally.ui.common.medals import MEDAL_COLORS, draw_medal, draw_trophy, draw_week
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain

DROP_MS = 400


def draw_medal_result(ui: Ui, rect: Rect, result: MedalResult, best: Note | None, shown_ms: int) -> None:
    """A new medal drops in from `shown_ms` 0 on."""
    ui.box(rect)
    inner = rect.inflate(-28, 0)
    foot = cut(inner, "bottom", 90 if result.day else 64)
    ui.fill(Rect(foot.x, foot.y, foot.w, 1), theme.LINE)
    if result.day:
        streak = result.progress.streak(result.day)
        ui.text(
            text.streak(streak),
            cut(foot, "top", 26).center,
            bold(13),
            theme.GOOD if streak else theme.MUTED,
            "center",
            foot.w,
        )
        draw_week(ui, cut(foot, "top", 56), text.week_up_to(result.day), result.progress)
    elif result.cup_race:
        _draw_cup(ui, foot, result, result.cup_race)
    cut(inner, "bottom", 6)
    for goal in reversed(result.goals()):
        _draw_goal(ui, cut(inner, "bottom", 32 if rect.h > 440 else 28, 4), goal)
    line = cut(inner, "bottom", 28)
    if note := result.note(best):
        ui.text(note.text, line.center, bold(14), color_of(note.tone), "center", line.w)
    title = cut(inner, "bottom", 36)
    dropped = theme.ease(max(0, min(1, shown_ms / DROP_MS))) if result.is_new else 1
    _draw_hanging(ui, inner, result, dropped)
    ui.text(result.title, title.center, bold(26), anchor="center", width=title.w)


def _draw_hanging(ui: Ui, room: Rect, result: MedalResult, dropped: float) -> None:
    size = min(150, room.h * 0.64)
    if not result.medal:
        draw_medal(ui, None, room.center, size)
        return
    x, y = room.centerx, room.y + size * 1.02 - (1 - dropped) * 2 * size
    ui.surface.set_clip(ui.pixels(room.union(room.move(0, size))))
    if result.is_new and dropped == 1:
        ui.place(_rays(round(1.9 * size * ui.scale), MEDAL_COLORS[result.medal]), (x, y))
    ui.sprite("medal-ribbon", (x, y - size * 43 / 64), size)
    draw_medal(ui, result.medal, (x, y), size)
    ui.surface.set_clip(None)


@lru_cache(1)
def _rays(size: int, color: theme.Color) -> Surface:
    return art.faded(art.sprite("sunburst", size, color), 0.55)


def _draw_goal(ui: Ui, rect: Rect, goal: Goal) -> None:
    ui.box(rect, theme.RAISED, 7, MEDAL_COLORS[goal.medal] if goal.is_new else None)
    line = rect.inflate(-14, 0)
    draw_medal(ui, goal.medal, cut(line, "left", 24, 8).center, 24)
    if goal.is_won:
        ui.sprite("icon-ready", cut(line, "right", 18, 6).center, 16, theme.GOOD)
    if goal.remark:
        remark, color = (goal.remark.upper(), theme.GOOD) if goal.is_new else (goal.remark, theme.GOLD)
        line.w = ui.text(remark, line.midright, bold(12), color, "midright").x - line.x - 6
    ui.text(goal.label, line.midleft, bold(14), theme.TEXT if goal.is_won else theme.MUTED, width=line.w)


def _draw_cup(ui: Ui, rect: Rect, result: MedalResult, raced: CupRace) -> None:
    cup, progress = raced.cup, result.progress
    trophy, center = progress.trophy(cup), cut(rect, "left", 40, 4).center
    draw_trophy(ui, trophy, center, 50 if result.has_new_trophy else 40)
    for cell, race in zip(columns(cut(rect, "right", 128, 2), len(cup.races)), cup.races, strict=True):
        draw_medal(ui, progress.medal(race), cell.center, 26)
        ui.explain(cell, race.course.name)
        if race == raced:
            ui.disc(cell.center, 32, None, theme.GOLD)
    ui.text(text.cup_name(cup), (rect.x, rect.centery - 10), bold(14), width=rect.w)
    style, color = (bold(12), MEDAL_COLORS[trophy]) if trophy else (plain(12), theme.MUTED)
    ui.text(text.cup_standing(progress, cup), (rect.x, rect.centery + 10), style, color, width=rect.w)
