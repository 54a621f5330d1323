"""Why tables may not be visible from this computer, and what to do about it."""

import errno
import sys
from collections.abc import Iterator, Sequence
from ipaddress import IPv4Address

from net.transport.addresses import DEFAULT_PORT
from net.transport.discovery import Sighting
from net.transport.multicast import MDNS_PORT, MulticastBlocked
from roborally.words import _

MOST_SILENT_NAMED = 3


def no_route_advice(platform: str = sys.platform) -> str | None:
    """A missing permission on macOS shows up as "no route to host"."""
    if platform != "darwin":
        return None
    return _(
        "macOS may be keeping the game off the network. In System Settings, under Privacy & Security and "
        "Local Network, switch on RoboRally or the terminal that started it, then try again."
    )


def own_trouble(
    addresses: Sequence[str],
    failure: Exception | None,
    interface: str | None,
    platform: str = sys.platform,
    is_connected: bool = True,
) -> str | None:
    """What is stopping this computer from advertising and finding tables, if it can tell."""
    own = [IPv4Address(each) for each in addresses]
    if interface and not own:
        return _("This computer no longer has the address {address}, which it was told to use.").format(
            address=interface
        )
    if not interface and all(each.is_loopback for each in own):
        return _("This computer is on no network. Join your friends' Wi-Fi.")
    if not interface and all(each.is_loopback or each.is_link_local for each in own):
        return _("No network has given this computer an address. Switch Wi-Fi off and on again.")
    if not is_connected:  # an adapter may keep its address when its cable is pulled
        return _("This computer is on no network. Check its cable or Wi-Fi.")
    if isinstance(failure, MulticastBlocked):
        return no_route_advice(platform) or _(
            "This computer blocks the search for tables. Let the game through its firewall "
            "(UDP port {port}), or join by address."
        ).format(port=MDNS_PORT)
    if isinstance(failure, OSError) and failure.errno == errno.EADDRINUSE:
        return _(
            "Another program has taken UDP port {port}, which the search for tables needs. "
            "Close it, or join by address."
        ).format(port=MDNS_PORT)
    if failure:
        return _("The search for tables has stopped ({cause}). Joining by address may still work.").format(
            cause=str(failure) or type(failure).__name__
        )
    return None


def silence_trouble(silent: Sequence[Sighting], own_addresses: Sequence[str] = ()) -> str | None:
    """Tells of tables that are advertised and do not answer. One on this computer has merely closed."""
    firsts = {address for each in silent for address in each.addresses[:1]}
    addresses = sorted(f"{host}:{port}" for host, port in firsts if host not in own_addresses)
    if not addresses:
        return None
    return _(
        "A table is advertised at {addresses}, but does not answer. That computer's firewall is "
        "probably blocking the game."
    ).format(addresses=", ".join(addresses[:MOST_SILENT_NAMED]))


def advice(addresses: Sequence[str], platform: str = sys.platform) -> Iterator[str]:
    """The causes that this computer cannot see for itself, the likeliest first."""
    if permission := no_route_advice(platform):
        yield permission
    yield _(
        "Everyone must be on the same network. Guest, hotel and office Wi-Fi often keep laptops apart; "
        "a phone's hotspot does not."
    )
    yield _firewall_advice(platform)
    if len(addresses) > 1:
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
