import os
import stat
import sys

import pytest

from roborally.files import write_whole


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    write_whole(path := tmp_path / "kept" / "file.json", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_whole(path, b"new", is_durable=True)
    assert {each.name: each.read_bytes() for each in path.parent.iterdir()} == {"file.json": b"old"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_a_private_file(tmp_path):
    write_whole(path := tmp_path / "ticket.json", b"secret", is_private=True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
