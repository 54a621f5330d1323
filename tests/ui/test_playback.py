import pygame
import pytest
from msgspec.structs import replace

from roborally.courses.course import Course
from roborally.courses.library import load
from roborally.engine import events
from roborally.engine.geometry import Square
from roborally.engine.settings import Settings
from roborally.engine.view import visible_state
from roborally.presenter.playback.durations import duration
from roborally.presenter.playback.player import Playback
from roborally.ui.board.robots import angle_of
from roborally.ui.race.board.poses import poses
from tests.ui.staged import NAMES, StagedTable


@pytest.fixture(scope="module")
def moments():
    return StagedTable("Stamping Mill", NAMES, people=0, settings=Settings(max_rounds=6)).view.race.moments


def standing(posed):
    return {
        seat: (tuple(round(pose.place, 6)), pose.angle % 360)
        for seat, pose in posed.items()
        if pose.size * pose.opacity
    }


def test_every_animation_ends_where_the_engine_has_the_robots(moments):
    animated = set()
    playback = Playback(lambda before, moment: None, speed=1)
    playback.advance(moments, 0, 0)
    for event, state in moments:
        if duration(event):
            animated.add(type(event))
            assert playback.beat.event is event
            expected = {
                each.seat: (each.square, angle_of(each.facing) % 360)
                for each in state.robots
                if each.on_board
            }
            assert standing(poses(playback.state, playback.beat._replace(progress=1))) == expected
            playback.advance(moments, 0, duration(event))
    assert playback.state == moments[-1].state
    assert {events.Moved, events.Destroyed, events.Reentered, events.Fired} <= animated


def test_moments_that_were_caught_up_with_are_not_animated(moments):
    playback = Playback(lambda before, moment: None, speed=1)
    playback.advance(moments, len(moments), 0)
    assert playback.caught_up


def test_after_playback_the_screen_shows_the_engines_state(staged, open_window):
    window, table = staged(course="Light Show", names=NAMES[:4])
    window.press(*"12345", pygame.K_RETURN, pygame.K_PLUS, pygame.K_PLUS)
    while not window.race.context.playback.caught_up:
        window.send(ms=100)
    window.wait(300)
    assert window.race.context.state == visible_state(table.engine.state, 0)

    # A window that was only told the outcome draws the same picture.
    table.change(live_from=len(table.view.race.moments))
    played = window.picture()
    assert open_window(lambda: table).picture() == played


def test_pause_speed_and_skip(staged):
    window, _ = staged()
    window.press(*"12345", pygame.K_RETURN)
    playback = window.race.context.playback

    window.press(pygame.K_SPACE)
    window.wait(1000)
    assert playback.beat.progress == 0

    window.press(pygame.K_SPACE)
    window.click("speed:2.0")
    window.send(ms=75)
    assert playback.beat.progress == 0.5  # of a reveal

    window.click("skip")
    assert playback.caught_up


def test_an_idle_window_is_not_redrawn(staged):
    window, _ = staged()
    assert not window.send(ms=40)


def test_the_largest_board_opens_on_ones_own_robot_and_can_be_zoomed_and_panned(staged):
    small = load("Ring Road").board
    tiles = tuple(tuple(small.tile(Square(x % 12, y % 16)) for x in range(64)) for y in range(64))
    course = Course("Vast", replace(small, width=64, height=64, tiles=tiles))
    window, _ = staged(course=course, names=("Ada",), robots={0: {"square": Square(60, 3)}})
    camera = window.viewer.camera
    assert camera.size == 32
    assert camera.frame.contains(camera.rect_of((60, 3)))

    before = camera.origin
    window.press(pygame.K_LEFT, mod=pygame.KMOD_SHIFT)
    assert camera.origin == (before[0] + 3 * 32, before[1])

    window.press("x", "x")
    assert camera.frame.contains(camera.rect_of((0, 0)).union(camera.rect_of((63, 63))))
