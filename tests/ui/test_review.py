"""The review in the window. Its worker is a thread here, which saves starting a process."""

from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from roborally.table import review_job
from roborally.ui.review.screen import ReviewScreen
from tests.coach.races import record_of_small_race
from tests.ui.driver import SIZES


class ThreadPool(ThreadPoolExecutor):
    close = ThreadPoolExecutor.shutdown


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    return record_of_small_race(tmp_path_factory.mktemp("review"))


@pytest.fixture
def open_review(open_window, monkeypatch):
    monkeypatch.setattr(review_job, "WorkerPool", ThreadPool)

    def open_review(record):
        window = open_window(size=SIZES[0])
        window.app.app_state.show(screen := ReviewScreen(window.app.app_state, record, [0]))
        window.until(lambda: screen.presenter.browser or screen.presenter.progress is None)
        return window, screen.presenter

    return open_review


def test_every_round_of_every_robot_can_be_reached_by_keys_and_its_text_fits(language, open_review, record):
    window, review = open_review(record)
    browser, seen = review.browser, set()
    assert browser.robot.seat == 0
    for _robot in browser.robots:
        window.press(*[pygame.K_LEFT] * (browser.round.round - 1))
        for _round in browser.robot.rounds:
            seen.add((browser.robot.seat, browser.round.round))
            assert [text for text, shown, _place in window.texts() if text != shown] == []
            window.press(pygame.K_RIGHT)
        window.press(pygame.K_DOWN, "e")
    assert seen == {(each.seat, each.round) for robot in browser.robots for each in robot.rounds}


def test_a_round_is_tried_again_with_its_hand_and_the_best_program_is_praised(open_review, record):
    window, review = open_review(record)
    browser = review.browser
    played = max((each for robot in browser.robots for each in robot.rounds), key=lambda each: each.by_cards)
    window.click(f"robot:{played.seat}")
    window.click(f"round:{played.round}")
    window.press(pygame.K_RETURN)
    retry, dealt = review.retry, browser.review.starts[played.round].dealt.robots[played.seat]
    hand = retry.race.prompt.question.hand
    assert (hand, retry.race.prompt.robot.square) == (dealt.hand, dealt.square)

    def play(cards):
        for card in cards:
            retry.race.prompt.pick(card)
        window.press(pygame.K_RETURN)
        window.until(
            lambda: retry.verdict() or (retry.race.prompt and retry.race.prompt.confirm()), ms=60_000
        )
        return retry.verdict().title

    assert play(played.planned.program) == "As good as the first time"
    window.press(pygame.K_RETURN)
    assert play(played.best.program) == "That is the best program"
    window.press(pygame.K_ESCAPE)
    assert "Try this round again" in window.words()
    window.press(pygame.K_ESCAPE)
    assert not window.app.app_state.stack


def test_a_record_that_cannot_be_read_is_refused_with_the_reason(open_review, tmp_path):
    window, _review = open_review(tmp_path / "gone.jsonl")
    assert "There is no review of this race" in window.words()
    assert "gone.jsonl" in window.words()
