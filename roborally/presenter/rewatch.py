"""Watching a round again."""

from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Action
from roborally.presenter.playback.player import Playback
from roborally.words import _


class Rewatch:
    """A second playback of what has been. The table plays on, and takes the screen back if it has news."""

    def __init__(self, live: RaceContext) -> None:
        self.context: RaceContext | None = None  # while the round is being watched again
        self._live = live
        self._until = 0
        self._known = 0  # moments that the table had when it began

    def start_action(self, name: str = "rewatch") -> Action:
        start = None if self._live.playback.latest_start is None else self._start
        return Action(name, _("Watch the round again"), start, icon="icon-replay")

    def stop_action(self) -> Action:
        return Action("skip", _("Back to the race"), self.stop, icon="icon-skip")

    def show(self, moment: int) -> None:
        self._open_at(moment).show_step(moment)

    def stop(self) -> None:
        self.context = None

    def update(self, elapsed_ms: int, speed: float, has_new_prompt: bool) -> bool:
        """Returns whether there is anything new to show."""
        if not self.context:
            return False
        live, again = self._live, self.context.playback
        self.context.race, again.speed = live.race, speed
        moved = again.advance(live.race.moments[: self._until], 0, elapsed_ms)
        if again.caught_up or has_new_prompt or live.playback.shown > self._known:
            self.stop()
            return True
        return moved

    def _start(self) -> None:
        self._open_at(self._live.playback.latest_start or 0)

    def _open_at(self, shown: int) -> Playback:
        live = self._live
        self._until, self._known = live.playback.shown, len(live.race.moments)
        self.context = RaceContext(live.race, Playback(None))
        self.context.playback.advance(live.race.moments[: self._until], shown, 0)
        return self.context.playback
