"""Release 0.3.0 made the samples, under rules version 1. Each was saved while Ada was being asked.

- `more-steps`: round 3, after her Fire Control and High-Power Laser had hit two robots.
- `announced`: the game of `more-steps`, but she announced a power down in round 3.
- `fewer-steps`: round 3, at a question about Fire Control for a hit by her rear laser.
- `touched-earlier`: the game of `fewer-steps`, at the programming of round 4.
- `placing`: while robots were being placed for capture the flag.

`played-again.jsonl` is `more-steps/alone.jsonl`, resumed under rules version 2 and played to its end.
"""

import shutil
from pathlib import Path

import pytest

from net.record.storage import read_record
from roborally import bots
from roborally.engine.events import Programmed, RoundBegan
from roborally.engine.questions import AskAnnounce, AskOption, AskReentry, Picked, PowerDown
from roborally.engine.race import RULES_VERSION
from roborally.table.commands import AnswerPrompt
from roborally.table.race.game_adapter import setup_of
from roborally.table.records.replay import RulesDiffer, as_moments, rounds
from roborally.table.views import PlayedAgain, RoundPlayed
from tests.lan.lab import eventually

SAMPLES = Path(__file__).parent / "samples" / "rules-1"
COMPUTERS = pytest.mark.parametrize("names", [("alone",), ("ada", "bo")], ids="+".join)


@pytest.fixture
def saved(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "saved")


def milestones(table, kind):
    return [each for each in table.view.race.milestones if isinstance(each, kind)]


def play_round_3(tables):
    """Returns the questions about Fire Control, each as its phase and its targets."""
    asked = {}

    def move():
        for table in tables:
            for prompt in table.view.race.prompts:
                question, state = prompt.question, prompt.view.state
                if state.round > 3:
                    return True
                choice = bots.choose(prompt.view, question)
                if isinstance(question, AskAnnounce):
                    choice = PowerDown()
                if isinstance(question, AskOption) and question.decision == "fire_control":
                    asked[prompt.step] = (state.phase, {pick.target for pick in question.picks})
                    choice = Picked()
                table.send(AnswerPrompt(prompt.id, choice))
        return False

    eventually(move)
    return list(asked.values())


def resume_and_finish(room, folder, names):
    tables = [room.resume(folder / f"{name}.jsonl") for name in names]
    asked = play_round_3(tables)
    room.finish(tables)
    for table in tables:
        assert milestones(table, PlayedAgain) == [PlayedAgain(3)]
        assert [(each.round, len(each.hashes)) for each in milestones(table, RoundPlayed)] == [
            (round_, 5) for round_ in (1, 2, 3, 4)
        ]
        assert table.view.race.milestones[-1] == tables[0].view.race.milestones[-1]
        ledger, damage, _ = read_record(table.view.race.record)
        played = rounds(ledger)
        assert not damage and all(each.reproduced for each in played)
        assert [each.dealt.round for each in played if each.played_again] == [3]
        programs = [
            (event.seat, state.robots[event.seat].registers)
            for event, state in table.view.race.moments
            if isinstance(event, Programmed) and state.round == 3
        ]
        assert len(programs) == 6 and programs[:3] == programs[3:]
    return tables, asked


@COMPUTERS
def test_a_round_that_now_has_more_steps_is_played_again(room, saved, names):
    _, asked = resume_and_finish(room, saved / "more-steps", names)
    assert asked[:2] in ([(1, {1}), (1, {2})], [(1, {2}), (1, {1})])


@COMPUTERS
def test_a_round_that_now_has_fewer_steps_is_played_again(room, saved, names):
    _, asked = resume_and_finish(room, saved / "fewer-steps", names)
    assert 1 not in [phase for phase, _ in asked]


def test_a_second_resume_goes_on_where_the_first_left_off(room, saved):
    table = room.resume(record := saved / "more-steps" / "alone.jsonl")
    (prompt,) = eventually(lambda: table.view.race.prompts)
    table.leave()
    table = room.resume(record)
    (again,) = eventually(lambda: table.view.race.prompts)
    assert (again.step, again.question) == (prompt.step, prompt.question)
    assert milestones(table, PlayedAgain) == [PlayedAgain(3)]


def test_a_watcher_is_told_too_and_the_rematch_is_by_the_present_rules(room, saved):
    tables = [room.resume(saved / "fewer-steps" / f"{name}.jsonl") for name in ("ada", "bo")]
    eventually(lambda: tables[0].view.race.prompts)
    watcher = room.join(tables[0])
    assert eventually(lambda: watcher.view.race and milestones(watcher, PlayedAgain)) == [PlayedAgain(3)]
    room.finish(tables)
    old = tables[0].view.race.id
    eventually(lambda: all(len(table.view.lobby.seats) == 3 for table in tables))
    for table in tables:
        table.set_ready(True)
    eventually(lambda: all(seat.ready or seat.opener for seat in tables[0].view.lobby.seats))
    tables[0].start()
    eventually(lambda: all(table.view.race.id != old and table.view.race.prompts for table in tables))
    assert setup_of(read_record(tables[1].view.race.record).ledger.founding).rules == RULES_VERSION


def test_robots_that_were_being_placed_are_placed_again(room, saved):
    table = room.resume(saved / "placing" / "alone.jsonl")
    (prompt,) = eventually(lambda: table.view.race.prompts)
    assert isinstance(prompt.question, AskReentry) and milestones(table, PlayedAgain) == [PlayedAgain(0)]
    room.finish([table])
    assert all(each.reproduced for each in rounds(read_record(table.view.race.record).ledger))


def test_a_touched_round_that_had_ended_is_shown_from_its_stored_states(room, saved):
    table = room.resume(record := saved / "touched-earlier" / "alone.jsonl")
    (prompt,) = eventually(lambda: table.view.race.prompts)
    ledger = read_record(record).ledger
    assert [each.reproduced for each in rounds(ledger)] == [True, True, True, False, True]
    assert [state.round for event, state in as_moments(ledger) if isinstance(event, RulesDiffer)] == [3]
    assert [each.round for each in milestones(table, RoundPlayed)] == [1, 2]
    begun = [event.round for event, _ in table.view.race.moments if isinstance(event, RoundBegan)]
    assert begun == [1, 2, 3, 4] and prompt.view.state.round == 4
    room.finish([table])
    assert not milestones(table, PlayedAgain)


def test_trying_again_names_the_rules_that_the_new_race_is_played_by(room, saved):
    table = room.resume(saved / "more-steps" / "alone.jsonl")
    room.finish([table])
    old = table.view.race.id
    table.try_again()
    eventually(lambda: table.view.race.id != old and table.view.race.prompts)
    assert setup_of(read_record(table.view.race.record).ledger.founding).rules == RULES_VERSION


def test_an_announced_power_down_stands_when_its_round_is_played_again(room, saved):
    table = room.resume(saved / "announced" / "alone.jsonl")
    (prompt,) = eventually(lambda: table.view.race.prompts)
    assert milestones(table, PlayedAgain) == [PlayedAgain(3)]
    assert not isinstance(prompt.question, AskAnnounce)
    assert prompt.view.robot.announced
