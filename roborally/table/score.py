"""The table's score, which is kept by person and passed on from race to race."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import force_setattr

from net.hashing import Count, Data
from roborally.engine.state import Seat, State
from roborally.table.people import PersonKey
from roborally.table.players import MAX_NAME, Player, clean_text

MAX_SCORERS = 100  # beyond this, those with the fewest points are forgotten, unless they have just raced


class ScoreLine(Data, frozen=True):
    name: str  # the latest, by which someone who has lost their key finds their line
    points: Count = 0
    is_bot: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_text(self.name, MAX_NAME))


class Score(Data, frozen=True):
    """The points of all who have raced at a table. Each line is under a key from `scorer`."""

    races: Count = 0
    lines: Annotated[dict[PersonKey, ScoreLine], Meta(max_length=MAX_SCORERS)] = field(default_factory=dict)

    def points_of(self, key: PersonKey) -> int:
        return self.lines[key].points if key in self.lines else 0

    def with_new_key(self, old: PersonKey, new: PersonKey) -> "Score":
        if old == new or old not in self.lines:
            return self
        line = ScoreLine(self.lines[old].name, self.points_of(old) + self.points_of(new))
        return Score(self.races, {key: each for key, each in self.lines.items() if key != old} | {new: line})

    def after_race(self, earned: Sequence[tuple[PersonKey, ScoreLine]]) -> "Score":
        lines = dict(sorted(self.lines.items(), key=lambda each: (each[1].points, each[0])))
        for key, line in earned:
            before = lines.pop(key).points if key in lines else 0
            lines[key] = ScoreLine(line.name, before + line.points, line.is_bot)
        return Score(self.races + 1, dict(list(lines.items())[-MAX_SCORERS:]))


def scorer(person: PersonKey | None, player: Player) -> PersonKey:
    """A bot has no key, so it is known by its robot."""
    return person or f"bot/{player.model}"


def finishing_order(state: State) -> tuple[Seat, ...]:
    """The engine's places, except that among equal flags a robot that is out comes after one that is not.

    The engine's own order is hashed, so it cannot change. It also decides who wins, and how teams rank.
    """
    assert state.result
    places, winners = state.result.places, state.result.winners
    if any(robot.team is not None for robot in state.robots):
        return places

    def rank(seat: Seat) -> tuple[bool, int, bool]:
        robot = state.robots[seat]
        return seat not in winners, -robot.flags, not (robot.racing or robot.finished)

    return tuple(sorted(places, key=rank))


def points_earned(state: State, racers: Sequence[Seat]) -> Mapping[Seat, int]:
    """A point for every robot beaten, and one more for a win. Nobody beats a teammate or a joint winner."""
    assert state.result
    order = [state.robots[seat] for seat in finishing_order(state) if seat in racers]
    winners, points = state.result.winners, {}
    for ahead, robot in enumerate(order):
        behind = (other for other in order[ahead + 1 :] if other.seat not in winners)
        beaten = sum(robot.team is None or other.team != robot.team for other in behind)
        points[robot.seat] = beaten + (robot.seat in winners)
    return points
