import pygame
import pytest
from msgspec.structs import replace
from pygame import Vector2

from roborally.courses import drawing
from roborally.courses.course import Course
from roborally.engine.board import Belt
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import Program
from roborally.engine.settings import Settings
from roborally.table.commands import AskForSuggestion
from roborally.ui.kit import theme
from tests.ui import equipped

HAND = (500, 510, 520, 530, 540, 70, 90, 110, 130)  # five Move 1, then four Left


@pytest.fixture
def on_a_lane(staged):
    def on_a_lane(lane, settings=None, **robot):
        course = Course("Lane", drawing.read(lane))
        return staged(course=course, names=("Ada",), settings=settings, robots={0: {"hand": HAND, **robot}})

    return on_a_lane


def board_picture(window):
    window.picture()
    return pygame.image.tobytes(window.ui.surface.subsurface(window.viewer.camera.frame), "RGB")


@pytest.mark.parametrize(
    ("lane", "keys", "warning"),
    [
        ("D1> . ## F1", "12", "Register 2 ends in a pit"),
        ("D1> . . F1", "61", "Register 2 ends over the edge"),
        ("D1> > ## F1", "1", "Register 1 ends in a pit"),
        ("D1> F1 . F2", "1", "Register 1 touches flag 1"),
        ("D1> F1 F2 . F3", "12", "Flag 2 must wait: one flag a round"),
        ("D1> . . L2< \n F1 . . .", "16", "Lasers do you 4 damage"),
    ],
)
def test_the_plan_warns(on_a_lane, lane, keys, warning):
    window, _ = on_a_lane(lane)
    assert warning not in window.words()
    window.press(*keys)
    assert warning in window.words()
    assert "ignores other robots" in window.words()


def test_the_path_follows_a_card_in_the_same_frame(on_a_lane):
    window, _ = on_a_lane("D1> . . . F1")
    between = window.viewer.camera.center_of((0.55, 0))
    shim = pygame.Color(theme.ROBOT_COLORS["shim"])
    assert window.ui.surface.get_at(between) != shim
    window.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_1, mod=0))
    assert window.ui.surface.get_at(between) == shim


def test_a_card_that_is_pointed_at_is_tried_out(on_a_lane):
    window, _ = on_a_lane("D1> . . . F1")
    bare = board_picture(window)
    window.point_at("card:500")
    assert board_picture(window) != bare
    assert not window.race.prompts.current.cards.placed


def test_a_table_can_do_without_both_aids(on_a_lane):
    window, _ = on_a_lane("D1> ## F1", Settings(preview=False, suggestions=False))
    bare = board_picture(window)
    window.press("1")
    assert board_picture(window) == bare
    assert "pit" not in window.words()
    assert not window.offers("suggest")


def test_a_suggestion_fills_the_registers_once(on_a_lane):
    window, table = on_a_lane("D1> . . . F1")
    window.press("g")
    (prompt,) = table.view.race.prompts
    assert table.commands == [AskForSuggestion(prompt.id)]
    table.change(suggestion=(prompt, Program(HAND[4:])))
    window.send()
    assert tuple(window.race.prompts.current.cards.placed.values()) == HAND[4:]

    window.press(pygame.K_DELETE)
    assert not window.race.prompts.current.cards.placed
    assert not table.answers


def test_a_shared_screen_hides_the_path_with_the_cards(staged):
    window, table = staged(people=2)
    bare = board_picture(window)
    window.press(pygame.K_SPACE, *"12345")
    assert board_picture(window) != bare

    # The seal has been undone, so the same player is asked again, after a hand-over.
    table.answer = lambda prompt, choice: table.change(prompts=(replace(prompt, id=99),))
    window.press(pygame.K_RETURN)
    assert window.race.prompts.current.cards.placed
    assert board_picture(window) == bare


def test_a_moving_flag_is_shown_where_it_will_be_in_each_phase(staged):
    board = equipped.bare(rules=("moving_flags",), flags=(Square(2, 1),)).board
    row = (None, None, *[Belt(Direction.E, False)] * 3, *[None] * (board.width - 5))
    course = Course("Belt", replace(board, tiles=(board.tiles[0], row, *board.tiles[2:])))
    window, _ = staged(course=course, names=("Ada",))
    tags = {
        (text, window.viewer.camera.square_at(Vector2(rect.center))) for text, _shown, rect in window.texts()
    }
    assert tags >= {("1", Square(3, 1)), ("2", Square(4, 1)), ("3,4,5", Square(5, 1))}
