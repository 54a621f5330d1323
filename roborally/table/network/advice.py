"""Why tables may not be visible from this computer, and what to do about it."""

import sys
from collections.abc import Iterator, Sequence
from ipaddress import IPv4Address

from net.transport.addresses import DEFAULT_PORT
from roborally.words import _


def no_route_advice(platform: str = sys.platform) -> str | None:
    """A missing permission on macOS shows up as "no route to host"."""
    if platform != "darwin":
        return None
    return _(
        "macOS may be keeping the game off the network. In System Settings, under Privacy & Security and "
        "Local Network, switch on RoboRally or the terminal that started it, then try again."
    )


def advice(
    addresses: Sequence[str], failure: Exception | None, silent: Sequence[str], platform: str = sys.platform
) -> Iterator[str]:
    """The likeliest cause first. `silent` are addresses that advertise a table and do not answer."""
    own = [IPv4Address(each) for each in addresses]
    if all(each.is_loopback for each in own):
        yield _("This computer is on no network, so it sees only its own tables. Join your friends' Wi-Fi.")
    elif all(each.is_link_local for each in own):
        yield _("The network has not given this computer an address. Switch Wi-Fi off and on again.")
    elif failure:
        yield _("The search cannot start ({cause}).").format(cause=failure)
    if silent:
        yield _(
            "A table is advertised at {addresses}, but does not answer. Either it has closed, or that "
            "computer's firewall is blocking the game."
        ).format(addresses=", ".join(silent))
    if permission := no_route_advice(platform):
        yield permission
    yield _(
        "Everyone must be on the same network. Guest, hotel and office Wi-Fi often keep laptops apart; "
        "a phone's hotspot does not."
    )
    yield _firewall_advice(platform)
    if len(own) > 1:
        yield _("This computer is on several networks. A VPN may hide the local one: switch it off.")
    yield _("Some networks block only the search. Then join by the address shown in the opener's lobby.")


def _firewall_advice(platform: str) -> str:
    if platform == "win32":
        return _(
            "A firewall may be in the way. In Windows Security, under Firewall, allow Python or RoboRally "
            "on private networks, and mark this Wi-Fi as private."
        )
    if platform == "darwin":
        return _(
            "A firewall may be in the way. In System Settings, under Network and Firewall, allow Python "
            "or RoboRally."
        )
    return _("A firewall may be in the way. Allow UDP port 5353 and TCP port {port}.").format(
        port=DEFAULT_PORT
    )
