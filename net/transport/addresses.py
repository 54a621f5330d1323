"""This computer's addresses, and those that people type."""

from ipaddress import IPv4Address

import ifaddr

DEFAULT_PORT = 47810
MAX_ADDRESSES = 8
Address = tuple[str, int]


def own_addresses(interface: str | None) -> tuple[str, ...]:
    """The likeliest home network comes first. Loopback counts only if there is nothing else."""
    if interface:
        return (interface,)
    found = sorted(map(IPv4Address, all_addresses()), key=_likelihood)
    outward = [each for each in found if not each.is_loopback]
    return tuple(map(str, outward or found))[:MAX_ADDRESSES]


def all_addresses() -> set[str]:
    return {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}


def is_own(text: str) -> bool:
    try:
        return IPv4Address(text).is_loopback or text in all_addresses()
    except ValueError:
        return False


def _likelihood(address: IPv4Address) -> tuple[bool, bool, bool, IPv4Address]:
    # 172.x is where containers and virtual machines usually live.
    first = address.packed[0]
    return address.is_link_local, first != 192, first == 172, address


def parse_address(text: str) -> Address:
    """Reads "HOST" or "HOST:PORT". Raises ValueError."""
    host, colon, port = text.strip().partition(":")
    number = int(port) if colon else DEFAULT_PORT
    if not host.strip() or not host.isprintable() or not 0 < number < 65536:
        raise ValueError(text)
    return host.strip(), number
