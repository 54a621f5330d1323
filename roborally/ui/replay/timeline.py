"""A whole race as a bar: one part for each round, with its flags, Options and wrecks."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import Rect

from roborally.engine import events
from roborally.engine.option_events import OptionDrawn
from roborally.engine.race import Moment
from roborally.engine.variants.capture_the_flag import FlagPickedUp, Tagged
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.presenter.playback.player import Playback
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.widgets import focus_ring
from roborally.ui.race.context import Footage

HEIGHT = 44
ICONS = {
    events.FlagTouched: "icon-flag",
    FlagClaimed: "icon-flag",
    FlagPickedUp: "icon-flag",
    OptionDrawn: "icon-option",
    Tagged: "icon-tag",
    events.Destroyed: "icon-damage",
}


class Timeline:
    """A place is a number of moments shown. A round starts once its deal has been shown."""

    def __init__(self, moments: Sequence[Moment], playback: Playback) -> None:
        self._playback = playback
        self._starts = [
            at + 1 for at, (event, _) in enumerate(moments) if isinstance(event, events.RoundBegan)
        ]
        self._ends = [*self._starts[1:], len(moments)]
        self._marks = [
            (at + 1, event.seat, ICONS[type(event)])
            for at, (event, _) in enumerate(moments)
            if isinstance(
                event,
                events.FlagTouched | FlagClaimed | FlagPickedUp | OptionDrawn | Tagged | events.Destroyed,
            )
        ]

    def turn(self, step: int) -> None:
        """To the start of the next round, or back to that of this one."""
        shown = self._playback.shown
        if step > 0:
            self._playback.seek(next((at for at in self._starts if at > shown), self._ends[-1]))
        else:
            # While it plays, going back from the first phase means the round before.
            begun = self._round_at(shown) - (self._playback.state.phase <= (not self._playback.paused))
            self._playback.seek(self._starts[max(0, begun)])

    def draw(self, ui: Ui, panel: Rect, show: Footage) -> None:
        track = Rect(panel.x + 14, panel.bottom - 23, panel.w - 28, 17)
        now = self._round_at(self._playback.shown)
        ui.keep("timeline", panel, (now, self), partial(self._draw_track, ui, panel, track, show, now))
        ui.box(around((self._x(track, self._playback.shown), track.centery - 1), 4, 25), theme.GOLD, 2)

        def scrub(*_distance: object) -> None:
            if ui.focus != "timeline":  # Enter has no place to point at
                self._playback.seek(self._place(track, ui.mouse.x))

        ui.add(Control("timeline", panel, scrub, adjust=self.turn, pan=scrub))
        focus_ring(ui, "timeline", panel)

    def _draw_track(self, ui: Ui, panel: Rect, track: Rect, show: Footage, now: int) -> None:
        ui.box(panel)
        width = track.w / len(self._starts)
        every = ceil(30 / width)
        for index in range(len(self._starts)):
            part = Rect(round(track.x + index * width), track.y, max(1, round(width) - 2), track.h)
            ui.box(part, theme.CHOSEN if index == now else theme.BUTTON, 3)
        for index in range(every - 1, len(self._starts), every):
            center = (track.x + (index + 0.5) * width, track.centery)
            ui.text(str(index + 1), center, bold(12), theme.TEXT if index == now else theme.MUTED, "center")
        for place, seat, icon in self._marks:
            ui.sprite(icon, (self._x(track, place), track.y - 10), 13, show.color(seat))

    def _round_at(self, place: int) -> int:
        return max(0, bisect_right(self._starts, place) - 1)

    def _x(self, track: Rect, place: int) -> float:
        index = self._round_at(place)
        share = (place - self._starts[index]) / max(1, self._ends[index] - self._starts[index])
        return track.x + (index + share) * track.w / len(self._starts)

    def _place(self, track: Rect, x: float) -> int:
        rounds = max(0, min(1, (x - track.x) / track.w)) * len(self._starts)
        index = min(int(rounds), len(self._starts) - 1)
        return self._starts[index] + round((rounds - index) * (self._ends[index] - self._starts[index]))
