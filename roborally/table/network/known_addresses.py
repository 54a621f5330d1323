"""The addresses at which this computer has joined tables, so that nobody has to type one twice.

They are kept in a file of their own, one to a line. A line that cannot be read costs only that address.
"""

from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

from net.transport.addresses import Address, parse_address
from roborally.files import write_whole
from roborally.folders import data_folder

MOST_KEPT = 8
MOST_BYTES_READ = 4096


def load() -> list[Address]:
    """The latest comes first."""
    try:
        with _path().open("rb") as file:
            lines = file.read(MOST_BYTES_READ).decode("utf-8-sig", "replace").splitlines()
    except OSError:
        return []
    addresses = []
    for line in lines:
        with suppress(ValueError):
            host, port = parse_address(line)
            addresses.append((str(IPv4Address(host)), port))
    return list(dict.fromkeys(addresses))[:MOST_KEPT]


def remember(address: Address) -> None:
    addresses = [address, *(each for each in load() if each != address)][:MOST_KEPT]
    with suppress(OSError):  # a full or read-only disk is no reason not to join
        write_whole(_path(), "".join(f"{host}:{port}\n" for host, port in addresses).encode())


def _path() -> Path:
    return data_folder() / "known-addresses.txt"
