"""The shortest way to run a game on real sockets and files."""

import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from time import monotonic
from typing import Generic

from net.identity import Identity, Key
from net.peer import GRACE, Peer, PrivateState, Shown
from net.record.entries import Founding
from net.record.ledger import Ledger
from net.record.storage import Archive, Reading, StorageError, private_path, read_private_state, read_record
from net.step.game_driver import Checkpoint, NewGame
from net.transport.addresses import Address
from net.transport.inbox import Inbox
from net.transport.mesh import Mesh
from net.transport.network_thread import NetworkThread
from net.transport.wire import Versions

TICK = 0.2  # seconds between two readings of the clock


class PeerRunner(Generic[Checkpoint]):
    """A `Peer` with TCP links, a record on disk and a clock, for one game whose players are known.

    An existing record is resumed. Use the runner and its `peer` from one thread at a time.
    """

    def __init__(
        self,
        record: Path,
        founding: Founding,
        identity: Identity,
        new_game: NewGame[Checkpoint],
        versions: Versions,
        interface: str | None = None,
        port: int | None = None,
        grace: float = GRACE,
    ) -> None:
        reading, private = _load(record, founding, identity)
        self.peer = Peer(reading.ledger, private, new_game, lambda _step, _seat: secrets.token_hex(32), grace)
        self._inbox, self._next_tick = Inbox(), 0.0
        with ExitStack() as resources:
            self.archive = Archive(record, reading, private)
            resources.callback(lambda: self.archive.close(finished=self.peer.is_over))
            network = NetworkThread()
            resources.callback(network.close)
            self._mesh = Mesh(
                network, identity, founding.table, versions, interface, self.peer, self._inbox.put
            )
            resources.callback(self._mesh.close)
            self.port = self._mesh.listen(port)
            self._resources = resources.pop_all()

    def connect(self, addresses: Mapping[Key, Address]) -> None:
        """Dials these peers, now and whenever a link is lost."""
        self._mesh.seek({key: [address] for key, address in addresses.items() if key != self.peer.key})

    def poll(self) -> list[Shown[Checkpoint]]:
        """Sends the answers given so far, waits up to a tick for the others, and returns what is agreed."""
        shown = self._flush()
        self._inbox.run_jobs(timeout=0.0 if shown else self._next_tick - monotonic())
        if (now := monotonic()) >= self._next_tick:
            self.peer.tick(now)
            self._next_tick = now + TICK
        return shown + self._flush()

    def close(self) -> None:
        """Says goodbye, and closes the links and the files."""
        with self._resources:
            self.peer.leave()
            self._flush()

    def _flush(self) -> list[Shown[Checkpoint]]:
        output = self.peer.flush()
        self.archive.store(output.entries, output.memory)
        self._mesh.send(output.sends)
        return output.shown


def _load(record: Path, founding: Founding, identity: Identity) -> tuple[Reading, PrivateState]:
    if not record.exists():
        return Reading(Ledger(founding)), PrivateState(identity.secret)
    reading, private = read_record(record), read_private_state(record)
    if reading.ledger.founding != founding or (private and private.secret_key != identity.secret):
        raise StorageError(f"{record} belongs to another game or another player.")
    # Without its private file, a peer could seal a second answer to the step under way.
    if not private and reading.ledger.entries and not reading.ledger.over:
        raise StorageError(f"The game cannot be resumed without {private_path(record)}.")
    return reading, private or PrivateState(identity.secret)
