"""Toy games over real sockets on 127.0.0.1."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from net.identity import Identity
from net.record.entries import RECORD_FORMAT, Founding
from net.record.storage import StorageError, private_path
from net.runner import PeerRunner
from net.transport.wire import Versions
from tests.net.toy import STEPS, Tally

PAGE = Path(__file__).parents[2] / "docs/developers/net.md"
ADA = Identity(b"a" * 32)
FOUNDING = Founding(RECORD_FORMAT, "table", "race", (ADA.key,), (ADA.key,), {})


def test_the_game_in_the_docs_is_played_to_one_result():
    (code,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    exec(code, names := {})
    first, *others = names["results"]
    assert max(first) == 3
    assert others == [first, first]


def run(record, steps, founding=FOUNDING, identity=ADA):
    """Plays alone up to that step, and returns all that was shown."""
    shown = []
    with closing(PeerRunner(record, founding, identity, Tally, Versions("1", 1, 1), "127.0.0.1")) as runner:
        while len(shown := shown + runner.poll()) < steps:
            runner.peer.answer(0, "1")
    return shown


def test_a_game_is_resumed_from_its_record(tmp_path):
    before = run(tmp_path / "game.jsonl", 4)
    after = run(tmp_path / "game.jsonl", STEPS)
    assert after[:4] == before
    assert [each.step for each in after] == list(range(STEPS))


def test_a_record_that_is_not_ours_to_resume_is_refused(tmp_path):
    run(record := tmp_path / "game.jsonl", 2)
    with pytest.raises(StorageError, match="another game"):
        run(record, 3, founding=replace(FOUNDING, race="other"))
    with pytest.raises(StorageError, match="another player"):
        run(record, 3, identity=Identity(b"b" * 32))
    private_path(record).unlink()
    with pytest.raises(StorageError, match="cannot be resumed"):
        run(record, 3)
