"""The rounds that a robot can expect still to need, if it plays its best and has the board to itself."""

from collections.abc import Iterator, Sequence

import numpy as np

from roborally.bots.hard.forecast import Branches
from roborally.bots.hard.grid import FACINGS, MOTION_NUMBER, Rounds
from roborally.bots.hard.hands import bag_of_each_program
from roborally.bots.move_table import MOTION_OF, SAMPLES, Pose
from roborally.bots.setups import Play
from roborally.coach import iteration
from roborally.coach.findings import Outlook
from roborally.coach.hands import best_in_hands, deals_of
from roborally.coach.iteration import Table
from roborally.coach.round_model import Positions, RoundModel, round_model
from roborally.engine.board import Board
from roborally.engine.cards import REGISTERS
from roborally.engine.geometry import Square
from roborally.engine.settings import Settings
from roborally.engine.state import FULL_HAND, Robot, State
from roborally.engine.variants.rotating_boards import board_at

ROUNDS_AHEAD = 4  # moving flags are followed this far beyond the last round played


class RoundValues:
    """What positions are worth as one round begins, and as it ends."""

    def __init__(self, model: RoundModel, table: Table, later: Table) -> None:
        self.model, self._table = model, table
        self.end_scores = iteration.end_scores(model, later)

    def powered_down(self, robot: Robot) -> float:
        return float(self._table.powered_down[robot.flags, self._pose(robot)])

    def running(self, robot: Robot) -> float:
        """The table takes locked registers to hold any cards, so a robot that has some is looked at anew."""
        if not robot.locked or not all(robot.registers[at] for at in robot.locked):
            return float(self._table.running[robot.flags, robot.damage, self._pose(robot)])
        ends, weights = self._best_ends(robot)
        down = self._table.powered_down[robot.flags, self._pose(robot)]
        return float(iteration.before_deal(self.model, self.end_scores[ends], weights, robot.damage, down))

    def outlook(self, robot: Robot, flag: Square) -> Outlook:
        """`flag` is the running robot's next. A wreck counts as the farthest square from it."""
        grid, (ends, weights) = self.model.grid, self._best_ends(robot)
        distances = grid.move_table.distances((flag,))
        farthest = max(distances.values())
        steps = np.array([*(distances.get(each, farthest) for each in grid.squares), farthest])
        taken = ends.flags > robot.flags
        chance = min(1, max(0, float(weights @ taken)))
        return Outlook(chance, float(weights @ np.where(taken, 0, steps[ends.pose // FACINGS])))

    def _best_ends(self, robot: Robot) -> tuple[Positions, Rounds]:
        """Where the best program of each hand leads, with the weights of the hands."""
        free = REGISTERS - len(robot.locked)
        ends = self.ends(robot, _any_program(robot))[-1]
        deals = deals_of(max(free, FULL_HAND - robot.damage), free)
        order = self.end_scores[ends].argsort(kind="stable")
        _bags, ranks = np.unique(bag_of_each_program(free)[order], return_index=True)
        return ends.take(order[best_in_hands(ranks.astype(np.uint16), deals)]), deals.weights

    def ends(self, robot: Robot, tree: Sequence[Branches]) -> list[Positions]:
        """Where the programs of a tree have got to, after each phase."""
        at, phases = Positions(*np.array([[robot.flags], [robot.damage], [self._pose(robot)]])), []
        for register, (plays, parent, play) in enumerate(tree):
            motions = np.array([MOTION_NUMBER[each.motion] for each in plays])[play]
            phases.append(at := self.model.after_phase(at.take(parent), register, motions, robot.flags))
        return phases

    def _pose(self, robot: Robot) -> int:
        """A board can turn a pit under an archive, for which the nearest floor then stands in."""
        grid = self.model.grid
        return grid.number[Pose(grid.squares[grid.square_number(robot.square)], robot.facing)]


class Values:
    """The values of one race. They are the same in every round, unless the flags move or a board turns."""

    def __init__(self, board: Board, settings: Settings, first: State, last_round: int) -> None:
        self.board, self.settings = board, settings
        self._models = {first.round: round_model(board, settings, first.flags)}
        if first.flags:  # the state holds them only if they can move
            for number in range(first.round, last_round + ROUNDS_AHEAD):
                self._models[number + 1] = round_model(board, settings, self._models[number].flags_afterward)
        self._by_round: dict[int, RoundValues] = {}
        self._by_board: dict[Board, RoundValues] = {}

    @property
    def steps(self) -> int:
        """How many times `prepare` yields."""
        return len(self.board.flags) + len(self._models) - 1

    def prepare(self) -> Iterator[None]:
        """Settles the table for the last round, and works backward from it."""
        *earlier, (_, model) = self._models.items()
        table = Table.empty(model)
        yield from iteration.settle(model, table)
        self._by_board[self.board] = RoundValues(model, table, table)
        for number, model in reversed(earlier):
            later, table = table, iteration.one_round_earlier(model, table)
            self._by_round[number] = RoundValues(model, table, later)
            yield

    def of_round(self, number: int, state: State) -> RoundValues:
        """With the board as it lies in this state, and as if it would never turn again."""
        board = board_at(self.board, state)
        if board == self.board and number in self._by_round:
            return self._by_round[number]
        if board not in self._by_board:
            model = round_model(board, self.settings, state.flags)
            table = Table.empty(model)
            list(iteration.settle(model, table))
            self._by_board[board] = RoundValues(model, table, table)
        return self._by_board[board]


def _any_program(robot: Robot) -> list[Branches]:
    """The tree of all programs. A program's number has a digit for each open register: its kind of card."""
    tree, count = [], 1
    for at, held in enumerate(robot.registers):
        plays = [Play(MOTION_OF[card]) for card in ((held,) if held and at in robot.locked else SAMPLES)]
        tree.append(Branches(plays, *np.indices((count, len(plays))).reshape(2, -1)))
        count *= len(plays)
    return tree
