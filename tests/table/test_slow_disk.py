import os
import threading

from net.membership import presence
from net.record.storage import private_path
from net.transport import mesh
from net.transport.wire import Stream
from roborally.table.views import Members, RoundPlayed
from tests.lan.lab import PATIENCE, eventually


def milestones(table, kind):
    return [each for each in table.view.race.milestones if isinstance(each, kind)]


def test_the_links_outlast_a_disk_that_blocks_and_the_race_goes_on(room, monkeypatch):
    monkeypatch.setattr(mesh, "REDIAL", 0.05)
    ada, bo = tables = room.racing("Ada", "Bo")
    charters = milestones(bo, Members)
    fsync, abort, record = os.fsync, Stream.abort, ada.view.race.record
    blocked, released, aborted = threading.Event(), threading.Event(), []

    def slow_fsync(descriptor):
        if os.path.samestat(os.fstat(descriptor), private_path(record).stat()):
            blocked.set()
            released.wait(PATIENCE)
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", slow_fsync)
    monkeypatch.setattr(mesh, "KEEP_ALIVE", 0.05)
    try:
        room.play([ada], until=blocked.is_set)
        monkeypatch.setattr(Stream, "abort", lambda self: aborted.append(self) or abort(self))
        # Bo is told that Ada is missing only after a longer silence than a link is now allowed.
        monkeypatch.setattr(mesh, "LINK_SILENCE", presence.SILENCE - 1)
        hold = eventually(lambda: bo.view.race.hold)
        assert (hold.reason, hold.names) == ("missing", ("Ada",))
    finally:
        released.set()

    room.play(tables, until=lambda: all(milestones(table, RoundPlayed) for table in tables))
    assert aborted == []
    assert milestones(bo, Members) == charters
