"""What a lobby holds: the course, the settings and the seats."""

from functools import lru_cache

from net.hashing import Data
from net.identity import Key
from roborally.courses import toml_format
from roborally.courses.course import Course
from roborally.engine.settings import Settings
from roborally.table.challenge import Challenge
from roborally.table.lobby import seating, teams
from roborally.table.people import Person, PersonKey
from roborally.table.players import RosterSeat, RosterSeats, TableName
from roborally.table.score import Score

# Every change to a lobby makes a new roster, and nearly all have the course of the one before.
parse_course = lru_cache(maxsize=2)(toml_format.parse)


class Roster(Data, frozen=True, tag=True):
    """The whole state of a lobby. The opener sends it to every guest whenever it changes."""

    course_text: str
    settings: Settings
    seats: RosterSeats = ()
    follows: str | None = None  # the race after which this lobby opened
    score: Score | None = None  # None before the first race
    challenge: Challenge | None = None

    @property
    def course(self) -> Course:
        return parse_course(self.course_text)

    @property
    def peers(self) -> set[Key]:
        """The computers that have a person seated."""
        return {seat.peer for seat in self.seats if seat.peer}

    @property
    def present_peers(self) -> set[Key]:
        return {seat.peer for seat in self.seats if seat.peer and not seat.away}

    def claimable_by(self, person: PersonKey) -> list[Person]:
        """For someone who has yet to race here: the people in the score who are not at the table."""
        lines = self.score.lines if self.score and person not in self.score.lines else {}
        present = {seat.person for seat in self.seats if not seat.away}
        absent = (
            Person(key, line.name) for key, line in lines.items() if not line.is_bot and key not in present
        )
        return sorted(absent, key=lambda each: (each.name, each.key))

    def claimed_by(self, seat: RosterSeat) -> Person | None:
        """None once that player is back, or someone else has been let in as them."""
        return next((each for each in self.claimable_by(seat.person) if each.key == seat.claims), None)

    @property
    def teams(self) -> int:
        return teams.teams_to_pick(self.course.board, len(self.seats))

    @property
    def bots_wanted(self) -> int:
        return seating.bots_wanted(len(self.seats), self.course)

    @property
    def has_room_for_a_person(self) -> bool:
        return sum(not seat.is_bot for seat in self.seats) < seating.capacity(self.course)

    def obstacle(self) -> str | None:
        """Why the race cannot start as it is set up."""
        reason = seating.obstacle(len(self.seats), self.course, self.settings)
        return reason or seating.unequal_teams(self.seats, self.course)

    def table_name(self, opener: Key) -> TableName:
        return TableName.of([seat.player for seat in self.seats], [seat.peer for seat in self.seats], opener)
