"""Sorts what shares a link: messages for the table, and the frames of each race."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from net.hashing import Data, decode, encode
from net.identity import Identity, Key, Signed
from net.record.entries import Founding
from net.record.ledger import Ledger
from net.transport.mesh import Mesh
from roborally.table.lobby.messages import LobbyMessage
from roborally.table.network.page_directory import Serves

TAG = 16  # a frame starts with so much of its race's hash, or else with one of these
TABLE_TAG = b"-" * TAG
DOOR_TAG = b"door".ljust(TAG, b"-")
TEAM_TAG = b"team".ljust(TAG, b"-")


class Start(Data, frozen=True, tag=True):
    """Tells a peer which race is under way."""

    founding: Founding


class Leaving(Data, frozen=True, tag=True):
    """The sender is leaving the table, so no lobby needs to wait for it."""


TableMessage = LobbyMessage | Start | Leaving | Serves


def race_tag(ledger: Ledger) -> bytes:
    return ledger.context[:TAG].encode()


class Router:
    """Sends the table's messages and each race's frames over the same links. A tag tells them apart.

    In a local game there is no mesh, and nothing is sent.
    """

    def __init__(self, identity: Identity, table: str) -> None:
        self._identity, self._table = identity, table
        self._mesh: Mesh | None = None

    def attach(self, mesh: Mesh) -> None:
        self._mesh = mesh

    def send(self, key: Key, message: Data, tag: bytes = TABLE_TAG) -> None:
        if self._mesh:
            self._mesh.send([(key, tag + encode(self._identity.signed(self._table, message)))])

    def send_race(self, ledger: Ledger, frames: Sequence[tuple[Key, bytes]]) -> None:
        if self._mesh and frames:
            tag = race_tag(ledger)
            self._mesh.send([(key, tag + frame) for key, frame in frames])

    def read(self, sender: Key, body: bytes, shape: Any = TableMessage) -> Any:
        signed: Signed = decode(body, Signed)
        replace(signed, key=sender).check(self._table)
        return decode(signed.body, shape)
