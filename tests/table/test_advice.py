import errno

import pytest

from net.transport.discovery import Sighting
from net.transport.multicast import MulticastBlocked
from roborally.table.network.advice import advice, own_trouble, silence_trouble

HOME = ["192.168.1.5"]


@pytest.mark.parametrize(
    ("addresses", "failure", "interface", "platform", "words"),
    [
        ([], None, None, "linux", "on no network"),
        (["127.0.0.1"], MulticastBlocked(), None, "linux", "on no network"),
        (["127.0.0.1", "169.254.3.4"], None, None, "linux", "No network has given"),
        ([], None, "10.0.0.7", "linux", "no longer has the address 10.0.0.7"),
        (HOME, MulticastBlocked(), None, "win32", "firewall"),
        (HOME, MulticastBlocked(), None, "darwin", "Local Network"),
        (HOME, OSError(errno.EADDRINUSE, "in use"), None, "linux", "Another program"),
        (HOME, RuntimeError("no sockets"), None, "linux", "(no sockets)"),
    ],
)
def test_each_trouble_is_named(addresses, failure, interface, platform, words):
    assert words in own_trouble(addresses, failure, interface, platform)


def test_a_working_network_is_no_trouble_and_nor_is_loopback_by_choice():
    assert own_trouble(HOME, None, None) is None
    assert own_trouble(["127.0.0.1"], None, "127.0.0.1") is None


@pytest.mark.parametrize(("platform", "words"), [("darwin", "Local Network"), ("win32", "a phone's hotspot")])
def test_the_likeliest_cause_comes_first(platform, words):
    first, *rest = advice(HOME, platform)
    assert words in first
    assert "join by the address" in rest[-1]


def test_an_address_with_no_cable_behind_it_is_no_network():
    assert "on no network" in own_trouble(HOME, MulticastBlocked(), None, is_connected=False)


def test_no_firewall_is_blamed_at_this_computers_own_address():
    silent = [Sighting("table", "key", "Ada's table", ((HOME[0], 4000),))]
    assert silence_trouble(silent, HOME) is None
    assert "firewall" in silence_trouble(silent, ["192.168.1.6"])
