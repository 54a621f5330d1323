"""Whether this computer has lost its own network."""

import socket
from ipaddress import IPv4Address

import psutil

from net.transport.mesh import LINK_SILENCE

POLL = 1.0


def working_addresses(interface: str | None) -> frozenset[str]:
    """Those of the adapters that have a signal. One whose cable is out may keep its address."""
    try:
        adapters, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:  # an adapter went away while it was being read
        return frozenset()
    found = {
        each.address
        for name, addresses in adapters.items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
    }
    if interface:
        return frozenset([interface] if interface in found or IPv4Address(interface).is_loopback else [])
    return frozenset(each for each in found if not each.startswith(("127.", "169.254.")))


class AdapterWatch:
    """Tells a lost network from lost friends, by comparing the adapters with how they were in company.

    It is not enough to ask whether any adapter works, since a virtual one always does.
    """

    def __init__(self, interface: str | None) -> None:
        self.is_offline = False
        self._interface = interface
        self._needed = working_addresses(interface) or None  # None until it has had a network or company
        self._next_check = self._in_company_since = 0.0  # the latter counts only while an adapter is lost

    def tick(self, clock: float, has_company: bool) -> None:
        if not (has_company and self.is_offline):
            self._in_company_since = clock
        if clock < self._next_check:
            return
        self._next_check, working = clock + POLL, working_addresses(self._interface)
        has_lost_one = not working if self._needed is None else working < self._needed
        # A link outlasts its cable by a few seconds. If one lasts longer, the lost adapter was not in use.
        if has_company and (not has_lost_one or clock - self._in_company_since > 2 * LINK_SILENCE):
            self._needed, has_lost_one = working, False
        self.is_offline = has_lost_one
