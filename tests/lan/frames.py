"""Records what the tables of one process send one another."""

import pytest

from net.hashing import decode
from net.identity import Signed
from net.transport.mesh import Mesh
from roborally.table.network.router import DOOR_TAG, TABLE_TAG, TAG, TEAM_TAG


class Frames(list):
    """Each is a receiver's key and a frame."""

    def to(self, table):
        return [frame for key, frame in self if key == table._session._me]

    def bodies_to(self, table):
        """What the frames say. A status and a table's message are inside a signature."""
        bodies = []
        for frame in self.to(table):
            is_signed = frame[:TAG] in (DOOR_TAG, TABLE_TAG, TEAM_TAG) or b'"Signed"' in frame[: TAG + 20]
            bodies.append(decode(frame[TAG:], Signed).body if is_signed else frame[TAG:])
        return bodies


@pytest.fixture
def frames_sent(monkeypatch):
    frames, send = Frames(), Mesh.send
    monkeypatch.setattr(Mesh, "send", lambda mesh, more: (frames.extend(more), send(mesh, more)))
    return frames
