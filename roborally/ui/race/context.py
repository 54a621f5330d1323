"""A race as far as this window has shown it: what every panel draws from."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from roborally.engine.board import Board
from roborally.engine.state import Robot, Seat, State
from roborally.presenter.playback.player import Playback
from roborally.table.players import Model
from roborally.table.table import Table
from roborally.table.views import RaceView
from roborally.ui.board.floor import Floor
from roborally.ui.kit import theme
from roborally.ui.state.app_state import AppState

if TYPE_CHECKING:
    from roborally.ui.race.panels.option_icons import Rack


@dataclass
class Footage:
    """A race that can be watched, but not played."""

    app_state: AppState
    race: RaceView
    playback: Playback
    floor: Floor
    asking: bool = field(default=False, kw_only=True)  # Tab then also stops at all that has an explanation
    unfolded: "Rack | None" = field(default=None, kw_only=True)  # Options that cover a part of the roster

    @property
    def state(self) -> State:
        return self.playback.state

    @property
    def board(self) -> Board:
        """As it lies just now."""
        return self.floor.during(self.state).board

    @property
    def reduced_motion(self) -> bool:
        return self.app_state.preferences.reduced_motion

    @property
    def people(self) -> list[Seat]:
        """The seats of the people at this screen."""
        return [seat for seat, each in enumerate(self.race.seats) if each.mine and not each.player.bot]

    def person_of(self, seat: Seat) -> Seat:
        """A person with two robots goes by the racer's seat."""
        racer = self.race.seats[seat].blocks_for
        return seat if racer is None else racer

    @property
    def shared(self) -> bool:
        """Whether there is more than one person at this screen."""
        return len(set(map(self.person_of, self.people))) > 1

    @property
    def own_robot(self) -> Robot | None:
        """That of a lone person at this screen: of two, the racer."""
        people = self.people
        if not people or self.shared or not self.state.robots:
            return None
        return self.state.robots[self.person_of(people[0]) if len(people) > 1 else people[0]]

    @property
    def racing_people(self) -> list[Seat]:
        people = self.people
        return [robot.seat for robot in self.state.robots if robot.racing and robot.seat in people]

    def name(self, seat: Seat) -> str:
        return self.race.seats[seat].player.name

    def model(self, seat: Seat) -> Model:
        return self.race.seats[seat].player.model

    def color(self, seat: Seat) -> theme.Color:
        return theme.ROBOT_COLORS[self.model(seat)]

    def set_speed(self, speed: float) -> None:
        self.playback.speed = speed
        self.app_state.remember(speed=speed)


@dataclass
class Show(Footage):
    table: Table

    @property
    def keeps_others_waiting(self) -> bool:
        others = [each for each in self.race.seats if not each.mine]
        company = any(not each.player.bot and not each.away and not each.retiring for each in others)
        return bool(self.race.prompts) and company and not any(each.thinking for each in others)
