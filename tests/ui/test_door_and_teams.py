"""Knocking and planning as a team, in the window."""

import pygame
import pytest
from msgspec.structs import replace

from roborally.engine.geometry import Direction, Square
from roborally.table.commands import AnswerKnock, KnockAs, PointAt, RemoveWatcher, Say, SayToTeam, SetPrivate
from roborally.table.views import DoorView, Knock, PathStep, Pointer, TableView, TeamPath, TeamView, Watcher
from roborally.words import LANGUAGES
from tests.ui.staged import LONG_NAMES, NAMES
from tests.ui.test_every_screen import assert_text_fits

KNOCKS = (Knock("first", LONG_NAMES[1], "browser", was_kept_out=True), Knock("second", "", "screen"))
WATCHERS = tuple(Watcher((str(at),), name) for at, name in enumerate(("", *NAMES)))
SMALLEST = [(1024, 640)]


def show(window, table, **changes):
    table.view = replace(table.view, **changes)
    window.send(ms=40)


def sent(table, *kinds):
    return [each for each in table.commands if isinstance(each, kinds)]


def in_a_team(staged, people=1, speaker=0, course="Ring Road"):
    window, table = staged(names=NAMES[:4], people=people, course=course)
    for seat in range(4):
        table.change_seat(seat, team=seat % 2)
    paths = tuple(TeamPath(seat, (PathStep((), Square(seat, 5), Direction.N),)) for seat in range(4))
    show(window, table, team=TeamView(speaker, paths))
    return window, table


def test_the_opener_chooses_who_gets_in_and_answers_a_knock(staged):
    window, table = staged(names=LONG_NAMES[:2])
    table.open_lobby()
    window.app.screen = None
    show(window, table, race=None, door=DoorView(False, True))
    window.click("door")
    window.click("who-gets-in:True")
    window.press(pygame.K_ESCAPE)
    show(window, table, door=DoorView(True, True, KNOCKS, WATCHERS))
    assert_text_fits(window, LANGUAGES, SMALLEST)
    window.click("admit:first")
    assert sent(table, SetPrivate, AnswerKnock) == [SetPrivate(True), AnswerKnock("first", True)]
    window.click("door")
    window.click("remove:5")
    assert sent(table, RemoveWatcher) == [RemoveWatcher(("5",))]


def test_a_knock_shows_in_a_race_and_someone_who_is_put_outside_sees_no_more_of_it(staged):
    window, table = staged()
    show(window, table, door=DoorView(True, True, KNOCKS, WATCHERS))
    window.click("turn-away:first")
    window.press(pygame.K_ESCAPE)
    assert_text_fits(window, LANGUAGES, SMALLEST)
    window.click("who-gets-in")
    assert_text_fits(window, LANGUAGES, SMALLEST)
    window.click("door")
    window.click("remove:0")
    assert sent(table, SetPrivate, AnswerKnock) == [AnswerKnock("first", False), SetPrivate(False)]
    assert sent(table, RemoveWatcher) == [RemoveWatcher(("0",))]
    table.view = TableView(is_knocking=True)
    window.send(ms=40)
    assert not window.race and window.offers("leave")
    window.type("Bo")
    assert_text_fits(window, LANGUAGES, SMALLEST)
    window.press(pygame.K_RETURN)
    assert sent(table, KnockAs) == [KnockAs("Bo")]


def test_a_click_points_and_a_drag_does_not(staged):
    window, table = in_a_team(staged)
    place = window.viewer.camera.center_of(square := Square(3, 4))
    window.drag_between(place, place)
    show(window, table, team=replace(table.view.team, pointers=(Pointer(0, square),)))
    window.drag_between(place, place)
    window.drag_between(place, place + pygame.Vector2(60, 0))
    window.press("i", pygame.K_SPACE, pygame.K_ESCAPE)
    assert sent(table, PointAt) == [PointAt(square), PointAt(None), PointAt(window.race.spot)]


@pytest.mark.parametrize("course", ["Ring Road", "Long Haul"])
def test_shift_and_t_always_speaks_to_the_team_even_where_the_log_is_folded(staged, course):
    window, table = in_a_team(staged, course=course)
    for text in ("Go left", "Then right"):
        window.press("t", mod=pygame.KMOD_SHIFT)
        window.type(text)
        window.press(pygame.K_RETURN)
    window.press("t")
    window.click("audience")
    window.type("Good luck")
    window.press(pygame.K_RETURN)
    assert sent(table, Say, SayToTeam) == [SayToTeam("Go left"), SayToTeam("Then right"), Say("Good luck")]
    assert_text_fits(window, LANGUAGES, SMALLEST)


def test_opponents_who_share_a_screen_see_their_teammates_path_only_with_their_own_cards(staged):
    window, table = in_a_team(staged, people=2, speaker=None)
    assert not (window.race.mates_paths() or window.offers("point") or window.offers("audience"))
    window.press(pygame.K_SPACE)
    assert [path.model for path in window.race.mates_paths()] == [table.view.race.seats[2].player.model]
