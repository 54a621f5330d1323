"""What the results say about a race of a cup, or a daily race."""

from typing import NamedTuple

from roborally.courses.cups import CupRace, cup_races
from roborally.presenter.messages import Note, Tone
from roborally.presenter.solo import text
from roborally.presenter.solo.medals import (
    Medal,
    best_of,
    goals,
    medal_earned,
    medal_name,
    rounds_taken,
    worth,
)
from roborally.presenter.solo.progress import Progress
from roborally.presenter.statistics.scores import lone_seat, result_of
from roborally.table.plans import Plan
from roborally.table.views import RaceView
from roborally.words import _, ngettext


class Goal(NamedTuple):
    medal: Medal
    label: str
    is_won: bool
    is_new: bool
    remark: str


class MedalResult:
    """A race with a challenge that has ended, set against what the player had won before it."""

    def __init__(self, race: RaceView, before: Progress) -> None:
        assert race.challenge
        self._race, self._par = race, race.challenge.par
        self.day, self.progress = race.challenge.day, before.after(race)
        self.cup_race = None if self.day else cup_races().get(race.course.name)
        self._is_practice = self.day is not None and self.progress.days[self.day].race != race.id
        self._earned = None if self._is_practice else medal_earned(race)
        self._held = before.medal_on(self.day) if self.day else before.medals.get(race.course.name)
        self.medal = best_of([self._held, self._earned])
        self.is_new = self.medal != self._held
        cup = self.cup_race.cup if self.cup_race else None
        self.has_new_trophy = cup is not None and self.progress.trophy(cup) != before.trophy(cup)

    @property
    def occasion(self) -> str:
        if self.cup_race:
            return text.place_in_cup(self.cup_race)
        return _("Daily race · {day}").format(day=self.day) if self.day else ""

    @property
    def title(self) -> str:
        return medal_name(self.medal)

    def note(self, best: Note | None) -> Note | None:
        """Why this race brought no new medal, or else the news of the player's best."""
        if self._is_practice:
            return Note(_("This was practice. The first try counts."))
        if self._race.was_helped:
            return Note(_("A bot helped, so this race earns nothing."), Tone.WARNING)
        if self.medal and not self.is_new and not (best and best.tone is Tone.GOOD):
            return Note(_("From an earlier race"))
        return best

    def goals(self) -> list[Goal]:
        return [
            Goal(
                medal, label, is_won, is_new, _("New") if is_new else "" if is_won else self._shortfall(medal)
            )
            for medal, label in goals(self._race.course, self._par).items()
            for is_won in [worth(medal) <= worth(self.medal)]
            for is_new in [is_won and worth(medal) > worth(self._held)]
        ]

    def _shortfall(self, medal: Medal) -> str:
        result, over = result_of(self._race), (rounds_taken(self._race) or 0) - self._par
        if medal == "gold" and result and lone_seat(self._race) in result.winners and over > 0:
            return ngettext("{count} round over", "{count} rounds over", over).format(count=over)
        return ""

    @property
    def line_to_share(self) -> str | None:
        return text.line_to_share(self.day, self.progress.days[self.day]) if self.day else None

    @property
    def next_race(self) -> CupRace | None:
        return self.progress.next_race(after=self.cup_race) if self.cup_race else None

    @property
    def should_try_again(self) -> bool:
        """Whether that comes before the next race."""
        return not self.day and not (self.next_race and self.medal and rounds_taken(self._race))

    @property
    def again_label(self) -> str:
        labels = {"bronze": _("Try for silver"), "silver": _("Try for gold")}
        return _("Practise") if self.day else labels.get(self.medal or "", _("Race again"))

    def plan(self) -> Plan:
        """For another race like this one. A cup deals anew, and a day does not."""
        race = self._race
        bots = tuple(each.player.bot for each in race.seats if each.player.bot)
        return Plan(race.course, race.settings, bots, start_at=1, challenge=race.challenge)
