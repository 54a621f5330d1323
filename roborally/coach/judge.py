"""Splits what a round cost a robot into luck, choice and rivals."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from roborally.bots.move_table import move_table_of
from roborally.coach.detours import detour_of
from roborally.coach.findings import AS_GOOD, Costs, Line, RobotRound
from roborally.coach.played import PlayedRound
from roborally.coach.search import shortlist
from roborally.coach.traces import Trace, alone, trace_of
from roborally.coach.values import Values
from roborally.engine import events
from roborally.engine.cleanup import REENTRY_DAMAGE, reentry_places
from roborally.engine.dealing import may_power_down_with
from roborally.engine.game import Game, flag_squares
from roborally.engine.geometry import Direction
from roborally.engine.questions import Place
from roborally.engine.state import EMPTY_REGISTERS, Robot, Seat, State
from roborally.engine.variants.hardships import SlowReentry
from roborally.engine.variants.rotating_boards import board_at

TIE = 1e-3  # rounds by which another program must be better


def judge(values: Values, played: PlayedRound, seat: Seat) -> RobotRound:
    """For a robot that is in the race as the round begins, and does not retire in it."""
    return _Judge(values, played, seat).finding()


class _Judge:
    """Values one robot's round at five points: dealt, best, planned, ended, and ready for the next deal."""

    def __init__(self, values: Values, played: PlayedRound, seat: Seat) -> None:
        self._values, self._played, self._seat = values, played, seat
        self._dealt, self._start = played.dealt.robots[seat], played.start.robots[seat]
        self._game = Game(board_at(values.board, played.dealt), values.settings, played.dealt)

    def finding(self) -> RobotRound:
        played, seat = self._played, self._seat
        before = self._before_deal(played.number, played.dealt)
        trace, end = self._run_alone(played.start)
        planned = self._line(trace, end, self._start.announced)
        replanned = self._with_best_announcement(trace, end)
        others = [self._with_best_announcement(*self._run_alone(each)) for each in self._other_starts()]
        best = _best(replanned, others)
        if best is not replanned and planned.to_go - best.to_go >= AS_GOOD:
            planned, best = self._with_outlook(planned), self._with_outlook(best)
        real = self._real()
        after = real.to_go if played.end.result else self._before_deal(played.number + 1, played.end)
        # A plan that gives up the last life can be the shortest way on paper.
        least = min(best.to_go, planned.to_go)
        costs = Costs(
            luck=1 + least - before,
            choice=planned.to_go - least + after - real.to_go,
            rivals=real.to_go - planned.to_go,
        )
        return RobotRound(
            played.number,
            seat,
            before,
            after,
            costs,
            planned,
            real,
            best,
            detour_of(self._game.board, planned.trace, real.trace, played.phases),
            announcing=planned.to_go - replanned.to_go,
            cleaning_up=after - real.to_go,
            wakes=played.end.robots[seat].running,
            is_doomed=all(each.trace.wreck for each in (planned, *others)),
        )

    def _other_starts(self) -> Iterator[State]:
        """The round's start with each promising program, or a power down, in place of the plan."""
        played, seat, dealt, start = self._played, self._seat, self._dealt, self._start
        if not dealt.running:
            return
        kept = tuple(each for each in start.pairs if dealt.registers[each.register])
        robot = replace(
            start if start.running else dealt, registers=dealt.registers, pairs=kept, announced=False
        )
        values = self._values.of_round(played.number, played.dealt)
        for registers in shortlist(values, robot, played.hand(seat), start.registers):
            yield _with_robot(played.start, replace(robot, registers=registers))
        if self._game.settings.power_down == "immediate" and may_power_down_with(self._game, dealt.damage):
            yield events.PoweredDown(seat).apply(played.start)

    def _real(self) -> Line:
        """If a win cut the round short, the robot is taken to play out the rest alone."""
        played, seat = self._played, self._seat
        trace, end = trace_of(played.start, played.phases, seat), played.phases[-1].state
        if end.result and not trace.end.finished:
            end = self._run_alone(end)[1]
        line = self._line(trace, end, self._start.announced)
        for before, event in played.cleanup():
            if isinstance(event, events.Reentered) and event.seat == seat:
                game = Game(board_at(self._values.board, before), self._game.settings, before)
                places = reentry_places(game, before.robots[seat].archive)
                return line._replace(to_go=self._reentering(played.number + 1, before, places, event.damage))
        return line

    def _run_alone(self, start: State) -> tuple[Trace, State]:
        moments = alone(self._values.board, self._game.settings, start, self._seat)
        return trace_of(start, moments, self._seat), moments[-1].state if moments else start

    def _with_best_announcement(self, trace: Trace, end: State) -> Line:
        lines = [self._line(trace, end, announces=False)]
        is_asked = self._game.settings.power_down == "announced" and trace.start.running
        if is_asked and may_power_down_with(self._game, trace.start.damage):
            lines.append(self._line(trace, end, announces=True))
        return min(lines, key=lambda line: line.to_go)

    def _line(self, trace: Trace, end: State, announces: bool) -> Line:
        """Whatever is still to be chosen in the cleanup is taken to be chosen well."""
        robot, number = end.robots[self._seat], self._played.number + 1
        forced = robot.announced and not trace.start.announced  # by an Option
        if robot.finished or not robot.on_board:
            return Line(trace, self._before_deal(number, end))
        values = self._values.of_round(number, end)
        if announces or forced:
            to_go = values.powered_down(robot)
        elif robot.powered_down and may_power_down_with(self._game, robot.damage):
            to_go = min(values.running(robot), values.powered_down(robot))
        else:
            to_go = values.running(robot)
        board = values.model.board
        flag = flag_squares(board, end)[robot.flags] or board.flags[robot.flags]
        return Line(trace, to_go, announces, move_table_of(board).distances((flag,)).get(robot.square))

    def _with_outlook(self, line: Line) -> Line:
        robot = line.trace.end
        if not robot.running or robot.finished or line.announces:
            return line
        values = self._values.of_round(self._played.number + 1, self._played.dealt)
        return line._replace(outlook=values.outlook(robot, values.model.flag_at_end(robot.flags)))

    def _before_deal(self, number: int, state: State) -> float:
        """The rounds to go as that round begins. A robot that is out is valued as if it had another life."""
        robot = state.robots[self._seat]
        if robot.finished:
            return 0
        if robot.on_board:
            values = self._values.of_round(number, state)
            return values.powered_down(robot) if robot.powered_down else values.running(robot)
        mark = robot.marked(SlowReentry.name)
        missed = max(0, mark.number + 1 - number) if mark else 0
        places = [(robot.archive, facing) for facing in Direction]
        return missed + self._reentering(number + missed, state, places, REENTRY_DAMAGE)

    def _reentering(self, number: int, state: State, places: Iterable[Place], damage: int) -> float:
        """The rounds to go from the best of these places."""
        values, wreck = self._values.of_round(number, state), state.robots[self._seat]
        robots = [
            replace(wreck, square=square, facing=facing, damage=damage, registers=EMPTY_REGISTERS, pins=())
            for square, facing in places
        ]
        ways = [values.running, *([values.powered_down] if may_power_down_with(self._game, damage) else [])]
        return min(way(robot) for robot in robots for way in ways)


def _with_robot(state: State, robot: Robot) -> State:
    return replace(state, robots=tuple(robot if each.seat == robot.seat else each for each in state.robots))


def _best(played: Line, others: Sequence[Line]) -> Line:
    """It is the played program unless another does better. A wreck comes last among the others."""
    best = min(others, key=lambda line: (bool(line.trace.wreck), line.to_go), default=played)
    is_thrown_away = played.trace.end.lives == 0 != best.trace.end.lives
    return played if played.to_go < best.to_go + TIE and not is_thrown_away else best
