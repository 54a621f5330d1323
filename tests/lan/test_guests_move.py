"""Phones in a real Chromium lose the computer that serves them."""

import shutil

import pytest

from net.record.storage import read_record
from roborally.table.race.game_adapter import is_by_stand_in, read_answer, setup_of
from tests.lan.lab import ENDLESS, one_result


def test_the_serving_computer_is_killed_and_its_guests_finish_through_one_that_came_later(lan, tmp_path):
    if not shutil.which("chromium"):
        pytest.skip("there is no chromium on the PATH")
    pytest.importorskip("playwright")
    (course := tmp_path / "endless.toml").write_text(ENDLESS)
    race = ("--course", course, "--max-rounds", 1, "--no-options", "--timer", "off")
    ada = lan.run(0, "host", "--headless", "--name", "Ada", "--peers", 3, "--guests", 2, *race)
    phones = lan.run(3, ada.wait_for("lobby")["url"], program=("-m", "tests.lan.guests"))
    phones.wait_for("joined")
    flags = ("--headless", "--grace", 5, "--record")
    rest = [lan.run(host, "join", lan.address(0), *flags, tmp_path / f"{host}.jsonl") for host in (1, 2)]
    drafts = phones.wait_for("drafted")["cards"]
    ada.kill()

    assert phones.wait() == 0
    one_result(rest)
    urls = [f"http://{lan.address(host)}:8420/" for host in (1, 2)]
    assert [(each["url"] in urls, each["errors"]) for each in phones.events("done")] == [(True, [])] * 2
    ledger = read_record(tmp_path / "1.jsonl").ledger
    names = [player.name for player in setup_of(ledger.founding).players]
    for name, draft in zip(("Di", "Ed"), drafts, strict=True):
        answer = ledger.steps[1].openings[names.index(name)].answer
        assert list(read_answer(answer).choice.cards[:2]) == draft and not is_by_stand_in(answer)
