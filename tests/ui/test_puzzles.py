"""The puzzles, through the window's own events."""

import shutil
from concurrent.futures import Future
from pathlib import Path

import pytest
from pygame import K_DELETE, K_ESCAPE, K_RETURN

from roborally.presenter.puzzles.progress import Place
from roborally.presenter.puzzles.wording import idea_words
from roborally.puzzles.collection import kept_puzzle
from roborally.puzzles.ideas import Idea, ideas_in
from roborally.puzzles.search import new_puzzle
from roborally.table.workers import WorkerDied
from roborally.ui.state.worker import Worker
from roborally.words import LANGUAGES, speaking
from tests.ui.test_every_screen import assert_text_fits, hammer

SMALLEST = (1024, 640)
SAMPLE = Path(__file__).parents[1] / "puzzles" / "preferences.json"


def at_the_list(window):
    window.click("solo")
    window.click("all-puzzles")
    return window


@pytest.fixture
def orders(monkeypatch):
    """The puzzles that the worker process has been asked for, with the future of each."""
    placed = []

    def start(worker, task):
        future = Future()
        if task.func is new_puzzle:
            placed.append((task.args, future))
        return future

    monkeypatch.setattr(Worker, "start", start)
    return placed


@pytest.fixture
def window(open_window, orders):
    return at_the_list(open_window(size=SMALLEST))


def shown(window):
    return window.app.app_state.stack[-1].presenter


def progress(window):
    return window.app.app_state.preferences.puzzles


def registers(window):
    return shown(window).attempt.race.prompt.registers


def play(window, cards):
    """Up to the verdict."""
    window.press(
        K_DELETE, *(str(shown(window).puzzle.position.hand.index(card) + 1) for card in cards), K_RETURN
    )
    for _ in range(3):
        window.send(ms=60_000)
    assert window.offers("puzzles"), window.words()


def miss(window):
    first, *others = shown(window).puzzle.solution
    play(window, cards := (*others, first))
    return cards


@pytest.mark.parametrize("place", [Place(1, 1), Place(2, 3), Place(4, 1), Place(5, 1)], ids=str)
def test_a_solution_earns_a_star_and_leads_to_the_next(window, place):
    window.click(f"puzzle:{place.grade}.{place.number}")
    assert not window.offers("power") and not window.offers("suggest")
    play(window, kept_puzzle(*place).solution)
    assert "Solved, with no hint!" in window.words()
    assert progress(window).has_star(place)
    window.press(K_RETURN)
    assert shown(window).place == (place.grade, place.number + 1)


def test_after_a_miss_the_cards_are_where_they_were(window):
    window.press(K_RETURN)
    cards = miss(window)
    assert not progress(window).solved
    assert "Watch the round again" in window.words()
    window.press(K_RETURN)
    assert registers(window) == cards


def test_hints_give_the_idea_and_then_place_the_cards_one_by_one(window):
    puzzle = kept_puzzle(1, 1)
    window.press(K_RETURN)
    assert idea_words(ideas_in(puzzle)[0]) not in window.words()
    window.press("g")
    assert idea_words(ideas_in(puzzle)[0]) in window.words()
    for count in range(1, 6):
        window.press("g")
        assert registers(window) == puzzle.solution[:count] + (None,) * (5 - count)
    assert not window.offers("hint")
    play(window, puzzle.solution)
    assert progress(window).is_solved(Place(1, 1)) and not progress(window).has_star(Place(1, 1))


def test_progress_and_hints_survive_a_restart(window, open_window):
    window.press(K_RETURN)
    play(window, kept_puzzle(1, 1).solution)
    window.press(K_RETURN, "g", "g")
    window.close()

    window = at_the_list(open_window())
    assert "1 of 60 solved" in window.words()
    window.press(K_RETURN)
    assert registers(window)[:2] == (kept_puzzle(1, 2).solution[0], None)


def test_stored_progress_opens(open_window, tmp_path):
    (tmp_path / "config").mkdir()
    shutil.copy(SAMPLE, tmp_path / "config")
    window = at_the_list(open_window())
    assert all(each in window.words() for each in ("2 of 60 solved", "Next puzzle: Belts 2", "Solved: 1"))
    assert [progress(window).has_star(Place(*each)) for each in ((1, 1), (2, 1))] == [True, False]


def test_a_rivals_program_is_shown(window):
    window.click("puzzle:4.1")
    assert all(str(card) in window.words() for card in kept_puzzle(4, 1).position.rivals[0].program)


def test_a_new_puzzle_is_waited_for_and_the_next_is_ordered_ahead(window, orders):
    window.click("new:2")
    assert [place for place, _ in orders] == [(2, 13), (2, 14)]
    assert "Searching" in window.words()
    for number, (_, future) in enumerate(orders, 1):
        future.set_result(kept_puzzle(2, number))
    window.send(ms=16)
    play(window, kept_puzzle(2, 1).solution)
    window.press(K_RETURN)
    assert shown(window).puzzle == kept_puzzle(2, 2)
    window.press(K_ESCAPE)
    window.click("new:2")
    assert orders[-2][0] == (2, 14)


def test_leaving_ends_the_searches_but_not_the_work_on_the_daily_par(window, monkeypatch):
    stopped, app_state = [], window.app.app_state
    monkeypatch.setattr(Worker, "stop", lambda worker: stopped.append(worker))
    window.click("new:5")
    window.press(K_ESCAPE)
    assert stopped == [app_state.puzzle_worker] != [app_state.worker]


def test_a_search_that_dies_is_told_and_can_be_left(window, orders):
    window.click("new:1")
    orders[0][1].set_exception(WorkerDied("It was ended."))
    window.send(ms=16)
    assert "It was ended." in window.words()
    window.press(K_ESCAPE)
    assert window.offers("new:1")


def test_the_text_fits(window):
    assert_text_fits(window, LANGUAGES, [SMALLEST])
    window.click("puzzle:5.2")
    window.press(*"gggggg")
    window.wait(500)  # for the cards to reach their registers
    assert_text_fits(window, LANGUAGES, [SMALLEST])
    play(window, kept_puzzle(5, 2).solution)
    assert_text_fits(window, LANGUAGES, [SMALLEST])


@pytest.mark.parametrize("spoken", LANGUAGES)
def test_every_idea_has_its_own_words(spoken):
    with speaking(spoken):
        assert len({idea_words(idea) for idea in Idea}) == len(Idea)


def test_random_input_upsets_nothing(window):
    window.click("puzzle:4.1")
    hammer(window, "puzzles", actions=60)
