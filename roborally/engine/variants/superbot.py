"""Only the SuperBot earns flags, and whoever brings it down takes the title."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from roborally.engine.amendments import CourseRule, Effect, Gun, Hit, Objective
from roborally.engine.board import Board
from roborally.engine.events import Cause, Move, Repaired
from roborally.engine.game import Game, Rule
from roborally.engine.movement import pushed_by
from roborally.engine.option_events import Marked, Unmarked
from roborally.engine.reasons import AsSuperBot
from roborally.engine.state import Mark, Robot, Seat, State

ATTACKED = "attacked"  # a mark on the SuperBot from each robot that has shot, pushed or rammed it


class SuperBotRace(CourseRule):
    """A race in which only the holder of the title earns flags."""

    name = "superbot"
    decides_winner = True

    def set_up(self, game: Game) -> Rule:
        yield Marked(game.state.in_dock_order()[0].seat, Mark(Title.name, lasting=True))

    def begin_phase(self, game: Game) -> Rule:
        for robot in game.state.robots:
            if robot.retired and robot.marked(Title.name):
                yield from _pass_title(game, robot)

    def before_moves(self, game: Game, cause: Cause, moves: Sequence[Move], by: Seat | None) -> Rule:
        for seat in pushed_by(by, moves)[:1]:
            if game.robot(seat).marked(Title.name):
                yield Marked(seat, Mark(ATTACKED, by, lasting=True))

    def earns_flags(self, robot: Robot) -> bool:
        return robot.marked(Title.name) is not None

    def objectives(
        self, board: Board, state: State, robot: Robot, usual: Iterable[Objective]
    ) -> Iterable[Objective]:
        superbot = next((each for each in state.robots if each.marked(Title.name)), robot)
        if superbot.seat == robot.seat:
            return usual
        return [Objective(superbot.square, "hunt")] if superbot.on_board else []


class Title(Effect):
    """The SuperBot's title: doubled lasers and a full repair each round, until it is destroyed."""

    name = "title"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, doubled=True)

    def before_damage(self, game: Game, robot: Robot, hits: list[Hit]) -> Rule:
        """Among those who shoot together, the lowest card is the last."""
        shooters = [
            game.robot(hit.laser_of) for hit in hits if hit.target == robot.seat and hit.laser_of is not None
        ]
        for shooter in sorted(shooters, key=lambda each: -(each.registers[game.state.phase - 1] or 0)):
            yield Marked(robot.seat, Mark(ATTACKED, shooter.seat, lasting=True))

    def before_strike(self, game: Game, robot: Robot, by: Seat) -> Rule:
        yield Marked(robot.seat, Mark(ATTACKED, by, lasting=True))

    def on_destroyed(self, game: Game, robot: Robot) -> Rule:
        yield from _pass_title(game, robot)

    def after_service(self, game: Game, robot: Robot) -> Rule:
        if robot.damage:
            yield game.because(Repaired(robot.seat, robot.damage), AsSuperBot())


def _pass_title(game: Game, holder: Robot) -> Rule:
    attackers = [
        game.robot(mark.by) for mark in holder.marks if mark.name == ATTACKED and mark.by is not None
    ]
    docks = game.state.in_dock_order()
    in_line = (*reversed(attackers), holder, *docks[holder.dock :], *docks)
    heir = next((robot for robot in in_line if robot.racing), holder)
    if heir.seat != holder.seat:
        yield Unmarked(holder.seat, ATTACKED)
        yield Unmarked(holder.seat, Title.name)
        yield Marked(heir.seat, Mark(Title.name, holder.seat, lasting=True))
