"""Finds out whether this computer lets mDNS through. zeroconf does not tell: it only logs a failed send."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

MDNS_GROUP, MDNS_PORT = "224.0.0.251", 5353
ECHO_TIME = 0.2
MAX_PACKET = 9000


class MulticastBlocked(Exception):
    """This computer does not hear its own multicast, so something on it stops that going out or coming in."""


async def is_echoed(address: str, send: Callable[[], None]) -> bool:
    """Calls `send`, and returns whether mDNS then arrives from that address of this computer.

    The system hands the sender a copy of each multicast packet, through the same firewall as any other.
    Raises OSError if it cannot listen.
    """
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:
        listener.setblocking(False)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if reuse_port := getattr(socket, "SO_REUSEPORT", None):  # Windows has none, and needs none
            listener.setsockopt(socket.SOL_SOCKET, reuse_port, 1)
        listener.bind(("", MDNS_PORT))
        membership = socket.inet_aton(MDNS_GROUP) + socket.inet_aton(address)
        listener.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        send()
        await asyncio.sleep(ECHO_TIME)
        with suppress(BlockingIOError):
            while True:
                _packet, (sender, _port) = listener.recvfrom(MAX_PACKET)
                if sender == address:
                    return True
    return False
