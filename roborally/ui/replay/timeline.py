"""A whole race as a bar: one part for each round, with its flags, Options and wrecks."""

from math import ceil

from pygame import Rect

from roborally.engine import events
from roborally.engine.option_events import OptionDrawn
from roborally.engine.variants.capture_the_flag import FlagPickedUp, Tagged
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.presenter.replay import ReplayPresenter
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.widgets import focus_ring

HEIGHT = 44
Marked = events.FlagTouched | FlagClaimed | FlagPickedUp | OptionDrawn | Tagged | events.Destroyed
ICONS = {
    events.FlagTouched: "icon-flag",
    FlagClaimed: "icon-flag",
    FlagPickedUp: "icon-flag",
    OptionDrawn: "icon-option",
    Tagged: "icon-tag",
    events.Destroyed: "icon-damage",
}


class Timeline:
    """Draws the bar, and seeks to where it is clicked or dragged. A place is a number of moments shown."""

    def __init__(self, replay: ReplayPresenter) -> None:
        self._replay, self._playback = replay, replay.context.playback
        self._starts, self._ends = replay.round_starts, replay.round_ends
        self._marks = tuple(
            (at + 1, replay.context.model(event.seat), ICONS[type(event)])
            for at, (event, _state) in enumerate(replay.context.race.moments)
            if isinstance(event, Marked)
        )

    def draw(self, ui: Ui, panel: Rect) -> None:
        ui.box(panel)
        track = Rect(panel.x + 14, panel.bottom - 23, panel.w - 28, 17)
        self._draw_track(ui, track, self._replay.round_at(self._playback.shown))
        ui.box(around((self._x(track, self._playback.shown), track.centery - 1), 4, 25), theme.GOLD, 2)

        def scrub(*_distance: object) -> None:
            if ui.focus != "timeline":  # Enter has no place to point at
                self._playback.seek(self._place(track, ui.mouse.x))

        ui.add(Control("timeline", panel, scrub, adjust=self._replay.turn_round, pan=scrub))
        focus_ring(ui, "timeline", panel)

    def _draw_track(self, ui: Ui, track: Rect, now: int) -> None:
        width = track.w / len(self._starts)
        every = ceil(30 / width)
        for index in range(len(self._starts)):
            part = Rect(round(track.x + index * width), track.y, max(1, round(width) - 2), track.h)
            ui.box(part, theme.CHOSEN if index == now else theme.BUTTON, 3)
        for index in range(every - 1, len(self._starts), every):
            center = (track.x + (index + 0.5) * width, track.centery)
            ui.text(str(index + 1), center, bold(12), theme.TEXT if index == now else theme.MUTED, "center")
        for place, model, icon in self._marks:
            ui.sprite(icon, (self._x(track, place), track.y - 10), 13, color_of(model))

    def _x(self, track: Rect, place: int) -> float:
        index = self._replay.round_at(place)
        share = (place - self._starts[index]) / max(1, self._ends[index] - self._starts[index])
        return track.x + (index + share) * track.w / len(self._starts)

    def _place(self, track: Rect, x: float) -> int:
        rounds = max(0, min(1, (x - track.x) / track.w)) * len(self._starts)
        index = min(int(rounds), len(self._starts) - 1)
        return self._starts[index] + round((rounds - index) * (self._ends[index] - self._starts[index]))
