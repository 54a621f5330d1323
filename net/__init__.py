"""Lockstep for any turn-based game, with no server.

`peer.Peer` is the front door, and does no I/O. `transport` and `record.storage` give it sockets and files,
and `runner.PeerRunner` puts the three together. `simulation` gives it simulated ones instead.
"""

PROTOCOL_VERSION = 4
