"""What holds for every level."""

import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from roborally.bots import LEVELS, choose, prepare
from roborally.bots.arena import bout, wins
from roborally.bots.hard import grid, rounds_to_go
from roborally.bots.move_table import move_table_of
from roborally.courses.library import built_in
from roborally.engine.questions import Answer, AskAnnounce, Program
from roborally.engine.race import Race, play_out
from roborally.engine.settings import Settings
from tests.engine.strategies import boards, seeds, tables

BOARD = built_in()[0].board


def first_choice(race, level):
    return choose(race.view(0), next(each for each in race.questions if each.seat == 0), level)


def dealt_race():
    race = Race(BOARD, Settings(), 3)
    race.advance({}, b"")
    return race


@pytest.mark.filterwarnings("error")
@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(boards, tables, seeds)
def test_every_choice_is_legal(board, table, seed):
    def checked(view, question):
        choice = choose(view, question, LEVELS[view.seat])
        assert question.settle(choice) == choice
        if isinstance(choice, Program) and not choice.power_down:
            assert len(choice.cards) == len(question.registers)
        return choice

    list(play_out(Race(board, table, 3), checked, seed))


@pytest.mark.parametrize("level", LEVELS)
def test_other_hands_and_programs_change_nothing(level):
    dealt = dealt_race().state.with_robot(0, damage=4, hand=dealt_race().state.robots[0].hand[:5])
    deck, choices = dealt.deck, []
    for at in (0, 18, 36):
        state = dealt.with_robot(1, hand=deck[at : at + 9]).with_robot(2, hand=deck[at + 9 : at + 18])
        race = Race(BOARD, Settings(), 3, replace(state, deck=deck[:at] + deck[at + 18 :]))
        program = first_choice(race, level)
        race.advance({0: Answer(program)}, b"%d" % at)
        assert AskAnnounce(0) in race.questions
        choices.append((program, first_choice(race, level)))

    assert len(set(choices)) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_choice_is_the_same_in_a_worker(level):
    race = dealt_race()
    task = (race.view(0), next(each for each in race.questions if each.seat == 0), level)
    expected = choose(*task)

    move_table_of.cache_clear()
    grid.grid_of.cache_clear()
    sent = pickle.loads(pickle.dumps(task))

    assert choose(*sent) == expected
    assert move_table_of(sent[0].board) is move_table_of(race.board)


def test_numpy_waits_for_a_hard_bot():
    code = "import sys, roborally.bots.arena; sys.exit('numpy' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_prepared_course_needs_no_more_study():
    board, table = built_in()[1].board, Settings(edges="walled")
    prepare(board, table, "hard")
    studied = rounds_to_go._iterated.cache_info().misses
    race = Race(board, table, 3)
    race.advance({}, b"")

    first_choice(race, "hard")

    assert rounds_to_go._iterated.cache_info().misses == studied


def test_all_of_a_team_win_in_the_arena():
    board = next(each.board for each in built_in() if "flag_control" in each.board.rules)

    result = bout(board, Settings(options=True), ["normal"] * 4, seed=0)

    assert result.finished
    assert sorted(wins([result], seat) for seat in range(4)) == [0, 0, 1, 1]
