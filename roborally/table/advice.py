"""Why tables may not be visible from this computer, and what to do about it."""

import sys
from collections.abc import Iterator, Sequence
from ipaddress import IPv4Address

from net.addresses import DEFAULT_PORT

_FIREWALLS = {
    "win32": "In Windows Security, under Firewall, allow Python or RoboRally on private networks, and mark "
    "this Wi-Fi as private.",
    "darwin": "In System Settings, under Network and Firewall, allow Python or RoboRally.",
}
_OTHER_FIREWALLS = f"Allow UDP port 5353 and TCP port {DEFAULT_PORT}."


def no_route_advice(platform: str = sys.platform) -> str | None:
    """A missing permission on macOS shows up as "no route to host"."""
    if platform != "darwin":
        return None
    return (
        "macOS may be keeping the game off the network. In System Settings, under Privacy & Security and "
        "Local Network, switch on RoboRally or the terminal that started it, then try again."
    )


def advice(
    addresses: Sequence[str], failure: Exception | None, silent: Sequence[str], platform: str = sys.platform
) -> Iterator[str]:
    """The likeliest cause first. `silent` are addresses that advertise a table and do not answer."""
    own = [IPv4Address(each) for each in addresses]
    if all(each.is_loopback for each in own):
        yield "This computer is on no network, so it sees only its own tables. Join your friends' Wi-Fi."
    elif all(each.is_link_local or each.is_loopback for each in own):
        yield "The network has not given this computer an address. Switch Wi-Fi off and on again."
    elif failure:
        yield f"The search cannot start ({failure})."
    if silent:
        yield (
            f"A table is advertised at {', '.join(silent)}, but does not answer. Either it has closed, "
            "or that computer's firewall is blocking the game."
        )
    if permission := no_route_advice(platform):
        yield permission
    yield (
        "Everyone must be on the same network. Guest, hotel and office Wi-Fi often keep laptops apart; "
        "a phone's hotspot does not."
    )
    yield f"A firewall may be in the way. {_FIREWALLS.get(platform, _OTHER_FIREWALLS)}"
    if len(own) > 1:
        yield "This computer is on several networks. A VPN may hide the local one: switch it off."
    yield "Some networks block only the search. Then join by the address shown in the opener's lobby."
