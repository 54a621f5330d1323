"""The coach's review of a record."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from net.record.entries import Charter
from net.record.ledger import Ledger
from roborally import Refusal
from roborally.coach.findings import Chooser, RobotReview, RobotRound, can_judge
from roborally.coach.played import PlayedRound, played_rounds
from roborally.engine.questions import Picked, Program
from roborally.engine.race import Moment
from roborally.engine.state import Seat, State
from roborally.table.players import Player
from roborally.table.race.game_adapter import Setup, is_by_stand_in, is_by_timer, read_answer, setup_of
from roborally.table.race.participants import players_under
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
        answers, choosers = _answers_by_round(self._ledger), choosers_of(self._ledger)
        robots = tuple(_with_choosers(each, choosers) for each in self._coach.reviews())
        starts = {
            each.number: RoundStart(each.dealt, each.start, _programs(answers[each.number]))
            for each in self._rounds
        }
        players = players_under(self._setup, _charters(self._ledger)[-1])
        return Review(self._setup, players, self._end, robots, starts)

    def judge_again(self, moments: Sequence[Moment], seat: Seat) -> RobotRound:
        """Another playing of one of the race's rounds."""
        played = PlayedRound.of(moments)
        assert played
        list(self.progress)
        return self._coach.judge(played, seat)


class _Said(NamedTuple):
    seat: Seat
    answer: str | None  # None if it was lost with its computer
    by_person: bool  # a person held the seat


def _charters(ledger: Ledger) -> list[Charter]:
    return [ledger.founding.first_charter(), *ledger.charters.values()]


def _answers_by_round(ledger: Ledger) -> list[list[_Said]]:
    """The set-up comes first."""
    charters = _charters(ledger)
    rounds: list[list[_Said]] = [[]]
    for step in ledger.steps:
        if step.again:
            rounds[-1] = []
        for seat, opening in enumerate(step.openings):
            is_held = any(each.seats[seat].holder and each.after <= step.index for each in charters)
            rounds[-1].append(_Said(seat, opening.answer if opening else None, is_held))
        if step.snapshot is not None:
            rounds.append([])
    return rounds


def choosers_of(ledger: Ledger) -> dict[tuple[int, Seat], Chooser]:
    """By round and seat, where no person chose the program, a power down or a re-entry.

    An older record shows a timer only by the gaps that it left in a program.
    """
    return {
        (number, said.seat): chooser
        for number, answers in enumerate(_answers_by_round(ledger))
        for said in answers
        for chooser in _others_who_chose(said)
    }


def _with_choosers(robot: RobotReview, choosers: dict[tuple[int, Seat], Chooser]) -> RobotReview:
    rounds = (each._replace(chooser=choosers.get((each.round, each.seat), "person")) for each in robot.rounds)
    return robot._replace(rounds=tuple(rounds))


def _others_who_chose(said: _Said) -> Iterator[Chooser]:
    if said.answer is None:
        yield "nobody"
        return
    choice = read_answer(said.answer).choice
    if choice is None or isinstance(choice, Picked):
        return
    if not said.by_person or is_by_stand_in(said.answer):
        yield "bot"
    elif is_by_timer(said.answer) or (isinstance(choice, Program) and None in choice.cards):
        yield "timer"


def _programs(answers: Sequence[_Said]) -> dict[Seat, Program]:
    choices = ((said.seat, read_answer(said.answer).choice) for said in answers)
    return {seat: choice for seat, choice in choices if isinstance(choice, Program)}
