"""This computer's addresses, and those that people type."""

import re
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

DEFAULT_PORT = 47810
MAX_ADDRESSES = 8
BEYOND_ANY_LAN = "203.0.113.1"  # reserved for documentation, so only a default route leads there
VIRTUAL_ADAPTER = re.compile(r"^(br-|docker|vboxnet|veth|virbr|vmnet)|Hyper-V|VirtualBox|VMware")
Address = tuple[str, int]


def own_addresses(interface: str | None) -> tuple[str, ...]:
    """Where this computer can be called. The default route's address comes first, and virtual adapters last.

    Loopback and 169.254.x.x, which an adapter takes when no network gives it an address, count only if there
    is nothing else. The latter still lets two laptops find each other over a bare cable.
    """
    if interface:
        return (interface,) if is_own(interface) else ()
    adapters, default = _adapter_names(), _source_for(BEYOND_ANY_LAN)

    def rank(address: IPv4Address) -> tuple[bool, bool, bool, IPv4Address]:
        is_virtual = bool(VIRTUAL_ADAPTER.search(adapters[address]))
        return address.is_link_local, str(address) != default, is_virtual, address

    found = sorted(adapters, key=rank)
    on_a_network = [each for each in found if not (each.is_loopback or each.is_link_local)]
    return tuple(map(str, on_a_network or found))[:MAX_ADDRESSES]


def worth_showing(addresses: Sequence[str]) -> tuple[str, ...]:
    """Without repeats, and without 169.254.x.x, which Windows also gives to adapters that are unplugged."""
    unique = tuple(dict.fromkeys(addresses))
    return tuple(each for each in unique if not each.startswith("169.254.")) or unique[:1]


def all_addresses() -> set[str]:
    return set(map(str, _adapter_names()))


def is_own(text: str) -> bool:
    try:
        return IPv4Address(text).is_loopback or text in all_addresses()
    except ValueError:
        return False


def belongs_on(interface: str, host: str) -> bool:
    """Whether an IPv4 address is in that interface's subnet, or is routed through it, as on many a VPN."""
    own, other = IPv4Address(interface), IPv4Address(host)
    if own.is_loopback or other.is_loopback:
        return own.is_loopback and other.is_loopback
    subnets = (subnet.network for subnet, _name in _subnets() if subnet.ip == own)
    return any(other in subnet for subnet in subnets) or _source_for(host) == interface


def _subnets() -> list[tuple[IPv4Interface, str]]:
    """Each of this computer's addresses with its netmask, and the name of its adapter."""
    return [
        (IPv4Interface((ip.ip, min(ip.network_prefix, 32))), adapter.nice_name)  # Windows may give 255
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def _adapter_names() -> dict[IPv4Address, str]:
    return {subnet.ip: name for subnet, name in _subnets()}


def _source_for(host: str) -> str | None:
    """The address from which this computer would call that host, or None if it has no route there."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((host, DEFAULT_PORT))  # on a UDP socket, this picks a route and sends nothing
            return str(probe.getsockname()[0])
    except OSError:
        return None


def parse_address(text: str) -> Address:
    """Reads "HOST" or "HOST:PORT". Raises ValueError."""
    host, colon, port = text.strip().partition(":")
    number = int(port) if colon else DEFAULT_PORT
    if not host.strip() or not host.isprintable() or not 0 < number < 65536:
        raise ValueError(text)
    return host.strip(), number
