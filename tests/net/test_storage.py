import errno
import json
import os
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.hashing import encode
from net.peer import PrivateState
from net.record import storage
from net.record.ledger import Ledger
from net.record.storage import (
    Archive,
    Reading,
    StorageError,
    is_in_use,
    parse_record,
    read_private_state,
    read_record,
)
from net.step.game_driver import GameDriver
from tests.net.toy import Tally
from tests.net.worlds import finish, table


@pytest.fixture(scope="module")
def ledger():
    world = table(2, steps=9)
    finish(world)
    return world.nodes[0].peer.ledger


@pytest.fixture(scope="module")
def text(ledger):
    return b"".join(encode(line) + b"\n" for line in (ledger.founding, *ledger.entries))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def new_archive(path, ledger):
    return Archive(path, Reading(Ledger(ledger.founding)))


def test_a_record_reads_back_as_it_was_written(path, ledger, text):
    archive = new_archive(path, ledger)
    archive.store(ledger.entries[:3], PrivateState(b"old"))
    archive.store(ledger.entries[3:], PrivateState(b"new"))
    archive.close()
    assert path.read_bytes() == text
    assert read_record(path).ledger.entries == ledger.entries
    assert read_private_state(path) == PrivateState(b"new")


def test_the_private_file_goes_when_the_race_is_finished(path, ledger):
    archive = new_archive(path, ledger)
    archive.store(ledger.entries, PrivateState(b"key"))
    archive.close(finished=True)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: b"\n" + text.replace(b"\n", b"  \n\n"),
        lambda text: text.rstrip(),
        lambda text: b"\n".join(
            json.dumps(json.loads(line), sort_keys=True).encode() for line in text.split()
        ),
    ],
)
def test_a_record_that_an_editor_has_saved_is_the_same_record(resave, ledger, text):
    reading = parse_record(resave(text), "game")
    assert (reading.ledger.entries, reading.damage, reading.torn) == (ledger.entries, None, False)


@pytest.mark.parametrize("lost", [1, 2, 200])
def test_a_game_goes_on_after_a_torn_last_line(lost, path, ledger, text):
    path.write_bytes(text[:-lost])
    reading = read_record(path)
    assert (reading.damage, reading.torn) == (None, lost > 1)
    archive = Archive(path, reading)
    archive.store(ledger.entries[len(reading.ledger.entries) :], None)
    archive.close()
    assert path.read_bytes() == text


def test_a_torn_private_file_gives_the_last_whole_line(path):
    storage.private_path(path).write_bytes(encode(PrivateState(b"whole")) + b'\n{"secret_key":"YQ')
    assert read_private_state(path) == PrivateState(b"whole")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda line: b"\x00\xff" + line, "is damaged"),
        (
            lambda line: line.replace(b'"answer":"', b'"answer":"1', 1),
            "has changed since the players signed it",
        ),
        (lambda line: b"", "does not follow"),
        (lambda line: b"[" * 100_000, "is damaged"),
    ],
)
def test_damage_is_named_and_all_before_it_is_kept(spoil, message, path, ledger, text):
    lines = text.split(b"\n")
    lines[5] = spoil(lines[5])
    path.write_bytes(spoilt := b"\n".join(lines))
    reading = read_record(path)
    assert message in reading.damage
    assert reading.ledger.entries == ledger.entries[:4]

    Archive(path, reading).close()
    assert path.with_name("game.jsonl.damaged").read_bytes() == spoilt
    assert read_record(path).damage is None


def test_a_full_disk_is_reported_and_loses_nothing_once_there_is_room(path, ledger, text, monkeypatch):
    def full(descriptor):
        os.ftruncate(descriptor, os.fstat(descriptor).st_size - 20)  # only part of it fitted
        raise OSError(errno.ENOSPC, "No space left on device")

    archive = new_archive(path, ledger)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        archive.store(ledger.entries[:4], None)
    assert archive.trouble == "No space left on device"
    assert read_record(path).ledger.entries == ledger.entries[:3]
    archive.store(ledger.entries[4:], None)
    archive.close()
    assert (archive.trouble, path.read_bytes()) == (None, text)


def test_macos_is_asked_to_empty_the_drives_cache_and_may_refuse(path, ledger, text, monkeypatch):
    asked = []

    def refuse(descriptor, command):
        asked.append(command)
        raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(storage, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=refuse, F_FULLFSYNC=51))
    archive = new_archive(path, ledger)
    archive.store(ledger.entries, None)
    archive.close()
    assert set(asked) == {51} and (archive.trouble, path.read_bytes()) == (None, text)


def test_a_folder_that_cannot_be_written_is_reported(tmp_path, ledger):
    (tmp_path / "file").touch()
    archive = new_archive(tmp_path / "file" / "game.jsonl", ledger)
    archive.close()
    assert archive.trouble


def test_two_processes_cannot_share_a_record(path, ledger):
    archive = new_archive(path, ledger)
    assert is_in_use(path)
    with pytest.raises(StorageError, match="another window"):
        new_archive(path, ledger)
    archive.close()
    assert not is_in_use(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "not a game record"), (b"\x89PNG", "not a game record"), (b'{"format": 2}', "later release")],
)
def test_other_files_are_refused(content, message):
    with pytest.raises(StorageError, match=message):
        parse_record(content, "file")


def test_a_huge_file_is_refused_unread(path, monkeypatch):
    monkeypatch.setattr(storage, "MAX_RECORD", 10)
    path.write_bytes(b" " * 11)
    with pytest.raises(StorageError, match="too large"):
        read_record(path)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, 10**6), st.integers(0, 40), st.binary(max_size=8))
def test_a_mangled_record_gives_a_true_beginning_or_a_refusal(ledger, text, at, cut, noise):
    at %= len(text)
    try:
        entries = parse_record(text[:at] + noise + text[at + cut :], "game").ledger.entries
    except StorageError:
        assert at <= text.index(b"\n")
    else:
        assert entries == ledger.entries[: len(entries)]


def test_under_corrected_rules_a_record_is_taken_up_from_its_snapshots(ledger):
    class Corrected(Tally):
        def add(self, amount):
            return super().add(amount + (self.step == 4))

    playthrough = GameDriver(Corrected)
    shown = [playthrough.commit(step) for step in ledger.steps]
    assert [each.reproduced for each in shown] == [True] * 4 + [False] * 2 + [True] * 3
    assert not shown[4].checkpoints
    assert shown[5].checkpoints == [ledger.steps[5].snapshot["total"]]
