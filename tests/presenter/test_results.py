"""The podium, the routes and the awards."""

from functools import cache
from itertools import pairwise

import pytest
from msgspec.structs import replace

from roborally import bots
from roborally.engine.events import (
    Cause,
    Damaged,
    Destroyed,
    Fate,
    Fired,
    Move,
    Moved,
    RaceEnded,
    RoundBegan,
    Shot,
)
from roborally.engine.geometry import Direction
from roborally.engine.race import Moment, Race, play_out
from roborally.engine.reasons import ShotDown
from roborally.engine.settings import Settings
from roborally.engine.state import Result
from roborally.engine.variants.capture_the_flag import FlagPickedUp
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.presenter.context import ScreenHooks
from roborally.presenter.panels.awards import awards_of
from roborally.presenter.table import TablePresenter
from tests.ui.staged import NAMES, StagedTable

NORTH = Direction("N")


@cache
def played(course, seed=1, robots=4):
    """All the moments of a race between bots."""
    race = Race(StagedTable(course, names=NAMES[:robots]).view.race.board, Settings(), robots)
    return tuple(moment for each in play_out(race, bots.choose, seed) for moment in each.moments)


def results_of(course, moments):
    table = StagedTable(course, names=NAMES[: len(moments[-1].state.robots)])
    table.change(moments=moments, prompts=(), live_from=len(moments))
    presenter = TablePresenter(table, ScreenHooks(None, lambda alert: None, None))
    while not presenter.results:
        presenter.update(60_000)
    return presenter.results


def staged_race(*happenings, course="Ring Road", home=(), winners=(0,)):
    """Each is an event, an event with its reason, or the number of flags that each robot has by then."""
    race = StagedTable(course, names=NAMES[:4]).view.race
    moments = list(race.moments)
    for each in happenings:
        state = moments[-1].state
        if isinstance(each, list):
            for seat, flags in enumerate(each):
                state = state.with_robot(seat, flags=flags)
            each = RoundBegan(state.round + 1)
        event, reason = each if isinstance(each, tuple) else (each, None)
        moments.append(Moment(event, event.apply(state), reason))
    state = moments[-1].state
    for seat in home:
        state = state.with_robot(seat, finished=True, flags=3, last_touch=(9, 1))
    end = RaceEnded(Result((*winners, *(seat for seat in range(4) if seat not in winners)), winners))
    return replace(race, moments=(*moments, Moment(end, end.apply(state))))


def hits(shooter, target, times):
    square = StagedTable().view.race.board.flags[0]
    return Fired((Shot(square, NORTH, square, 1, shooter, target),) * times)


def moves(cause, seats, times):
    square = StagedTable().view.race.board.flags[0]
    return [Moved(cause, tuple(Move(seat, square, NORTH) for seat in seats))] * times


def awarded(*happenings, **options):
    return [(each.seat, each.title, each.reason) for each in awards_of(staged_race(*happenings, **options))]


def test_an_award_takes_a_clear_lead_and_enough_of_it():
    assert awarded(hits(1, 0, 5), hits(2, 0, 4)) == [(1, "Sharpshooter", "Hit rivals 5 times")]
    assert awarded(hits(1, 0, 5), hits(2, 0, 5)) == []
    assert awarded(hits(1, 0, 4), hits(None, 0, 9)) == []
    assert awarded(hits(0, 2, 9), course="Peloton") == []  # a teammate is no rival


def test_no_robot_gets_two_awards_and_none_goes_to_a_runner_up():
    wreck = (Destroyed(3, Fate.DAMAGE), ShotDown((1,)))
    assert awarded(hits(1, 3, 9), hits(2, 3, 8), wreck) == [(1, "Demolisher", "Wrecked 1 rival")]


def test_pushes_and_rides_are_counted_for_the_right_robot():
    assert awarded(*moves(Cause.CARD, (2, 0, 1), 2), *moves(Cause.EXPRESS, (3,), 20)) == [
        (2, "Bulldozer", "Pushed rivals 4 squares"),
        (3, "Commuter", "Rode belts for 20 squares"),
    ]


def test_a_comeback_and_a_lead_from_the_start_must_end_at_home():
    behind, ahead = [0, 1, 1, 1], [1, 0, 0, 0]
    assert awarded(behind, behind, ahead, home=(0,)) == [(0, "Comeback", "From 4th to 1st")]
    assert awarded(behind, ahead, ahead, home=(0,)) == []
    assert awarded(ahead, ahead, ahead, home=(0,)) == [(0, "Front runner", "Led after every round")]
    assert awarded(ahead, ahead, ahead) == awarded(behind, behind, ahead) == []


def test_damage_at_the_finish_earns_an_award_at_either_extreme():
    others = [Damaged(seat, 1) for seat in (1, 2, 3)]
    assert awarded(*others, home=(0,)) == [(0, "Unscathed", "Alone without a scratch")]
    assert awarded(*others[1:], home=(0,)) == []
    assert awarded(Damaged(0, 8), home=(0,)) == [(0, "By a thread", "Home with 8 damage")]


def test_joint_winners_share_the_top_step_and_nobody_is_second():
    results = results_of("Ring Road", staged_race(home=(0, 1), winners=(0, 1)).moments)
    assert [(each.place, each.name, each.outcome) for each in results.podium()] == [
        (1, "Ada and Bo", "Home in round 9"),
        (3, "Chidi", "0 of 3 flags"),
    ]
    assert results_of("Ring Road", staged_race(winners=()).moments).podium() == []


def test_a_blocker_stands_beside_its_racer_and_goes_unnamed():
    steps = results_of("Toll Gates", staged_race(course="Toll Gates").moments).podium()
    assert [(each.name, set(each.seats)) for each in steps] == [("Ada", {0, 2}), ("Bo", {1, 3})]


def test_a_route_passes_every_flag_and_breaks_at_every_wreck():
    moments = played("Colander")
    results = results_of("Colander", moments)
    winner = results.routes[results.winners[0]]
    assert set(results.context.race.board.flags) <= {square for leg in winner.legs for square in leg}
    wrecks = [event.seat for event, _ in moments if isinstance(event, Destroyed)]
    assert wrecks
    for robot, route in zip(moments[-1].state.robots, results.routes, strict=True):
        assert len(route.wrecks) == wrecks.count(robot.seat)
        assert len(route.legs) == len(route.wrecks) + robot.on_board
        assert all(a.steps_to(b) == 1 for leg in route.legs for a, b in pairwise(leg))


@pytest.mark.parametrize(
    ("course", "last_by", "deed"),
    [
        ("Border Raid", FlagPickedUp, "{} captured the flag"),
        ("Switchboard", FlagClaimed, "{} claimed the last flag"),
        ("Peloton", None, "{} touched the last flag"),
    ],
)
def test_a_teams_results_say_who_won_it_for_them(course, last_by, deed):
    moments = played(course)
    results, robots = results_of(course, moments), moments[-1].state.robots
    if last_by:
        doers = [each.seat for each, _ in moments if isinstance(each, last_by)]
        seat = [each for each in doers if each in results.winners][-1]
    else:
        (seat,) = (robot.seat for robot in robots if robot.finished)
    assert results.deed == deed.format(NAMES[seat])
    assert [len(step.seats) for step in results.podium()] == [2, 2]
    captors = [row.seat for row in results.rows() if row.outcome == "Captured the flag"]
    assert captors == ([seat] if last_by is FlagPickedUp else [])
