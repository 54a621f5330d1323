"""The opening of a race, the moments that it dwells on, and the factory that idles between them."""

import pygame
import pytest
from pygame import Event, Rect

from roborally.engine import events
from roborally.engine.events import Cause, Fate, Move
from roborally.engine.geometry import Direction, Square
from roborally.engine.race import Moment
from roborally.engine.reasons import MovedBy
from roborally.engine.state import Result
from roborally.presenter.panels.highlights import highlight_of
from roborally.presenter.playback.durations import TOUR_STOP_MS
from roborally.ui.race.board import scene
from roborally.ui.race.board.tour import draw_tour
from roborally.ui.race.layout import lay_out
from tests.ui.filmed import go_to
from tests.ui.staged import LONG_NAMES, NAMES
from tests.ui.test_every_screen import assert_text_fits

SMALLEST = (1024, 640)
IN_FRONT, BEHIND = Event(pygame.WINDOWFOCUSGAINED), Event(pygame.WINDOWFOCUSLOST)


def opening(staged, course="Stamping Mill", **options):
    """A window on a race that has just been dealt."""
    window, table = staged(course=course, **options)
    happen(table, events.Dealt(0, 0))
    window.send()
    return window


def happen(table, *happenings, reason=None):
    moments = [*table.view.race.moments]
    for event in happenings:
        moments.append(Moment(event, event.apply(moments[-1].state), reason))
    table.change(moments=tuple(moments))


def act(window, table, *happenings, reason=None, progress=0.5):
    """Pauses that far into the last of them."""
    happen(table, events.PhaseBegan(1), *happenings, reason=reason)
    window.send()
    go_to(window, len(table.view.race.moments) - 1, progress)


def test_a_race_opens_by_showing_its_flags_in_order(staged):
    window, shown = opening(staged), []
    context = window.race.context
    assert "4 flags, in this order" in window.words() and window.race.prompt
    while highlight := highlight_of(context):
        shown.append(highlight.squares[-1])
        window.send(ms=TOUR_STOP_MS)
    assert [*dict.fromkeys(shown)] == [*context.board.flags]
    assert "in this order" not in window.words()


@pytest.mark.parametrize("key", ["s", "1"])
def test_the_tour_ends_at_s_or_at_the_first_card(staged, key):
    window = opening(staged)
    assert window.offers("skip-tour")
    window.press(key)
    assert not highlight_of(window.race.context)


def test_the_tour_claims_no_order_where_flags_have_none(staged):
    assert "in any order" in opening(staged, "Switchboard", names=NAMES[:4]).words()


def test_the_tours_line_stays_on_a_board_that_is_too_large_to_show_whole(staged, monkeypatch):
    window, beads = opening(staged, "Night Shift", size=SMALLEST), []
    window.send(ms=2 * TOUR_STOP_MS)
    monkeypatch.setattr(window.ui, "disc", lambda center, *_how: beads.append(center * window.ui.scale))
    draw_tour(window.ui, window.viewer.camera, window.race.context)
    assert beads and all(map(window.viewer.camera.frame.collidepoint, beads))


def test_a_fall_is_told_with_who_did_it_and_the_lives_that_are_left(staged):
    window, table = staged(SMALLEST, names=LONG_NAMES[:2])
    act(window, table, events.Destroyed(1, Fate.PIT), reason=MovedBy(Cause.CARD, 0))
    assert f"{LONG_NAMES[1]} was pushed into a pit by {LONG_NAMES[0]} 2 lives left" in window.words()
    assert_text_fits(window, ("nb",), [SMALLEST])
    window.press("s")
    assert not highlight_of(window.race.context)


@pytest.mark.parametrize("side", Direction)
def test_a_robot_that_drives_off_the_board_stays_clear_of_the_panels(staged, monkeypatch, side):
    edge = Square(*{"N": (5, 0), "E": (11, 5), "S": (5, 15), "W": (0, 5)}[side])
    window, table = staged(course="Stamping Mill", robots={0: {"square": edge}}, names=NAMES[:1])
    painted = []
    monkeypatch.setattr(scene, "paint_robot", lambda _surface, _model, *how: painted.append(how))
    moved = events.Moved(Cause.CARD, (Move(0, edge.step(side), side),))
    act(window, table, moved, events.Destroyed(0, Fate.EDGE), progress=0.1)
    window.picture()

    center, size, pose, _awake = painted[-1]
    body = Rect(0, 0, size * pose.size - 2, size * pose.size - 2).move_to(center=center)
    layout = lay_out(window.ui.area, table.view.race)
    assert window.ui.area.contains(body) and body.collidelist([layout.console, layout.log]) < 0
    assert not window.viewer.camera.rect_of(edge).contains(body) and pose.size > 0.5


def test_a_win_is_said_once_and_covers_no_winner(staged):
    middle = {seat: {"square": Square(4 + seat, 7)} for seat in range(6)}
    window, table = staged(SMALLEST, course="Peloton", names=NAMES[:6], robots=middle)
    act(window, table, events.RaceEnded(Result(tuple(range(6)), winners=(0, 2, 4))))

    [words] = [place for text, _shown, place in window.texts() if text.endswith("wins")]
    assert "The race is over" in window.words()
    assert words.collidelist([window.viewer.camera.rect_of(each["square"]) for each in middle.values()]) < 0


def test_the_factory_idles_at_ten_frames_a_second_while_the_window_is_in_front(staged):
    window, _ = staged(SMALLEST, course="Light Show")
    still = window.picture()
    window.send(IN_FRONT)
    assert [window.send(ms=50) for _ in range(6)] == [False, True] * 3
    assert window.picture() != still

    window.send(BEHIND)
    assert window.picture() == still and not window.send(ms=500)
    window.app.app_state.remember(reduced_motion=True)
    window.send(IN_FRONT)
    assert window.picture() == still and not window.send(ms=500)


def test_an_idle_frame_looks_as_if_it_were_drawn_whole(staged):
    window, _ = staged(SMALLEST, course="Light Show")
    window.send(IN_FRONT)
    for _frame in range(3):
        before = window.picture()
        window.send(ms=300)
        idle = pygame.image.tobytes(window.ui.surface, "RGB")
        assert before != idle == window.picture()
