from importlib.resources import files
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from roborally import Refusal
from roborally.cli import main
from roborally.engine import events
from roborally.table.records.replay import rounds
from roborally.table.records.saves import open_record
from roborally.ui.replay.screen import ReplayScreen
from tests.ui.test_every_screen import assert_text_fits, hammer, keep_off_the_network

RECORD = Path(str(files("roborally.assets") / "reference-game.jsonl"))
LINES = RECORD.read_text("utf-8").splitlines(keepends=True)


@pytest.fixture(scope="module")
def played():
    return rounds(open_record(RECORD).ledger)


@pytest.fixture
def watch(open_window, monkeypatch, tmp_path):
    keep_off_the_network(monkeypatch)

    def watch(lines=LINES):
        (record := tmp_path / "record.jsonl").write_text("".join(lines), "utf-8")
        window = open_window()
        window.app.app_state.show(viewer := ReplayScreen(window.app.app_state, record))
        window.send()
        return window, viewer.presenter.context

    return watch


def test_each_round_opens_on_everyones_hand(watch, played):
    window, show = watch()
    window.press("i")
    for each in played[1:4]:
        assert show.state == each.dealt
        hands = {f"about-card:{robot.seat}:{card}" for robot in each.dealt.robots for card in robot.hand}
        assert hands and hands <= set(window.ui.controls)
        window.press("s")


def test_stepping_back_retraces_the_steps_on(watch):
    window, show = watch()
    window.press("s", ",", ",", ",")
    pictures = []
    for _step in range(8):
        pictures.append((show.playback.shown, show.state, show.playback.revealed))
        window.press(pygame.K_RIGHT)
        window.wait(4000, step=2000)
    assert len({shown for shown, *_ in pictures}) == 8
    for picture in reversed(pictures):
        window.press(pygame.K_LEFT)
        assert (show.playback.shown, show.state, show.playback.revealed) == picture


def test_the_timeline_reaches_any_round(watch, played):
    window, show = watch()
    window.click("timeline")
    assert abs(show.state.round - len(played) / 2) <= 1
    window.press(pygame.K_END)
    assert show.state == played[-1].dealt
    window.press(pygame.K_HOME)
    assert show.state == played[1].dealt
    window.press(pygame.K_ESCAPE)
    assert not window.app.app_state.stack


def test_an_unfinished_game_keeps_its_last_deal_secret(watch):
    deals = [number for number, line in enumerate(LINES) if '"snapshot"' in line]
    window, show = watch(LINES[: deals[2] + 2])
    assert {state.round for _event, state in show.race.moments} == {1, 2}
    window.press(pygame.K_END)
    assert "The record ends here" in window.words()


def test_rounds_under_other_rules_are_shown_as_they_were_stored(watch, played, monkeypatch):
    monkeypatch.setattr(events.Damaged, "apply", lambda event, state: state)
    window, show = watch()
    assert "Played under other rules" in window.words()
    for each in played[1:-1]:
        assert show.state == each.dealt
        window.press("s")
    assert show.state.result == played[-1].dealt.result


def test_a_damaged_record_is_shown_as_far_as_it_is_whole(watch):
    window, _ = watch([*LINES[:12], "nonsense\n", *LINES[12:]])
    window.press(pygame.K_END)
    assert "The rest of the record is damaged" in window.words()


@pytest.mark.parametrize("lines", [[], ["not a record\n"], LINES[:2]], ids=["empty", "other", "no round"])
def test_what_cannot_be_watched_is_refused(watch, lines):
    with pytest.raises(Refusal):
        watch(lines)


@pytest.mark.parametrize("course", ["tall", "wide"])
def test_text_fits_and_no_input_upsets(language, watch, course):
    window, show = watch()
    if course == "wide":
        board = show.race.board
        show.race = replace(show.race, board=replace(board, width=28, height=12))
    window.press("s", "s", ".")
    window.wait(400)
    assert_text_fits(window)
    hammer(window, language + course, actions=200)


@pytest.fixture(params=["Proving Ground", "Border Raid"])
def with_course_rules(request, tmp_path):
    record, bots = tmp_path / "made.jsonl", ["--players", "0", "--bots", "easy,easy,easy,easy", "--seed", "1"]
    main(
        ["play", "--headless", "--course", request.param, "--max-rounds", "2", "--record", str(record), *bots]
    )
    return record.read_text("utf-8").splitlines(keepends=True)


def test_a_record_is_shown_with_its_options_rules_and_teams(with_course_rules, watch):
    window, show = watch(with_course_rules)
    window.press("i")
    held = {f"token:{robot.seat}:0" for robot in show.state.robots if robot.options}
    assert {"about-rules", *held} <= set(window.ui.controls)
    window.press(pygame.K_END)
    assert held or "Team" in window.words()
    hammer(window, "rules", actions=25)


def test_the_timeline_grows_with_a_race_that_is_watched_again(watch):
    window, _ = watch(LINES[: len(LINES) // 2])
    window.press(pygame.K_ESCAPE)
    window.app.app_state.show(ReplayScreen(window.app.app_state, RECORD))
    again = window.picture()
    assert again == watch()[0].picture()
