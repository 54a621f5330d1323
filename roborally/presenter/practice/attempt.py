"""One try at a set position, from the deal to the end of its playback."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from roborally.engine.cards import Card
from roborally.engine.preview import Leg, preview
from roborally.engine.state import Robot
from roborally.engine.view import View
from roborally.presenter.context import ScreenHooks
from roborally.presenter.panels.heading import Heading
from roborally.presenter.practice.table import PracticeTable
from roborally.presenter.race import RacePresenter
from roborally.table.players import Player
from roborally.words import _


class RivalPlan(NamedTuple):
    """A rival's program, which the player is shown."""

    player: Player
    robot: Robot
    program: tuple[Card, ...]
    legs: list[Leg]  # if it is left alone

    @property
    def title(self) -> str:
        return _("{name} plays").format(name=self.player.name)


class Attempt:
    """A practice table with the presenter of its race."""

    def __init__(self, table: PracticeTable, screen: ScreenHooks, go_on: Callable[[], object]) -> None:
        self.table = table
        self.race = RacePresenter(table, table.view, screen, go_on)
        self.has_ended = False  # and has been shown to its end

    @property
    def shows_verdict(self) -> bool:
        return self.has_ended and not self.race.rewatch.context and not self.race.menu.page

    @cached_property
    def rival_plans(self) -> list[RivalPlan]:
        race, position = self.table.race, self.table.position
        start = position.dealt()
        return [
            RivalPlan(
                race.seats[seat].player,
                start.robots[seat],
                rival.program,
                preview(View(race.board, race.settings, start, seat), rival.program),
            )
            for seat, rival in enumerate(position.rivals, 1)
            if rival.program
        ]

    def update(self, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show."""
        table, context = self.table, self.race.context
        changed = table.race is not context.race
        changed |= self.race.update(table.view, elapsed_ms, speed)
        if self.has_ended or not (table.over and context.playback.shown == len(table.race.moments)):
            return changed
        self.has_ended = True
        return True

    def heading(self) -> Heading:
        return self.race.heading(_("The round is over") if self.shows_verdict else "")
