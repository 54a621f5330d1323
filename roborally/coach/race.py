"""The review of a whole race."""

from collections.abc import Iterator, Sequence

from roborally.bots.move_table import move_table_of
from roborally.coach.findings import RobotReview, RobotRound
from roborally.coach.judge import judge
from roborally.coach.played import PlayedRound
from roborally.coach.values import Values
from roborally.engine.board import Board
from roborally.engine.settings import Settings
from roborally.engine.state import Seat, State

ROUNDS_TO_A_STEP = 6  # one step of `Values.prepare` takes as long as judging this many rounds


def flag_out_of_reach(board: Board, start: State) -> int | None:
    """The number of the first flag to which some robot has no way, so that its rounds to go have no end."""
    for number, flag in enumerate(board.flags, 1):
        steps = move_table_of(board).distances((flag,))
        if any(robot.archive not in steps for robot in start.robots):
            return number
    return None


class Coach:
    """Reviews the rounds of one race, of which there must be at least one."""

    def __init__(self, board: Board, settings: Settings, rounds: Sequence[PlayedRound]) -> None:
        self._values = Values(board, settings, rounds[0].dealt, rounds[-1].number)
        self._rounds = rounds
        self._found: list[list[RobotRound]] = [[] for _robot in rounds[0].dealt.robots]  # by seat

    def work(self) -> Iterator[float]:
        """Yields the share that is done."""
        prepared = ROUNDS_TO_A_STEP * self._values.steps
        total = prepared + len(self._rounds)
        for done, _ in enumerate(self._values.prepare(), 1):
            yield ROUNDS_TO_A_STEP * done / total
        for done, played in enumerate(self._rounds, 1):
            for seat, found in enumerate(self._found):
                if played.dealt.robots[seat].racing and not played.end.robots[seat].retired:
                    found.append(self.judge(played, seat))
            yield (prepared + done) / total

    def judge(self, played: PlayedRound, seat: Seat) -> RobotRound:
        """Once the work is done, this can be another playing of one of the rounds."""
        return judge(self._values, played, seat)

    def reviews(self) -> tuple[RobotReview, ...]:
        """By seat, once the work is done."""
        return tuple(RobotReview(seat, tuple(found)) for seat, found in enumerate(self._found))
