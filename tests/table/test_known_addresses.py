from contextlib import closing

import pytest

from net.transport.addresses import belongs_on
from roborally.folders import data_folder
from roborally.table.network import known_addresses
from roborally.table.network.table_browser import TableBrowser
from tests.lan.lab import eventually


@pytest.fixture
def file():
    data_folder().mkdir(parents=True)
    return data_folder() / "known-addresses.txt"


def test_the_latest_eight_are_kept_once_each():
    for number in (*range(1, 11), 5):
        known_addresses.remember(("127.0.0.1", number))
    assert [port for _, port in known_addresses.load()] == [5, 10, 9, 8, 7, 6, 4, 3]


def test_damage_costs_only_the_lines_that_it_is_in(file):
    file.write_bytes(
        b"\xef\xbb\xbf127.0.0.2:1\r\n\xff\x00\n127.0.0.3:99999\nlocalhost:2\n127.0.0.4:3\n127.0."
    )
    known_addresses.remember(("127.0.0.5", 4))
    assert known_addresses.load() == [("127.0.0.5", 4), ("127.0.0.2", 1), ("127.0.0.4", 3)]


def test_a_file_that_cannot_be_written_stops_nobody_from_joining(file, room):
    file.mkdir()
    assert room.join(room.host("Ada"), "Bo").view.lobby
    assert list(data_folder().glob("known-addresses*")) == [file]


def test_only_an_address_that_answered_is_kept_and_its_table_is_listed_once(room):
    ada = room.host("Zed")
    port = int(ada.view.address.split(":")[1])
    assert room.join(f"127.0.0.2:{port}", "Bo").view.closed
    room.join(f"localhost:{port}", "Bo")
    assert known_addresses.load() == [("127.0.0.1", port)]
    with closing(TableBrowser("127.0.0.1")) as browser:
        eventually(lambda: browser.sightings and browser.tables)
        assert [each.port for each in browser.tables if each.name == "Zed’s table"] == [port]


def test_only_loopback_belongs_on_loopback():
    assert belongs_on("127.0.0.2", "127.0.0.1")
    assert not belongs_on("127.0.0.1", "192.168.1.24")
    assert not belongs_on("192.168.1.24", "127.0.0.1")
