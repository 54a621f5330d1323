"""The page of the cups and the daily race."""

import shutil
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace
from pygame import Event

from roborally.courses.cups import cup_races
from roborally.engine.events import RaceEnded
from roborally.engine.race import Moment
from roborally.engine.state import Result
from roborally.table.challenge import Challenge
from roborally.table.commands import AskForSuggestion
from roborally.table.players import Player
from roborally.table.table import Table
from roborally.table.views import SavedGame
from roborally.table.workers import WorkerDied
from roborally.ui.solo import cups, daily
from roborally.ui.state import app_state, preferences
from roborally.ui.state.worker import Worker
from roborally.words import LANGUAGES
from tests.ui.driver import SIZES
from tests.ui.staged import StagedTable
from tests.ui.test_every_screen import assert_text_fits

SAMPLES = Path(__file__).parent / "samples"


class Evening(datetime):
    today_is = 10

    @classmethod
    def now(cls):
        return datetime(2027, 1, cls.today_is, 20, 30)


@pytest.fixture(autouse=True)
def par(monkeypatch):
    """The daily par, which has yet to be worked out."""
    future = Future()
    monkeypatch.setattr(Worker, "start", lambda worker, task: future)
    monkeypatch.setattr(daily, "datetime", Evening)
    return future


@pytest.fixture(autouse=True)
def tables(monkeypatch):
    """The local tables that are opened."""
    opened = []

    def local(plan, _preferences):
        table = StagedTable(plan.course.name, names=("Ada", "Bo", "Chidi", "Dana"), settings=plan.settings)
        for seat, level in enumerate(plan.bots, 1):
            table.change_seat(seat, player=replace(table.view.race.seats[seat].player, bot=level))
        table.change(challenge=plan.challenge, id=f"race {len(opened)}")
        table.view = replace(table.view, address=None)
        opened.append(table)
        return table

    monkeypatch.setattr(Table, "local", local)
    return opened


def with_preferences(sample):
    preferences.config_folder().mkdir(parents=True)
    shutil.copy(SAMPLES / sample, preferences.config_folder() / "preferences.json")


def come_home(window, table, round_, winner=0, ends_in=None, **changes):
    moments = table.view.race.moments
    end = RaceEnded(Result((winner, *(seat for seat in range(4) if seat != winner)), (winner,)))
    state = moments[-1].state.with_robot(0, finished=True, last_touch=(round_, 2))
    state = replace(state, round=ends_in or state.round)
    table.change(moments=(*moments, Moment(end, end.apply(state))), prompts=(), **changes)
    window.until(lambda: window.race.is_over, ms=5000)


def test_a_medal_survives_a_restart_and_joins_what_the_last_release_stored(open_window, tables):
    with_preferences("preferences-0.3.0.json")
    window = open_window()
    window.press("u", pygame.K_RETURN)
    come_home(window, tables[0], round_=20)
    window.close()

    window = open_window()
    stored = window.app.app_state.preferences
    assert stored.solo.medals == {"First Shift": "silver"}
    assert stored.lessons_done == ("cards", "flags")
    assert stored.fewest_rounds == {"First Shift": 4, "Ring Road": 7}
    assert "1 of 24 medals · next: Coffee Break" in window.words()


def test_any_race_can_be_picked_and_a_second_click_starts_it(open_window, tables):
    window = open_window()
    window.press("u", pygame.K_DOWN, pygame.K_RIGHT)
    assert "CONVEYOR CUP · RACE 2 OF 4" in window.words()
    window.click("cup:Peloton")
    assert ("Last to the end" in window.words(), tables) == (True, [])
    window.click("cup:Peloton")
    assert tables[0].view.race.challenge.par == cup_races()["Peloton"].par


