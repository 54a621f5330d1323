import os
import subprocess
import sys
from itertools import product

import pytest
from msgspec.structs import replace

from roborally import Refusal, bots
from roborally.courses import generator
from roborally.courses.checks import problems
from roborally.courses.checks.reach import Reach
from roborally.courses.course import MAX_DESCRIPTION
from roborally.courses.generator import generate
from roborally.courses.generator.designs import SIZES, designs
from roborally.courses.generator.elements import add_elements
from roborally.courses.generator.layouts import layouts_for
from roborally.courses.generator.naming import name_and_description
from roborally.courses.generator.pieces import TRANSFORMS, drawn
from roborally.courses.generator.rng import Rng
from roborally.courses.generator.route import cards_needed, crossings
from roborally.courses.generator.themes import SHELTERS, themes_for
from roborally.courses.length import estimate
from roborally.courses.toml_format import dumps, parse
from roborally.engine.board import Belt, Pit
from roborally.engine.geometry import Square
from roborally.engine.race import Race, play_out
from roborally.engine.settings import Settings
from roborally.words import ENGLISH, LANGUAGES, speak


@pytest.fixture(scope="module")
def easy():
    return generate(3, "small", "easy")


def test_a_course_comes_complete_and_survives_a_save(easy):
    assert (len(easy.board.docks), easy.players, easy.difficulty) == (8, (2, 8), "easy")
    assert easy.description and easy.purpose and easy.rounds
    assert parse(dumps(easy)) == easy


def test_bots_finish_from_every_dock_in_a_new_game(easy):
    race = Race(easy.board, Settings(lives=None, finish="all", max_rounds=60), 8)

    list(play_out(race, bots.choose, seed=99))

    assert sorted(robot.dock for robot in race.state.robots if robot.finished) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_fewer_players_get_the_same_floor_with_fewer_docks(easy):
    course = generate(3, "small", "easy", players=3)

    assert course.board == replace(easy.board, docks=easy.board.docks[:3])
    assert course.players == (2, 3)


def test_hard_is_longer_and_deadlier_than_easy(easy):
    gentle, harsh = (estimate(each.board, 4, games=6) for each in (easy, generate(3, "small", "hard")))

    assert harsh.rounds > gentle.rounds
    assert harsh.deaths > gentle.deaths + 0.25


def test_a_course_that_bots_cannot_finish_is_never_given_out(monkeypatch):
    cut_off = parse("version = 1\nname = 'Shut'\nboard = 'D1^ D2^ D3^ D4^ ## F1'")
    monkeypatch.setattr(generator, "designs", lambda *_: iter([cut_off]))

    with pytest.raises(Refusal, match="Try another"):
        generate(0)


def test_a_seed_gives_the_same_design_in_another_process():
    """Where sets of directions come in another order."""
    program = (
        "from roborally.courses.generator.designs import designs;"
        "from roborally.courses.toml_format import dumps;"
        "print(dumps(next(designs(5, 'large', 'hard'))), end='')"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}

    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)

    assert printed == dumps(next(designs(5, "large", "hard")))


@pytest.mark.parametrize(("size", "difficulty"), list(product(SIZES, ["easy", "medium", "hard"])))
def test_a_design_is_sound_and_fair_and_its_legs_cross(size, difficulty):
    board = next(designs(1, size, difficulty)).board
    cards = [cards_needed(Reach(board), dock)[board.flags[0]] for dock in board.docks]

    assert list(problems(board)) == []
    assert max(cards) - min(cards) <= 1
    assert len(board.flags) == 2 or crossings([board.docks[0].square, *board.flags])
    can_fall = Pit() in map(board.tile, board.squares()) or board.walled().walls != board.walls
    assert can_fall == (difficulty != "easy")


def test_crossings_are_counted():
    zigzag, bow = [(0, 0), (4, 1), (0, 2), (4, 3)], [(2, 9), (2, 0), (0, 4), (4, 4)]

    assert [crossings([Square(*each) for each in stops]) for stops in (zigzag, bow)] == [0, 1]


@pytest.mark.parametrize("layout", layouts_for(2), ids=lambda layout: layout.__name__)
def test_every_belt_leads_somewhere_and_the_floor_is_symmetrical(layout):
    for seed, side in product(range(1, 3), (10, 12)):
        rng = Rng(str(seed))
        floor = layout(rng, side, seed)
        add_elements(floor, rng, rng.pick(themes_for(seed)), seed)

        for square, tile in floor.tiles.items():
            assert floor.contains(square)
            alike = {type(floor.tiles[transform.square(square, side)]) for transform in floor.symmetry} == {
                type(tile)
            }
            assert alike or all(abs(2 * each - side + 1) <= 3 for each in square)  # a centrepiece has its own
            if isinstance(tile, Belt):
                assert square.step(tile.toward) in floor.tiles
                assert not floor.has_wall(square, tile.toward)


def test_every_piece_of_a_theme_keeps_its_beams_to_itself():
    pictures = [
        picture for theme in themes_for(2) for each in theme.pieces + theme.centres for picture in each
    ]
    for piece in map(drawn, pictures + SHELTERS):
        edges = {frozenset((wall.square, wall.square.step(wall.side))) for wall in piece.walls}
        for laser in (each for each in piece.fixtures if hasattr(each, "beams")):
            square = laser.square
            while frozenset((square, square.step(laser.toward))) not in edges:
                square = square.step(laser.toward)
                assert square in piece.tiles


def test_a_mirrored_gear_turns_the_other_way():
    assert drawn("> GR").transformed(TRANSFORMS[4], side=2) == drawn("GL <")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_description_fits(language):
    speak(language)
    try:
        pairs = product(product(layouts_for(2), repeat=2), themes_for(2))
        assert max(len(name_and_description(Rng(""), *each)[1]) for each in pairs) <= MAX_DESCRIPTION
    finally:
        speak(ENGLISH)
