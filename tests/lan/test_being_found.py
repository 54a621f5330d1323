"""Finding tables past firewalls, virtual adapters and networks that carry no multicast."""

import shutil

import pytest

from roborally.table.network import known_addresses
from tests.lan.lab import eventually

pytestmark = pytest.mark.skipif(not shutil.which("nft"), reason="firewalls need nftables")

HOST = ("host", "--headless", "--peers", 8)
KEEP_LOOKING = ("discover", "--json", "--timeout", 600)
MDNS = "udp dport 5353"

# zeroconf stops asking after 14 s. To save that wait, its own queries go where nobody listens.
WITHOUT_FIRST_QUERIES = """
from functools import partial
from net.transport import discovery
from roborally.cli import main
discovery.AsyncServiceBrowser = partial(discovery.AsyncServiceBrowser, port=5354)
main()
"""


def python(lan, host, code):
    return lan.run(host, program=("-c", code), plain=True)


def test_a_table_is_listed_when_multicast_works_after_the_library_has_stopped_asking(lan):
    lan.firewall(1, f"ip saddr {lan.address(0)} {MDNS} drop")
    lan.firewall(0, f"ip saddr {lan.address(1)} {MDNS} counter drop")
    lan.run(0, *HOST).wait_for("lobby")
    search = lan.run(1, *KEEP_LOOKING, program=("-c", WITHOUT_FIRST_QUERIES))
    eventually(lambda: lan.packets_counted(0) >= 2)
    assert not search.lines
    lan.unblock(0)
    lan.unblock(1)
    assert eventually(lambda: search.lines)[0]["address"] == lan.address(0)


def test_the_default_route_leads_and_is_found_without_a_packet(lan):
    lan.add_adapter(0, "host-only", "192.168.56.1/24")
    lan.add_adapter(0, "other", "10.0.0.1/24")
    lan.add_adapter(0, "unplugged", "169.254.7.7/16")
    lan.ip(0, "route", "add", "default", "via", "10.77.0.200")
    lan.firewall(0, "counter", hook="output")
    asked = python(lan, 0, "from net.transport.addresses import own_addresses; print(own_addresses(None)[0])")
    assert (asked.wait(), asked.remarks, lan.packets_counted(0)) == (0, [lan.address(0)], 0)
    lobby = lan.run(0, *HOST).wait_for("lobby")
    assert lobby["address"] == f"{lan.address(0)}:47810"
    assert lobby["other_addresses"] == ["10.0.0.1:47810", "192.168.56.1:47810"]


def test_each_command_says_what_stops_it_on_this_computer(lan):
    lan.firewall(0, f"iifname eth0 {MDNS} drop")
    lan.firewall(1, f"oifname eth0 {MDNS} drop", hook="output")
    take_port = "import socket, time; s = socket.socket(type=socket.SOCK_DGRAM); s.bind(('', 5353))"
    python(lan, 2, f"{take_port}; print('taken', flush=True); time.sleep(600)").wait_for_remark("taken")
    lan.readdress(3, None)
    lan.readdress(4, "169.254.7.7")
    hurried = "from roborally.cli import main, tables; tables.SEARCH_TIME = 3; raise SystemExit(main(%r))"
    join, doctor = python(lan, 2, hurried % ["join", "--headless"]), lan.run(0, "doctor", plain=True)
    table = lan.run(1, *HOST, plain=True)
    lan.run(3, *KEEP_LOOKING, plain=True).wait_for_remark("on no network")
    unaddressed = lan.run(4, *HOST, plain=True)

    assert "blocks the search" in table.wait_for_remark("Friends might not find this table")
    assert doctor.wait() == 1
    assert doctor.wait_for_remark("blocks the search").startswith("PROBLEM")
    assert join.wait() == 1
    assert "taken UDP port 5353" in join.wait_for_remark("No open table was found")
    unaddressed.wait_for_remark("No network has given this computer an address")
    assert "169.254" not in str(unaddressed.wait_for("lobby"))


def test_a_table_that_is_advertised_and_does_not_answer_is_reported(lan):
    lan.firewall(0, "tcp dport 47810 drop")
    lan.run(0, *HOST).wait_for("lobby")
    search, doctor = lan.run(1, *KEEP_LOOKING, plain=True), lan.run(2, "doctor", plain=True)
    silence = f"advertised at {lan.address(0)}:47810, but does not answer"
    search.wait_for_remark(silence)
    assert doctor.wait() == 1
    assert doctor.wait_for_remark(silence).startswith("PROBLEM")
    lan.unblock(0)
    eventually(lambda: [each for each in search.lines if each["address"] == lan.address(0)])


def test_without_multicast_an_address_is_typed_once(lan):
    lan.firewall(1, f"ip saddr {lan.address(0)} {MDNS} drop")
    first = lan.run(0, *HOST)
    guest = lan.run(1, "join", first.wait_for("lobby")["address"], "--headless")
    guest.wait_for("lobby")
    first.kill()
    guest.kill()
    lan.run(0, *HOST, "--name", "Next week").wait_for("lobby")
    assert lan.run(1, "join", "--headless").wait_for("lobby")["table"] == "Next week’s table"


def test_with_an_interface_only_the_addresses_that_belong_on_it_are_called(lan):
    # Host 1 is also on a VPN, which gives it a single address and a route to the others.
    for host in (0, 1):
        lan.ip(host, "addr", "add", f"100.64.0.{host + 1}/32", "dev", "eth0")
        lan.ip(host, "route", "add", "100.64.0.0/24", "dev", "eth0", "src", f"100.64.0.{host + 1}")
    for address in ("100.64.0.1", lan.address(2), "127.0.0.1"):
        known_addresses.remember((address, 47810))
    lan.firewall(0, f"{MDNS} drop", hook="output")
    lan.firewall(1, "ip daddr != 100.64.0.0/24 tcp dport 47810 counter", hook="output")
    lan.run(0, *HOST, plain=True)
    search = lan.run(1, *KEEP_LOOKING, "--interface", "100.64.0.2")
    assert eventually(lambda: search.lines)[0]["address"] == "100.64.0.1"
    assert lan.packets_counted(1) == 0