def test_a_cups_race_that_was_left_is_continued_or_started_anew(open_window, tables, monkeypatch):
    plain = SavedGame(Path("plain"), "", "", "First Shift", (Player("Ada", "shim"),), 2, 1e9, False)
    daily_race = replace(
        plain, record=Path("daily"), race="daily", challenge=Challenge(5, Evening.now().date())
    )
    left = replace(plain, record=Path("cup"), race="cup", challenge=Challenge(4))
    given_up = replace(left, race="given up", course="Coffee Break")
    saves = [plain, daily_race, left, given_up]
    monkeypatch.setattr(
        app_state, "all_games", lambda: [replace(given_up, race="later", finished=True), *saves]
    )
    resumed = []
    monkeypatch.setattr(app_state, "games_to_continue", lambda: saves)
    monkeypatch.setattr(cups, "resume", lambda _app_state, saved: resumed.append(saved.record.name))
    window = open_window()
    window.press("u")
    window.until(lambda: window.offers("start-anew"))
    assert_text_fits(window, LANGUAGES, SIZES[:1])
    window.press(pygame.K_RETURN, pygame.K_RIGHT)
    assert (resumed, tables, window.offers("start-anew")) == (["cup"], [], False)
    window.press(pygame.K_LEFT, "r")
    assert tables[0].view.race.course.name == "First Shift"


def test_the_menu_says_what_risks_the_medal(open_window):
    window = open_window()
    window.press("u", pygame.K_RETURN, pygame.K_ESCAPE)
    assert "Last round (risks the medal)" in window.words()
    assert_text_fits(window, LANGUAGES, SIZES[:1])


def test_the_daily_race_waits_for_its_par_and_can_be_continued(open_window, tables, par, monkeypatch):
    window = open_window()
    window.press("u", "d")
    assert ("Starting…" in window.words(), tables) == (True, [])
    par.set_result(6)
    window.wait(200)
    race = tables[0].view.race
    assert (race.course.name, race.challenge.par) == ("Drag Strip", 6)

    saved = SavedGame(Path("record"), race.id, "", "Drag Strip", (Player("Ada", "shim"),), 1, 1e9, False)
    monkeypatch.setattr(app_state, "games_to_continue", lambda: [saved])
    window.app.app_state.leave()
    window.wait(100)
    window.press("u")
    window.until(lambda: "Continue today’s race" in window.words())


def test_a_par_that_could_not_be_worked_out_is_tried_again(open_window, tables, par, monkeypatch):
    window = open_window()
    window.press("u", "d")
    par.set_exception(WorkerDied("It was ended."))
    window.wait(200)
    assert ("It was ended." in window.words(), tables) == (True, [])
    (second := Future()).set_result(6)
    monkeypatch.setattr(Worker, "start", lambda worker, task: second)
    window.press("d")
    window.wait(200)
    assert tables[0].view.race.challenge.par == 6


def test_the_days_result_can_be_copied_until_midnight_brings_another_race(open_window, monkeypatch):
    with_preferences("preferences-with-medals.json")
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    window = open_window()
    window.press("u", "c")
    assert copied == ["RoboRally 2027-01-10 · Drag Strip · Silver in 7 rounds (par 5)"]
    assert "2 days in a row" in window.words()
    monkeypatch.setattr(Evening, "today_is", 11)
    assert "Baggage Claim" in window.words()
    assert not window.offers("copy")


def test_the_text_fits(open_window, par, monkeypatch):
    with_preferences("preferences-with-medals.json")
    window = open_window()
    window.press("u")
    assert_text_fits(window, LANGUAGES, SIZES[1::-1])
    par.set_result(12)
    monkeypatch.setattr(Evening, "today_is", 11)
    for name in ("Shooting Gallery", "Thin Ice", "Night Shift", "Border Raid"):
        window.click(f"cup:{name}")
        assert_text_fits(window, LANGUAGES, SIZES[:1])


def course_list(staged):
    with_preferences("preferences-with-medals.json")
    window, table = staged()
    table.open_lobby()
    table.view = replace(table.view, race=None)
    window.app.screen = None
    window.send()
    window.press("c")
    return window


def test_the_course_list_shows_the_medals_and_what_is_next(staged):
    window = course_list(staged)
    (tag,) = (rect for text, _, rect in window.texts() if text == "NEXT")
    assert window.ui.controls["pick:4"].rect.contains(tag)
    window.send(Event(pygame.MOUSEMOTION, pos=window.ui.controls["pick:1"].rect.move(20, 20).topleft))
    assert "Apprentice Cup · race 3 of 4 Silver medal" in window.words()


