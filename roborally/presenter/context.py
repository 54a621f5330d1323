"""A race as far as one screen has shown it. Every sentence and every panel starts from here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from roborally.engine.board import Board
from roborally.engine.state import Robot, Seat, State
from roborally.engine.variants.rotating_boards import board_at
from roborally.presenter.playback.player import Playback
from roborally.presenter.playback.tour import Tour
from roborally.table.commands import Command
from roborally.table.link import TableLink
from roborally.table.people import Person
from roborally.table.players import Model
from roborally.table.views import Draft, RaceView

# What a screen may mark with a sound or a buzz
Alert = Literal["card", "confirm", "chat", "waiting", "tick"]


@dataclass(frozen=True)
class ScreenHooks:
    """What the presenter may ask of the screen that it serves."""

    leave: Callable[[bool], object]  # the table; True also retires the screen's robots
    alert: Callable[[Alert], object]
    open_settings: Callable[[], object]


@dataclass
class Viewing:
    """How the people at one screen watch. It lasts from race to race."""

    own_pace: bool = False  # and not that of a network table
    is_present: bool = True


@dataclass
class RaceContext:
    """A race that is being watched: the table's latest view of it, and the position of the playback."""

    race: RaceView
    playback: Playback
    tour: Tour = field(default_factory=Tour, kw_only=True)

    @property
    def state(self) -> State:
        return self.playback.state

    @property
    def board(self) -> Board:
        """As it lies just now."""
        return board_at(self.race.board, self.state)

    @property
    def own_seats(self) -> list[Seat]:
        """Those of the people at this screen."""
        return [seat for seat, each in enumerate(self.race.seats) if each.mine and not each.player.bot]

    @property
    def racing_seats(self) -> list[Seat]:
        """Those of this screen's seats that are still in the race."""
        own = self.own_seats
        return [robot.seat for robot in self.state.robots if robot.racing and robot.seat in own]

    @property
    def own_people(self) -> list[Person]:
        return [person for person in self.race.people if self.race.seats[person.seats[0]].mine]

    @property
    def is_shared(self) -> bool:
        """Whether several people take turns at this screen."""
        return len(self.own_people) > 1

    @property
    def own_robot(self) -> Robot | None:
        """That of a lone person at this screen. Of several, it is the first that is still in the race."""
        if len(people := self.own_people) != 1 or not self.state.robots:
            return None
        robots = [self.state.robots[seat] for seat in people[0].seats]
        return next((robot for robot in robots if robot.racing), robots[0])

    def person_at(self, seat: Seat) -> Person:
        return next(person for person in self.race.people if seat in person.seats)

    def name(self, seat: Seat) -> str:
        return self.race.seats[seat].player.name

    def model(self, seat: Seat) -> Model:
        return self.race.seats[seat].player.model


@dataclass
class LiveRace(RaceContext):
    """A race that is being played, so that commands can be sent to its table."""

    table: TableLink
    screen: ScreenHooks
    viewing: Viewing = field(default_factory=Viewing)
    is_paused_by_menu: bool = False  # of this screen, in a local game

    def draft_of(self, seat: Seat) -> Draft | None:
        return next((draft for draft in self.race.drafts if draft.question.seat == seat), None)

    def sender(self, command: Command) -> Callable[[], None]:
        """For an action that does no more than send this command."""
        return partial(self.table.send, command)

    @property
    def keeps_others_waiting(self) -> bool:
        others = [each for each in self.race.seats if not each.mine]
        company = any(not each.player.bot and not each.away and not each.retiring for each in others)
        return bool(self.race.prompts) and company and not any(each.thinking for each in others)
