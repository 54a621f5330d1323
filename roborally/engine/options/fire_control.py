"""Fire Control: one point of one laser hit strips an Option or pins a register, and nothing prevents it."""

from collections.abc import Iterator

from msgspec.structs import replace

from roborally.engine.amendments import Hit, Option
from roborally.engine.cards import REGISTERS
from roborally.engine.damage import fill_locks
from roborally.engine.deciding import by_order, decide
from roborally.engine.events import Event
from roborally.engine.game import Game, Rule
from roborally.engine.option_events import OptionLost, OptionUsed
from roborally.engine.questions import AskOption, Pick
from roborally.engine.state import Robot, Seat, State


class Pinned(Event, frozen=True):
    """A point of damage, which locks this register until it is repaired."""

    seat: Seat
    register: int  # from 0

    def apply(self, state: State) -> State:
        robot = state.robots[self.seat]
        return state.with_robot(self.seat, damage=robot.damage + 1, pins=(*robot.pins, self.register))


class FireControl(Option):
    """Trades a point of a laser hit for one of the target's Options, or a lock on a register."""

    name = "fire_control"
    orders = ("ask", "never")

    def before_damage(self, game: Game, robot: Robot, hits: list[Hit]) -> Rule:
        own = {hit.target: hit for hit in hits if hit.laser_of == robot.seat}
        if not (picks := tuple(pick for seat in own for pick in _picks(game.robot(seat)))):
            return
        picked = yield from decide(game, [by_order(game, AskOption(robot.seat, self.name, picks))])
        for pick in picked.get(robot.seat, ()):
            if pick.target is not None and game.robot(pick.target).on_board:
                hit = own[pick.target]
                hits[hits.index(hit)] = replace(hit, points=hit.points - 1)
                yield OptionUsed(robot.seat, self.name)
                yield from _strike(game, pick.target, pick)


def _picks(victim: Robot) -> Iterator[Pick]:
    yield from (Pick(held.name, victim.seat) for held in victim.options)
    yield from (Pick(target=victim.seat, register=at) for at in range(REGISTERS) if at not in victim.locked)


def _strike(game: Game, victim: Seat, pick: Pick) -> Rule:
    if pick.register is None:
        yield OptionLost(victim, pick.option, "stripped")
    else:
        yield Pinned(victim, pick.register)
        yield from fill_locks(game, victim)