def test_the_wheel_turns_the_pages_of_a_list(staged):
    window = course_list(staged)
    window.point_at("pick:0")
    pages = []
    for notches in ((1,), (-1,), (-1, -2, -1), (1,)):
        window.send(*(Event(pygame.MOUSEWHEEL, y=each) for each in notches), ms=300)
        pages += [text for text, _, _ in window.texts() if text.endswith("/5")]
    assert pages == ["1/5", "2/5", "3/5", "2/5"]


def test_the_results_of_a_cup_lead_on_through_it(open_window, tables):
    window = open_window()
    window.press("u", pygame.K_RETURN)
    par = cup_races()["First Shift"].par
    come_home(window, tables[0], round_=par + 1)
    assert all(each in window.words() for each in ("Silver medal", "1 round over", "Try for gold"))

    window.press("r")
    come_home(window, tables[1], round_=par, was_helped=True)
    assert all(each in window.words() for each in ("Silver medal", "A bot helped"))
    assert window.app.app_state.preferences.fewest_rounds == {"First Shift": par + 1}

    window.press(pygame.K_RETURN)
    assert tables[2].view.race.course.name == "Coffee Break"
    come_home(window, tables[2], round_=9, winner=1)
    window.press(pygame.K_SPACE)
    assert_text_fits(window, LANGUAGES, SIZES[1::-1])
    window.press(pygame.K_ESCAPE)
    assert window.offers("cup:Ring Road")
    assert window.app.app_state.preferences.solo.medals == {"First Shift": "silver", "Coffee Break": "bronze"}


def test_a_days_second_race_is_practice_and_shares_the_first(open_window, tables, par, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    par.set_result(6)
    window = open_window(size=SIZES[0])
    window.press("u", "d")
    window.wait(200)
    come_home(window, tables[0], round_=8, winner=1)
    window.press("r")
    assert tables[1].view.race.challenge == tables[0].view.race.challenge
    come_home(window, tables[1], round_=5)
    assert "This was practice" in window.words()
    window.press(pygame.K_RETURN)
    assert copied == ["RoboRally 2027-01-10 · Drag Strip · Bronze in 8 rounds (par 6)"]
    assert_text_fits(window, LANGUAGES, SIZES[:1])


def test_suggest_warns_before_it_costs_the_medal(open_window, tables, monkeypatch):
    window = open_window(size=SIZES[0])
    window.press("u", pygame.K_RETURN)
    window.until(lambda: window.offers("suggest"), ms=5000)
    sent = []
    monkeypatch.setattr(tables[0], "send", lambda command: sent.append(type(command)))
    window.press("g")
    assert "costs the medal" in window.words()
    assert_text_fits(window, LANGUAGES, SIZES[:1])
    assert AskForSuggestion not in sent
    window.press("g")
    assert AskForSuggestion in sent


def test_the_next_race_is_continued_if_it_was_left(open_window, tables, monkeypatch):
    players = (Player("Ada", "shim"),)
    left = SavedGame(Path("cup"), "cup", "", "Coffee Break", players, 2, 1e9, False, challenge=Challenge(4))
    monkeypatch.setattr(app_state, "all_games", lambda: [left])
    monkeypatch.setattr(app_state, "games_to_continue", lambda: [left])
    resumed = StagedTable("Coffee Break")
    monkeypatch.setattr(Table, "resume", lambda record, _preferences: {left.record: resumed}[record])
    window = open_window()
    window.press("u", pygame.K_RETURN)
    come_home(window, tables[0], round_=4)
    window.press(pygame.K_RETURN)
    assert (window.app.app_state.table, len(tables)) == (resumed, 1)


def test_the_results_of_a_cup_count_the_rounds_that_are_set_against_the_par(open_window, tables):
    window = open_window()
    window.press("u", pygame.K_RETURN)
    come_home(window, tables[0], round_=4, ends_in=5)
    assert "FIRST SHIFT · 4 ROUNDS" in window.words()
