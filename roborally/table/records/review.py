"""The coach's review of a record."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from roborally import Refusal
from roborally.coach.findings import RobotReview, RobotRound, can_judge
from roborally.coach.played import PlayedRound, played_rounds
from roborally.engine.questions import Program
from roborally.engine.race import Moment
from roborally.engine.state import Seat, State
from roborally.table.players import Player
from roborally.table.race.game_adapter import Setup, setup_of
from roborally.table.race.participants import players_under
from roborally.table.records.answers import RoundAnswers, answers_by_round
from roborally.table.records.replay import as_moments
from roborally.table.records.saves import open_record
from roborally.words import _


class RoundStart(NamedTuple):
    """What it takes to play a round again."""

    dealt: State
    programmed: State
    programs: dict[Seat, Program]


class Review(NamedTuple):
    """A finished race, with what the coach has found in it."""

    setup: Setup
    players: Sequence[Player]  # who held each seat at the end
    end: State
    robots: tuple[RobotReview, ...]  # by seat
    starts: dict[int, RoundStart]  # by round; one that was played under other rules has none

    @property
    def rounds_left_out(self) -> int:
        """They were played under other rules."""
        return self.end.round - len(self.starts)


class Reviewer:
    """Reviews one record. It refuses a race that has not ended, since a review shows every hand."""

    def __init__(self, record: Path) -> None:
        # NumPy is slow to import, and a window never needs it.
        from roborally.coach.race import Coach, flag_out_of_reach

        self._ledger, damage, _torn = open_record(record)
        self._setup = setup_of(self._ledger.founding)
        if not can_judge(self._setup.board):
            raise Refusal(_("The coach cannot judge this course: its goal is not a plain race to the flags."))
        if not self._ledger.over:
            raise Refusal(damage or _("The coach reviews a race only once it has ended."))
        moments = list(as_moments(self._ledger))
        self._rounds = played_rounds(moments)
        if all(robot.retired for each in self._rounds for robot in each.end.robots):
            raise Refusal(_("No round of this race was played to its end under these rules."))
        if flag := flag_out_of_reach(self._setup.board, self._rounds[0].dealt):
            text = _("The coach cannot judge this course: it finds no way to flag {flag}.")
            raise Refusal(text.format(flag=flag))
        self._end = moments[-1].state
        self._coach = Coach(self._setup.board, self._setup.settings, self._rounds)
        self.progress = self._coach.work()

    def review(self) -> Review:
        """Does whatever is left of the work."""
        list(self.progress)
        answers = answers_by_round(self._ledger)
        robots = tuple(_with_choosers(each, answers) for each in self._coach.reviews())
        starts = {
            each.number: RoundStart(each.dealt, each.start, answers[each.number].programs)
            for each in self._rounds
        }
        players = players_under(self._setup, self._ledger.charter)
        return Review(self._setup, players, self._end, robots, starts)

    def judge_again(self, moments: Sequence[Moment], seat: Seat) -> RobotRound:
        """Another playing of one of the race's rounds."""
        played = PlayedRound.of(moments)
        assert played
        list(self.progress)
        return self._coach.judge(played, seat)


def _with_choosers(robot: RobotReview, answers: Sequence[RoundAnswers]) -> RobotReview:
    rounds = (each._replace(chooser=answers[each.round].chooser(each.seat)) for each in robot.rounds)
    return robot._replace(rounds=tuple(rounds))
