import pygame

from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import Reentry
from roborally.engine.settings import Settings
from roborally.engine.state import Mark
from tests.ui import equipped
from tests.ui.staged import NAMES

ARCHIVE = Square(5, 5)
WRECK = {"on_board": False, "hand": (), "archive": ARCHIVE}
SQUATTER = {"square": ARCHIVE, "powered_down": True, "hand": ()}


def test_the_prompt_waits_for_the_playback(staged):
    window, table = staged(robots={0: WRECK}, wrecks=(0,))
    assert table.view.race.prompts
    assert not window.offers("face:E")

    window.press("s")
    assert window.offers("face:E")


def test_the_preview_turns_on_the_board_as_the_facing_is_chosen(staged):
    window, table = staged(names=("Ada",), robots={0: WRECK}, wrecks=(0,))

    def preview():
        return pygame.image.tobytes(
            window.ui.surface.subsurface(window.viewer.camera.rect_of(ARCHIVE)), "RGB"
        )

    seen = [preview()]
    window.press(pygame.K_RIGHT)
    for _ in range(2):
        window.send(ms=80)
        seen.append(preview())
    window.press("p", pygame.K_RETURN)

    assert len(set(seen)) == 3
    assert table.answers == [Reentry(ARCHIVE, Direction.E, power_down=True)]


def test_with_the_archive_taken_only_legal_squares_and_facings_are_offered(staged):
    window, table = staged(names=("Ada", "Bo"), robots={0: WRECK, 1: SQUATTER}, wrecks=(0,))
    window.press("s")
    assert not window.offers("square:5,5")

    window.click("square:5,6")
    assert not window.offers("face:N")  # it would aim straight at Bo
    window.click("face:W")
    window.click("confirm")
    assert table.answers == [Reentry(Square(5, 6), Direction.W)]


def test_the_panel_says_why_the_robot_was_destroyed(staged):
    ada = {"square": Square(0, 3), "facing": Direction.W, "hand": equipped.HAND}
    window, _ = staged(course=equipped.bare(), names=("Ada",), robots={0: ada})
    window.press(*"12345", pygame.K_RETURN, "s")
    assert "Ada fell off the board" in window.words() and "Come back powered down" in window.words()


def test_with_one_free_square_the_panel_still_says_that_the_archive_is_taken(staged):
    corner = Square(0, 0)
    squatters = [SQUATTER | {"square": each} for each in (corner, Square(1, 0), Square(0, 1))]
    robots = dict(enumerate([WRECK | {"archive": corner}, *squatters]))
    window, _ = staged(course=equipped.bare(), names=NAMES[:4], robots=robots, wrecks=(0,))
    window.press("s")
    assert "Your archive square is taken. You come back on the marked square." in window.words()


def test_by_the_book_a_robot_that_comes_back_undamaged_is_told_why_it_cannot_power_down(staged):
    wreck = WRECK | {"marks": (Mark("backed_up", lasting=True),)}
    settings = Settings(options=True, who_powers_down="damaged")
    window, _ = staged(settings=settings, robots={0: wreck}, wrecks=(0,))
    window.press("s")

    assert window.offers("face:E") and not window.offers("power")
    assert "Only for a damaged robot" in window.words()
