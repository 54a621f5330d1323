"""A few awards for a race that has ended. Each goes to the one robot that did most, if that was much."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from roborally.engine.events import Cause, Damaged, Destroyed, Fired, Moved, RoundBegan
from roborally.engine.objectives import place_of
from roborally.engine.standings import live_places
from roborally.engine.state import Seat
from roborally.presenter.panels.standings import ordinal
from roborally.presenter.statistics.wrecks import wrecks_in
from roborally.table.views import RaceView
from roborally.words import _, ngettext

MOST = 3
SETTLED = 2  # rounds, before which a place says more about the dock than about the driving


class Award(NamedTuple):
    seat: Seat
    title: str
    reason: str
    icon: str


def awards_of(race: RaceView) -> list[Award]:
    """The rarest first, and at most one for each robot. None is passed down to a runner-up."""
    by_seat: dict[Seat, Award] = {}
    for judge in _JUDGES if len(race.seats) > 1 else ():
        for award in judge(race):
            by_seat.setdefault(award.seat, award)
    return list(by_seat.values())[:MOST]


def _leader(counts: Mapping[Seat, int], at_least: int) -> Iterator[tuple[Seat, int]]:
    """Nobody, if there is a tie."""
    most = max(counts.values(), default=0)
    leaders = [seat for seat, count in counts.items() if count == most]
    if most >= at_least and len(leaders) == 1:
        yield leaders[0], most


def _are_rivals(race: RaceView, one: Seat, other: Seat) -> bool:
    robots = race.moments[-1].state.robots
    return one != other and not robots[one].sides_with(robots[other])


def _places_after_each_round(race: RaceView) -> dict[Seat, list[int]]:
    """Of those who got home, in a race without teams."""
    starts = (state for event, state in race.moments if isinstance(event, RoundBegan) and event.round > 1)
    places = [live_places(race.board, state) for state in starts]
    home = (robot.seat for robot in race.moments[-1].state.robots if robot.finished and robot.team is None)
    return {seat: [each[seat] for each in places] for seat in home}


def _comeback(race: RaceView) -> Iterator[Award]:
    state = race.moments[-1].state
    worst = {
        seat: max(places[SETTLED - 1 :], default=0) for seat, places in _places_after_each_round(race).items()
    }
    gains = {seat: place - place_of(state, seat) for seat, place in worst.items()}
    for seat, gain in _leader(gains, max(2, len(race.seats) // 2)):
        reason = _("From {worst} to {final}").format(
            worst=ordinal(worst[seat]), final=ordinal(worst[seat] - gain)
        )
        yield Award(seat, _("Comeback"), reason, "icon-skip")


def _front_runner(race: RaceView) -> Iterator[Award]:
    for seat, places in _places_after_each_round(race).items():
        if len(places) >= 3 and set(places) == {1} and place_of(race.moments[-1].state, seat) == 1:
            yield Award(seat, _("Front runner"), _("Led after every round"), "icon-crown")


def _demolisher(race: RaceView) -> Iterator[Award]:
    wrecks = wrecks_in(race.moments)
    counts = Counter(by for wreck in wrecks for by in wreck.by if _are_rivals(race, by, wreck.seat))
    for seat, count in _leader(counts, 1):
        reason = ngettext("Wrecked {count} rival", "Wrecked rivals {count} times", count)
        yield Award(seat, _("Demolisher"), reason.format(count=count), "icon-damage")


def _by_a_thread(race: RaceView) -> Iterator[Award]:
    damage: dict[Seat, int] = {}
    for _event, state in race.moments:
        for robot in state.robots:
            if robot.finished:
                damage.setdefault(robot.seat, robot.damage)
    for seat, count in _leader(damage, 7):
        yield Award(seat, _("By a thread"), _("Home with {count} damage").format(count=count), "icon-life")


def _bulldozer(race: RaceView) -> Iterator[Award]:
    moves = (
        event.moves
        for event, _state in race.moments
        if isinstance(event, Moved) and event.cause is Cause.CARD
    )
    counts = Counter(
        own.seat for own, *pushed in moves for each in pushed if _are_rivals(race, own.seat, each.seat)
    )
    for seat, count in _leader(counts, 4):
        reason = _("Pushed rivals {count} squares").format(count=count)
        yield Award(seat, _("Bulldozer"), reason, "icon-move")


def _unscathed(race: RaceView) -> Iterator[Award]:
    hurt = {event.seat for event, _state in race.moments if isinstance(event, Damaged | Destroyed)}
    whole = {robot.seat: robot.finished for robot in race.moments[-1].state.robots if robot.seat not in hurt}
    if len(whole) == 1 and all(whole.values()):
        yield Award(next(iter(whole)), _("Unscathed"), _("Alone without a scratch"), "icon-ready")


def _sharpshooter(race: RaceView) -> Iterator[Award]:
    shots = (shot for event, _state in race.moments if isinstance(event, Fired) for shot in event.shots)
    counts = Counter(
        shot.shooter
        for shot in shots
        if shot.shooter is not None
        and shot.target is not None
        and _are_rivals(race, shot.shooter, shot.target)
    )
    for seat, count in _leader(counts, 5):
        yield Award(seat, _("Sharpshooter"), _("Hit rivals {count} times").format(count=count), "icon-aim")


def _commuter(race: RaceView) -> Iterator[Award]:
    rides = (event for event, _state in race.moments if isinstance(event, Moved))
    counts = Counter(
        move.seat for each in rides if each.cause in (Cause.BELT, Cause.EXPRESS) for move in each.moves
    )
    for seat, count in _leader(counts, 20):
        yield Award(seat, _("Commuter"), _("Rode belts for {count} squares").format(count=count), "icon-next")


_JUDGES: tuple[Callable[[RaceView], Iterator[Award]], ...] = (
    _comeback,
    _demolisher,
    _by_a_thread,
    _front_runner,
    _unscathed,
    _bulldozer,
    _sharpshooter,
    _commuter,
)
