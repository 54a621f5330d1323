"""Release 0.3.0 made the sample: Ada and Al at one computer, Bo at another, and a bot, with Options.

Both computers were killed in phase 3 of round 2, while Al was being asked about a tractor beam.
"""

import shutil
from pathlib import Path

from net.record.storage import read_record
from roborally.courses.library import load
from roborally.engine.settings import Settings
from roborally.table.records.replay import rounds
from roborally.table.table import Plan, Preferences, Table
from roborally.table.views import RaceFinished
from tests.lan.lab import eventually

SAMPLE = Path(__file__).parent / "samples" / "release-0.3.0"


def test_an_unfinished_network_game_resumes_finishes_and_has_a_rematch(room, tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "saved")
    tables = ada, bo = room.resume(folder / "ada.jsonl"), room.resume(folder / "bo.jsonl")

    (prompt,) = eventually(lambda: ada.view.race.prompts)
    state, question = prompt.view.state, prompt.question
    assert (state.round, state.phase, question.seat, question.picks[0].option) == (2, 3, 1, "tractor_beam")
    people = [(each.name, each.seats, each.screen) for each in ada.view.race.people]
    assert people == [("Ada", (0,), 0), ("Al", (1,), 0), ("Bo", (2,), None)]
    keys = [each.key for each in ada.view.race.people]
    assert len(set(keys)) == 3 and keys == [each.key for each in bo.view.race.people]

    room.finish(tables)
    assert ada.view.race.milestones[-1] == bo.view.race.milestones[-1]
    for name in ("ada", "bo"):
        reading = read_record(folder / f"{name}.jsonl")
        assert reading.ledger.over and not reading.damage
        assert all(each.reproduced for each in rounds(reading.ledger))
    assert [seat.person for seat in bo.view.lobby.seats] == [*keys, None]
    assert [seat.mine for seat in bo.view.lobby.seats] == [False, False, True, False]


def test_a_seeded_game_has_the_hashes_that_it_had_in_the_release(room):
    plan = Plan(load("Clockwork"), Settings(options=True, max_rounds=3), ("normal",), start_at=1, seed=7)
    room.tables.append(table := Table.local(plan, Preferences(("Player",), headless=True)))
    eventually(lambda: table.view.race and table.view.race.everyone_has_the_result)
    checksum = "993617f53fddd7dc2a3c83d44e82b82ae4ff25e41a22c8a2760e0b905cfb880a"
    assert table.view.race.milestones[-1] == RaceFinished(("Player",), 3, checksum)
