from functools import partial

import pygame
import pytest
from msgspec.structs import replace

from roborally.courses.library import built_in
from roborally.engine.events import Cause, Destroyed, Fate, Fired, Move, Moved, RaceEnded, Shot
from roborally.engine.geometry import Direction
from roborally.engine.race import Moment
from roborally.engine.settings import Settings
from roborally.engine.state import Result
from roborally.presenter.statistics.scores import Figures, figures_of
from roborally.table.players import Player
from roborally.table.table import Plan, Preferences, Table
from roborally.ui.replay.screen import ReplayScreen
from tests.ui.staged import StagedTable
from tests.ui.test_replay import RECORD

NORTH = Direction("N")


def test_the_figures_count_what_each_robot_did_itself():
    race = StagedTable().view.race
    moments = list(race.moments[:1])
    own, other, _ = (each.square for each in moments[0].state.robots)
    ahead = own.step(NORTH)
    for event in (
        Moved(Cause.CARD, (Move(0, ahead, NORTH), Move(1, other.step(NORTH), NORTH))),
        Moved(Cause.CARD, (Move(0, ahead, Direction("E")),)),
        Moved(Cause.BELT, (Move(0, own, NORTH),)),
        Fired(tuple(Shot(own, NORTH, ahead, 1, *pair) for pair in ((2, 0), (None, 1), (1, None)))),
        Destroyed(1, Fate.PIT),
    ):
        moments.append(Moment(event, event.apply(moments[-1].state)))
    figures = figures_of(replace(race, moments=tuple(moments)))
    assert figures == [Figures(driven=1, pushes=1), Figures(wrecks=1), Figures(hits=1)]


def test_the_results_mark_a_bots_work_and_put_the_living_above_those_who_are_out(staged):
    window, table = staged()
    table.change_seat(2, left_to_bot=True, points=17)
    moments, end = table.view.race.moments, RaceEnded(Result((0, 1, 2), (0,)))
    last = end.apply(moments[-1].state.with_robot(1, lives=0))
    table.change(moments=(*moments, Moment(end, last)), prompts=())
    window.until(lambda: window.race.is_over, ms=5000)
    rows = window.app.screen.presenter.results.rows()
    assert [(row.seat, row.place, bool(row.remark)) for row in rows] == [
        (0, 1, False),
        (2, 2, True),
        (1, 3, False),
    ]
    assert {"Mostly driven by a bot", "17"} <= {text for text, _, _ in window.texts()}


@pytest.mark.parametrize(
    ("rival", "before", "after", "said"),
    [
        ("normal", None, 6, "A new best: 6"),
        ("normal", 9, 6, "A new best: 6"),
        ("normal", 4, 4, "Your best: 4"),
        (None, 9, 9, "Your best: 9"),
    ],
)
def test_a_course_remembers_a_lone_players_fewest_rounds(staged, rival, before, after, said):
    window, table = staged(names=("Ada", "Bo"))
    window.app.app_state.remember(fewest_rounds={"Ring Road": before} if before else {})
    table.change_seat(1, player=Player("Bo", "pip", rival))
    moments, end = table.view.race.moments, RaceEnded(Result((0, 1), (0,)))
    home = moments[-1].state.with_robot(0, finished=True, last_touch=(6, 2))
    table.change(moments=(*moments, Moment(end, end.apply(home))), prompts=())
    window.until(lambda: window.race.is_over, ms=5000)
    assert window.app.app_state.preferences.fewest_rounds == {"Ring Road": after}
    assert said in window.words()

    table.open_lobby()
    window.send()
    window.press(pygame.K_RETURN)
    assert f"Your best: {after} rounds" in window.words()


def test_a_race_on_a_known_deal_sets_no_best_and_says_so(staged):
    window, table = staged(names=("Ada", "Bo"))
    table.change_seat(1, player=Player("Bo", "pip", "normal"))
    moments, end = table.view.race.moments, RaceEnded(Result((0, 1), (0,)))
    home = moments[-1].state.with_robot(0, finished=True, last_touch=(6, 2))
    table.change(moments=(*moments, Moment(end, end.apply(home))), prompts=(), is_deal_known=True)
    window.until(lambda: window.race.is_over, ms=5000)
    assert not window.app.app_state.preferences.fewest_rounds
    assert "Same deal again, so this is no best." in window.words()


def test_the_results_lead_to_the_replay_and_to_the_same_deal_again(open_window):
    plan = Plan(built_in()[0], Settings(max_rounds=1), start_at=1)
    window = open_window(partial(Table.local, plan, Preferences(("Ada",))))
    window.until(lambda: window.offers("hand"))
    race, hand = window.race.context.race.id, window.race.prompts.current.question.hand
    window.press(*"12345", pygame.K_RETURN)
    window.until(lambda: window.offers("try-again"), ms=5000)

    window.press("w")
    assert isinstance(window.app.app_state.stack[-1], ReplayScreen)
    window.press(pygame.K_ESCAPE, "a")
    window.until(lambda: window.offers("hand"))
    assert window.race.context.race.id != race
    assert window.race.prompts.current.question.hand == hand


@pytest.fixture
def finished(staged):
    window, table = staged()
    running, end = table.view.race, RaceEnded(Result((0, 1, 2), (0,)))
    moments = (*running.moments, Moment(end, end.apply(running.moments[-1].state)))
    table.change(moments=moments, prompts=(), record=RECORD)
    table.open_lobby(opener=False)
    window.until(lambda: window.offers("replay"), ms=5000)
    return window, table, running


def test_the_next_race_takes_a_guest_out_of_the_replay(finished):
    window, table, running = finished
    window.press("w")
    assert window.offers("timeline")
    table.view = replace(table.view, lobby=None, race=replace(running, id="rematch"))
    window.wait(2000)
    assert window.offers("hand")


def test_escape_leads_from_the_results_to_the_lobby(finished):
    window, _table, _running = finished
    assert "SCORE" in window.words()
    window.press(pygame.K_ESCAPE)
    assert window.offers("ready")


def test_two_robots_that_come_home_together_are_both_named(staged):
    window, table = staged()
    moments, end = table.view.race.moments, RaceEnded(Result((0, 1, 2), (0, 1)))
    home = moments[-1].state.with_robot(0, finished=True).with_robot(1, finished=True)
    table.change(moments=(*moments, Moment(end, end.apply(home))), prompts=())
    window.until(lambda: window.race.is_over, ms=5000)
    assert "Ada and Bo both win" in window.words()
