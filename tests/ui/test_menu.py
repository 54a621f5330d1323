from collections import Counter
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from roborally.courses.library import built_in
from roborally.presenter.lobby.settings import FIRST_GAME
from roborally.table.table import Table
from roborally.table.views import Listing, SavedGame
from roborally.ui.replay.screen import ReplayScreen
from roborally.ui.state import app_state
from roborally.ui.state.preferences import StoredPreferences
from roborally.ui.state.table_setup import local_plan, network_plan
from tests.ui.staged import StagedBrowser, StagedTable

OPEN = Listing("open", "Bo’s table", "Ring Road", ("pip",), 8, None, 0, "127.0.0.1", 47810)
STARTED = replace(OPEN, id="started", race="some race", round=3)


@pytest.fixture
def opened(monkeypatch):
    """How each table was opened, and where."""
    opened = []
    for way in ("host", "join", "resume"):
        monkeypatch.setattr(
            Table, way, lambda where, _, way=way: opened.append((way, where)) or StagedTable()
        )
    return opened


def test_the_firewall_is_explained_once_before_the_network_is_used(open_window):
    first = open_window()
    assert "firewall" in first.words()
    assert first.app.app_state.browser is None

    first.press(pygame.K_RETURN)
    assert first.app.app_state.browser
    first.close()
    assert "firewall" not in open_window().words()


def test_not_now_leaves_local_play_and_asks_again_for_a_table(open_window, opened):
    window = open_window()
    window.click("not-now")
    assert window.offers("play")
    assert window.app.app_state.browser is None

    window.click("host")
    assert opened == []
    window.click("go-on")
    assert [way for way, _ in opened] == ["host"]


def test_not_now_is_remembered(open_window):
    first = open_window()
    first.click("not-now")
    first.close()
    again = open_window()
    assert "firewall" not in again.words() and again.offers("look")
    assert again.app.app_state.browser is None


def test_play_here_opens_the_table_as_it_was_last_set_up(open_window):
    def lobby_of(window, seats):
        window.until(lambda: (lobby := window.app.app_state.table.view.lobby) and len(lobby.seats) == seats)
        window.send()
        return window.app.app_state.table.view.lobby

    first = open_window()
    first.click("play")
    lobby_of(first, 4)
    assert first.app.app_state.preferences.last_table is None
    table = first.app.app_state.table
    table.choose_course(course := replace(built_in()[1], name="Never saved"))
    table.choose_settings(settings := replace(FIRST_GAME, max_rounds=7))
    table.add_person("Bo")
    table.add_bot("hard")
    before = lobby_of(first, 6)
    first.close()

    again = open_window()
    again.click("play")
    after = lobby_of(again, 6)
    assert (after.course, after.settings) == (course, settings)
    assert [
        Counter(seat.player.bot or seat.player.name for seat in each.seats) for each in (before, after)
    ] == [{"Player": 1, "Bo": 1, "easy": 3, "hard": 1}] * 2


def test_a_table_from_the_command_line_waits_for_the_explanation(open_window):
    window = open_window(StagedTable, on_network=True)
    assert window.app.app_state.table is None
    window.press(pygame.K_RETURN)
    assert window.race


def test_a_local_table_never_leads_to_the_network_unasked(staged):
    window, _ = staged()
    window.press(pygame.K_ESCAPE, "l")
    window.click("leave")
    assert window.offers("look")
    assert window.app.app_state.browser is None


@pytest.mark.parametrize(
    ("listing", "label"), [(OPEN, "Join"), (STARTED, "Watch"), (replace(STARTED, at_roll_call=True), "Join")]
)
def test_a_table_appears_live_and_can_be_joined(open_window, opened, listing, label):
    window = open_window()
    window.press(pygame.K_RETURN)
    window.app.app_state.browser.tables = (listing,)
    assert window.send(ms=40)
    assert label in [text for text, _, _ in window.texts()]

    window.click(f"table:{listing.id}")
    assert opened == [("join", listing)]


