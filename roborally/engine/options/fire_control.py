"""Fire Control: one point of a laser hit strips an Option or pins a register, and nothing prevents it."""

from collections.abc import Iterator

from msgspec.structs import replace

from roborally.engine.amendments import Hit, Option
from roborally.engine.cards import REGISTERS
from roborally.engine.damage import fill_locks
from roborally.engine.deciding import by_order, decide
from roborally.engine.events import Event
from roborally.engine.game import Finding, Game, Rule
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
    """Trades a point of each hit by the main laser for one of the target's Options, or a locked register."""

    name = "fire_control"
    orders = ("ask", "never")

    def before_damage(self, game: Game, robot: Robot, hits: list[Hit]) -> Rule:
        for at, hit in enumerate(hits):
            if (
                hit.laser_of == robot.seat
                and not hit.from_rear
                and (pick := (yield from self._pick(game, hit, robot.seat)))
            ):
                hits[at] = replace(hit, points=hit.points - 1)
                yield OptionUsed(robot.seat, self.name)
                yield from _strike(game, hit.target, pick)

    def _pick(self, game: Game, hit: Hit, seat: Seat) -> Finding[Pick | None]:
        """Either robot may retire while a question is open."""
        picks = tuple(_picks(victim := game.robot(hit.target)))
        if not (picks and victim.on_board and game.robot(seat).on_board):
            return None
        picked = yield from decide(game, [by_order(game, AskOption(seat, self.name, picks))])
        return picked[seat][0] if picked and game.robot(hit.target).on_board else None


def _picks(victim: Robot) -> Iterator[Pick]:
    yield from (Pick(held.name, victim.seat) for held in victim.options)
    yield from (Pick(target=victim.seat, register=at) for at in range(REGISTERS) if at not in victim.locked)


def _strike(game: Game, victim: Seat, pick: Pick) -> Rule:
    if pick.register is None:
        yield OptionLost(victim, pick.option, "stripped")
    else:
        yield Pinned(victim, pick.register)
        yield from fill_locks(game, victim)
