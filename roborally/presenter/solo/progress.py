"""What a lone player has won so far, and what is next."""

from datetime import date, timedelta
from itertools import count, takewhile

from msgspec import Struct
from msgspec.structs import replace

from roborally.courses.cups import Cup, CupRace, cup_races
from roborally.presenter.solo.medals import Medal, best_of, medal_earned, rounds_taken, worth
from roborally.presenter.statistics.scores import result_of
from roborally.table.challenge import Rounds
from roborally.table.views import RaceView


class Attempt(Struct, frozen=True, omit_defaults=True):
    """The first race of a day's course. No later one counts."""

    race: str  # its id
    course: str
    par: Rounds
    is_over: bool = False
    rounds: Rounds | None = None  # to get home
    medal: Medal | None = None


class Progress(Struct, frozen=True):
    """It is stored with the preferences."""

    medals: dict[str, Medal] = {}  # the best from each race of the cups, by its course
    days: dict[date, Attempt] = {}

    def after(self, race: RaceView) -> "Progress":
        """With a race that has begun or ended. Taking the same one in twice changes nothing."""
        if not (challenge := race.challenge):
            return self
        course, medal = race.course.name, medal_earned(race)
        if not challenge.day:
            best = best_of([self.medals.get(course), medal])
            return replace(self, medals=self.medals | {course: best}) if best else self
        attempt = self.days.get(challenge.day, Attempt(race.id, course, challenge.par))
        if attempt.race == race.id and result_of(race) and not attempt.is_over:
            attempt = replace(attempt, is_over=True, rounds=rounds_taken(race), medal=medal)
        return replace(self, days=self.days | {challenge.day: attempt})

    # The cups

    def medal(self, race: CupRace) -> Medal | None:
        return self.medals.get(race.course.name)

    def cup_medals(self) -> list[Medal]:
        return [medal for race in cup_races().values() if (medal := self.medal(race))]

    def trophy(self, cup: Cup) -> Medal | None:
        """That of its worst race."""
        return min(map(self.medal, cup.races), key=worth)

    def next_race(self, after: CupRace | None = None) -> CupRace | None:
        """The first without a medal, or else without gold. `after` begins the search behind that race."""
        races = list(cup_races().values())
        if after:
            at = races.index(after)
            races = races[at + 1 :] + races[:at]
        open_races = [race for race in races if self.medal(race) != "gold"]
        return min(open_races, key=lambda race: self.medal(race) is not None, default=None)

    # The daily race

    def medal_on(self, day: date) -> Medal | None:
        return self.days[day].medal if day in self.days else None

    def streak(self, today: date) -> int:
        """Days in a row with a medal. Today cannot break it until its race is over."""
        is_over = today in self.days and self.days[today].is_over
        return self._run_up_to(today if is_over else today - timedelta(1))

    def longest_streak(self) -> int:
        longest = run = 0
        last = None
        for day in sorted(day.toordinal() for day in self.days if self.medal_on(day)):
            run = run + 1 if last == day - 1 else 1
            longest, last = max(longest, run), day
        return longest

    def _run_up_to(self, day: date) -> int:
        return len(list(takewhile(self.medal_on, (day - timedelta(back) for back in count()))))