def test_a_table_that_one_has_played_at_is_returned_to(open_window, opened, monkeypatch):
    saved = SavedGame(Path("race.jsonl"), STARTED.race, STARTED.name, "Ring Road", (), 3, 1e9, True)
    monkeypatch.setattr(app_state, "games_to_continue", lambda: [saved])
    monkeypatch.setattr(StagedBrowser, "tables", (STARTED,))
    window = open_window()
    window.press(pygame.K_RETURN)
    window.until(lambda: "Return to Bo’s table" in window.words())
    window.click("table:started")
    assert opened == [("resume", saved.record)]


def test_continue_reopens_a_table_that_closed_between_races(open_window, opened, monkeypatch):
    saved = SavedGame(Path("race.jsonl"), "race", "", "Ring Road", (), 3, 1e9, True, (), True, True)
    monkeypatch.setattr(app_state, "games_to_continue", lambda: [saved])
    monkeypatch.setattr(Table, "reopen", lambda _: opened.append("reopen") or StagedTable())
    window = open_window()
    window.press(pygame.K_RETURN)
    window.until(lambda: "between races" in str(window.words()))
    window.press(pygame.K_c)
    window.press(pygame.K_RETURN)
    assert opened == ["reopen"]


def test_continue_joins_a_table_that_a_friend_has_reopened(open_window, opened, monkeypatch):
    saved = SavedGame(Path("race.jsonl"), "race", "", "Ring Road", (), 3, 1e9, True, (), True, True)
    monkeypatch.setattr(app_state, "games_to_continue", lambda: [replace(saved, table=OPEN.id)])
    monkeypatch.setattr(StagedBrowser, "tables", (STARTED, OPEN))
    window = open_window()
    window.press(pygame.K_RETURN)
    window.until(lambda: "Return to Bo’s table" in window.words())
    window.press(pygame.K_c)
    window.press(pygame.K_RETURN)
    assert opened == [("join", OPEN)]


def test_what_stops_the_search_is_said_in_place_of_looking(open_window):
    window = open_window()
    window.press(pygame.K_RETURN)
    window.app.app_state.browser.troubles = lambda: ("No cable.",)
    assert window.send(ms=40)
    assert "No cable." in window.words()
    assert "Looking…" not in window.words()


def test_advice_leads_to_joining_by_address(open_window, opened):
    window = open_window()
    window.press(pygame.K_RETURN)
    window.click("help")
    assert "Try a phone’s hotspot." in window.words()

    window.click("by-address")
    window.type(" 127.0.0.1:47810 ")
    window.press(pygame.K_RETURN)
    assert opened == [("join", "127.0.0.1:47810")]


def test_one_click_starts_a_race_against_bots_and_it_can_be_watched_again(open_window):
    window = open_window()
    window.click("not-now")
    window.click("race")
    window.until(lambda: window.offers("hand"))
    race = window.race.context.race
    assert [bool(each.player.bot) for each in race.seats] == [False, True, True, True]
    assert (race.course, race.settings) == (built_in()[0], FIRST_GAME)

    window.press(*"12345", pygame.K_RETURN)
    window.until(lambda: window.race.context.state.round == 2, ms=5000)
    window.app.app_state.leave()
    window.press("w")
    window.until(lambda: window.offers(f"replay:{race.record.name}"))
    window.click(f"replay:{race.record.name}")
    assert isinstance(window.app.app_state.stack[-1], ReplayScreen)


def test_a_record_that_cannot_be_read_says_why(open_window, monkeypatch, tmp_path):
    gone = SavedGame(tmp_path / "gone.jsonl", "race", "A table", "Ring Road", (), 3, 1e9, False)
    monkeypatch.setattr(app_state, "all_games", lambda: [gone])
    window = open_window()
    window.press(pygame.K_ESCAPE, "w")
    window.until(lambda: window.offers("replay:gone.jsonl"))
    window.click("replay:gone.jsonl")
    assert "cannot be shown" in window.words()
    window.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert window.offers("race")


def test_the_bots_move_on_to_the_easiest_course_that_is_not_finished():
    first, second, third = built_in()[:3]
    played = StoredPreferences(finished_a_race=True, fewest_rounds={first.name: 5, third.name: 9})
    assert local_plan(played).course == second


def test_on_a_network_suggestions_are_off_after_the_first_game():
    assert network_plan(StoredPreferences()).settings.suggestions
    assert not network_plan(StoredPreferences(finished_a_race=True)).settings.suggestions
    assert local_plan(StoredPreferences(finished_a_race=True)).settings.suggestions
