"""Every kept puzzle, against the engine itself. Nothing here uses the search's own solver."""

import json
from collections import Counter, deque
from functools import cache

import pytest

from roborally.cli import main
from roborally.courses import drawing
from roborally.engine.cards import KIND_OF, REGISTERS
from roborally.engine.game import Game
from roborally.engine.geometry import Direction
from roborally.engine.race import run_unasked
from roborally.engine.rounds import phase
from roborally.engine.settings import Settings
from roborally.engine.state import FULL_HAND, State
from roborally.puzzles.collection import KEPT_IN_A_GRADE, dumps, kept, parse, with_flags
from roborally.puzzles.grades import GRADES
from roborally.puzzles.ideas import ideas_in
from roborally.puzzles.position import Position

every_puzzle = pytest.mark.parametrize(
    "puzzle", kept(), ids=[f"{each.grade}.{at % KEPT_IN_A_GRADE + 1}" for at, each in enumerate(kept())]
)


def winning_programs(puzzle):
    """Tries every program, on the board of the puzzle's case. A win counts even if it costs the robot."""
    board, hand = with_flags(puzzle.position.board), puzzle.position.hand

    @cache
    def after(robots, number, card):
        if any(robot.finished for robot in robots):
            return robots
        game = Game(board, Settings(), State(robots, round=1).with_robot(0, registers=(card,) * REGISTERS))
        deque(run_unasked(game, phase(game, number)), maxlen=0)
        return game.state.with_robot(0, registers=()).robots

    def wins(player, *rivals):
        wrecked = any(not rival.on_board for rival in rivals)
        return {"flag": player.flags, "wreck": wrecked, "survive": player.on_board}[puzzle.goal]

    def completed(program, robots):
        if len(program) == REGISTERS:
            return [program] if wins(*robots) else []
        further = (card for card in hand if card not in program)
        return [
            each
            for card in further
            for each in completed((*program, card), after(robots, len(program) + 1, card))
        ]

    return completed((), puzzle.position.programmed(()).robots)


def kinds(program):
    return tuple(KIND_OF[card] for card in program)


def assert_has_one_solution(puzzle):
    found = winning_programs(puzzle)
    assert puzzle.solution in found
    assert {kinds(each) for each in found} == {kinds(puzzle.solution)}


def assert_suits_its_grade(puzzle):
    grade, position, ideas = GRADES[puzzle.grade], puzzle.position, ideas_in(puzzle)
    cards = [card for robot in position.dealt().robots for card in robot.cards]
    assert len(set(cards)) == len(cards)
    assert len(position.hand) == FULL_HAND - position.damage == grade.hand_for(puzzle.goal)
    assert len(ideas) >= grade.ideas and grade.themes.intersection(ideas)


@every_puzzle
def test_the_solution_is_the_only_one(puzzle):
    assert_has_one_solution(puzzle)
    assert_suits_its_grade(puzzle)


@every_puzzle
def test_no_robot_and_no_flag_hides_what_it_stands_on(puzzle):
    board = puzzle.position.board
    starts, machines = (
        [dock.square for dock in board.docks],
        {*board.gears, *(each.square for each in board.pushers)},
    )
    assert not any(board.has_wall(square, side) for square in starts for side in Direction)
    assert machines.isdisjoint([*starts, *board.flags])
    assert not any(map(board.tile, board.flags))


def test_a_second_solution_would_be_noticed():
    puzzle = kept()[0]
    on_the_doorstep = drawing.read("D1> F1")
    found = winning_programs(puzzle._replace(position=Position(on_the_doorstep, (490, 10, 20, 70, 80))))
    assert len({kinds(each) for each in found}) > 1


def test_there_are_sixty_in_five_grades_with_all_three_goals():
    assert [each.grade for each in kept()] == [grade for grade in range(1, 6) for _ in range(12)]
    assert min(Counter(each.goal for each in kept())[goal] for goal in ("flag", "wreck", "survive")) >= 10
    assert len({each.position.board for each in kept()}) == 60


def test_the_collection_reads_back_as_it_is_written():
    assert list(parse(dumps(kept())).values()) == kept()


def test_each_case_meets_its_goal_in_resolve(capsys, tmp_path):
    assert main(["puzzles", "--json"]) == 0
    (path := tmp_path / "puzzles.jsonl").write_text(printed := capsys.readouterr().out)
    assert main(["resolve", str(path)]) == 0
    cases, results = (list(map(json.loads, text.splitlines())) for text in (printed, capsys.readouterr().out))
    assert len(cases) == len(kept())
    for case, result in zip(cases, results, strict=True):
        player, *rivals = result["phases"][REGISTERS - 1]
        assert set(case["robots"][0]["program"]) <= set(case["robots"][0]["hand"])
        assert case["grade"] in GRADES
        assert player is not None
        assert {"flag": player["flags"] == 1, "wreck": None in rivals, "survive": True}[case["goal"]]


def test_the_plain_list_gives_no_solution_away(capsys):
    assert main(["puzzles"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (len(lines), lines[0].split()) == (60, ["Driving", "1", "flag", "5", "cards"])
