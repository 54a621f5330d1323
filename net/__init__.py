"""Lockstep for any game, with no server.

`peer.Peer` is the core and does no I/O. `mesh`, `discovery` and `storage` are its shell on a real
computer, and `simulation` is its shell in tests.
"""

PROTOCOL_VERSION = 4
