"""Watching a round again. The table plays on meanwhile, and takes the screen back when it has news."""

import pygame

from roborally.presenter.playback.player import Playback
from roborally.presenter.prompts.queue import Desk
from roborally.ui.kit.widgets import Button
from roborally.ui.race.context import Footage, Show
from roborally.ui.race.prompts.base import Task
from roborally.words import _


class Rewatch:
    def __init__(self, show: Show, desk: Desk) -> None:
        self.footage: Footage | None = None
        self._show = show
        self._desk = desk
        self._until = 0
        self._task: Task | None = None

    def button(self) -> Button:
        action = None if self._show.playback.latest_start is None else self._start
        return Button("rewatch", _("Watch the round again"), action, pygame.K_r, icon="icon-replay")

    def way_back(self) -> Button:
        return Button("skip", _("Back to the race"), self.stop, pygame.K_s, icon="icon-skip")

    def stop(self) -> None:
        self.footage = None
        self._show.playback.speed = self._show.app_state.preferences.speed

    def update(self, elapsed_ms: int) -> bool:
        if not self.footage:
            return False
        live, again = self._show, self.footage.playback
        self.footage.race = live.race
        moved = again.advance(live.race.moments[: self._until], 0, elapsed_ms)
        asked = self._desk.task is not None and self._desk.task is not self._task
        if again.caught_up or asked or live.playback.shown > self._until:
            self.stop()
            return True
        return moved

    def _start(self) -> None:
        live, start = self._show, self._show.playback.latest_start or 0
        self._until, self._task = live.playback.shown, self._desk.task
        self.footage = Footage(
            live.app_state, live.race, Playback(None, live.app_state.preferences.speed), live.floor
        )
        self.footage.playback.advance(live.race.moments[: self._until], start, 0)
