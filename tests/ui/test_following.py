"""Following a round: stepping, watching it again, the log, sound and reduced motion."""

import pygame
import pytest
from msgspec.structs import replace
from pygame import K_RETURN

from roborally.engine import events
from roborally.engine.geometry import Direction, Square
from roborally.engine.settings import Settings
from roborally.engine.view import visible_state
from roborally.presenter.playback.durations import duration
from roborally.table.commands import TryAgain
from roborally.ui.board.robots import angle_of
from roborally.ui.kit.sheet import Bundle
from roborally.ui.race.board import poses, scene
from tests.ui.staged import NAMES, StagedTable

AT_THE_BRINK = {"square": Square(1, 0), "facing": Direction.N, "hand": (840, 510, 520, 530, 540)}


def log_of(window):
    return [line.text for line in window.race.log.newest_first()]


@pytest.mark.parametrize("reduced_motion", [False, True])
@pytest.mark.parametrize("course", ["Stamping Mill", "Light Show"])
def test_after_every_event_the_screen_shows_the_engines_state(staged, monkeypatch, course, reduced_motion):
    window, table = staged((1024, 640), course=course, names=NAMES, people=0, settings=Settings(max_rounds=3))
    window.app.app_state.remember(reduced_motion=reduced_motion)
    stand_ins = {}

    def paint_robot(surface, model, center, size, pose, awake):
        surface.blit(picture := pygame.Surface((1, 1)), center)
        stand_ins[picture] = (model, (center, pose.angle, awake))

    monkeypatch.setattr(scene, "paint_robot", paint_robot)
    window.resize((1024, 660))  # so that nothing is kept from before
    race, playback = window.race, window.race.context.playback
    while not isinstance(playback.beat.event, events.RaceEnded):
        window.send(ms=duration(playback.beat.event))
        strokes = Bundle(window.app._sheet.strokes).within(window.ui.surface.get_rect())
        painted = dict(stand_ins[paint] for _bounds, paint, *_rest in strokes if paint in stand_ins)
        state = table.view.race.moments[playback.shown - 1].state
        assert race.context.state == state
        expected = {
            race.context.model(each.seat): (
                window.viewer.camera.center_of(each.square),
                angle_of(each.facing),
                not each.powered_down,
            )
            for each in state.robots
            if each.on_board
        }
        if isinstance(coming := playback.beat.event, events.Reentered):  # as yet unseen
            painted.pop(race.context.model(coming.seat), None)
        for over_the_edge in (each for each in state.robots if not race.context.board.contains(each.square)):
            if (model := race.context.model(over_the_edge.seat)) in expected:  # it is kept in view
                assert painted.pop(model)[0].distance_to(expected.pop(model)[0]) < window.viewer.camera.size
        assert painted == expected
    assert table.view.race.moments[-1].state == visible_state(table.engine.state, None)


def test_a_step_plays_one_card_and_waits(staged):
    window, _ = staged()
    window.press(*"12345", K_RETURN)
    playback, acted = window.race.context.playback, []
    for _step in range(4):
        window.press(".")
        window.wait(2000, step=1000)
        assert playback.paused
        acted.append(playback.acting)
    assert acted == [None, *(seat for seat, _card in playback.revealed)]


def test_watching_again_changes_nothing(staged):
    window, table = staged()
    table.change_seat(1, thinking=True)
    start = window.race.context.state.robots[1].square
    window.press(*"12345", K_RETURN, "s", "3", "1")
    window.wait(300)
    before, answers = window.picture(), list(table.answers)
    for _again in range(2):
        window.press("r")
        assert window.race.rewatch.context.state.robots[1].square == start
        assert not window.offers("confirm")
        window.wait(30_000, step=1000)
        assert window.picture() == before
    assert table.answers == answers


def test_watching_again_gives_way_to_the_table(staged):
    window, table = staged()
    window.press(*"12345", K_RETURN, "s")
    answer, table.answer = table.answer, lambda *given: held.append(given)
    held = []
    window.press(*"12345", K_RETURN, "r")
    assert window.race.rewatch.context

    table.answer = answer
    answer(*held[0])
    window.wait(200)
    assert not window.race.rewatch.context
    assert window.race.context.state.phase == 1, "the announcement has been answered meanwhile"


def test_the_log_says_why_and_leads_to_the_rule(staged, heard):
    window, _ = staged(course="Stamping Mill", robots={0: AT_THE_BRINK})
    window.press(*"12345", K_RETURN)
    window.wait(2300)
    assert "Ada drove off the board" in log_of(window)
    assert [name for name in heard if name != "card"][:3] == ["confirm", "move", "fall"]

    window.press(pygame.K_SPACE)
    window.tab_to("log-line")
    window.press("w")
    assert window.app.app_state.stack[-1].topic == "destruction"


def test_the_log_follows_a_change_of_language(staged):
    window, _ = staged(course="Stamping Mill", robots={0: AT_THE_BRINK})
    window.press(*"12345", K_RETURN, "s")
    english = log_of(window)
    window.app.app_state.remember(language="nb")
    assert len(log_of(window)) == len(english)
    assert set(log_of(window)).isdisjoint(english)


def test_a_skipped_round_is_silent(staged, heard):
    window, _ = staged()
    window.press(*"12345", K_RETURN)
    heard.clear()
    window.press("s")
    assert heard == []


def test_a_sound_says_once_that_the_others_are_waiting(staged, heard):
    window, table = staged()
    table.change_seat(1, thinking=True)
    window.wait(9000, step=1000)
    assert heard == []
    table.change_seat(1, thinking=False)
    window.wait(20_000, step=1000)
    assert heard == ["waiting"]
    assert "They are waiting for you" in window.words()


def test_reduced_motion_draws_no_robot_between_squares(staged):
    window, _ = staged()
    window.press(*"12345", K_RETURN)
    playback, opacities = window.race.context.playback, set()
    while not playback.caught_up:
        for pose in poses.faded_poses(playback.state, playback.beat).values():
            assert (pose.place, pose.angle % 90, pose.size) == (round(pose.place), 0, 1)
            opacities.add(pose.opacity)
        playback.advance(window.race.context.race.moments, 0, 30)
    assert min(opacities) < 1


@pytest.fixture
def out_alone(staged):
    window, table = staged(
        settings=Settings(max_rounds=4), robots={0: {"lives": 0, "on_board": False, "hand": ()}}
    )
    assert not window.offers("to-results"), "on a network the race is the others' too"
    table.view = replace(table.view, address=None)
    window.send()
    return window, table


def test_a_player_who_is_out_can_skip_to_the_results(out_alone):
    window, table = out_alone
    window.click("to-results")
    assert window.race.is_over
    assert table.moments_seen == len(table.view.race.moments)


def test_a_player_who_is_out_can_try_the_same_deal_again(out_alone):
    window, table = out_alone
    window.click("try-again")
    assert table.commands == [TryAgain()]
    table.view = replace(table.view, race=replace(StagedTable().view.race, id="again"))
    window.send()
    assert window.offers("suggest")
