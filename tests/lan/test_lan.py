"""Whole races between real processes, each in a network namespace of its own."""

import signal

import pytest

from tests.lan.lab import NAMES, Unavailable, eventually, one_result, seat

SLOWLY = ("--grace", 3, "--pace", 0.5)


def test_peers_find_the_table_by_mdns_and_finish_with_the_same_hashes(lan):
    host = lan.run(0, "host", "--headless", "--name", "Ada", "--peers", 4, "--bots", 1)
    host.wait_for("lobby")
    # A table that has just answered one search waits over a second before it answers the next.
    found = eventually(
        lambda: (each := lan.run(4, "discover", "--json", "--timeout", 2)).wait() or each.lines
    )
    assert [{**each, "at": 0} for each in found] == [
        {"name": "Ada’s table", "course": "First Shift", "players": 2, "started": False}
        | {"address": lan.address(0), "port": 47810, "at": 0}
    ]
    one_result([host, *(lan.run(number, "join", "--headless") for number in (1, 2, 3))])


def test_the_opener_is_killed_in_mid_race(lan, tmp_path):
    opener, *rest = seat(lan, 3, tmp_path, *SLOWLY, "--grace", 6, rounds=6)
    opener.wait_for("round", round=2)
    opener.kill()
    rest[0].wait_for("waiting", reason="missing", names=["Ada"])
    rest[0].wait_for_members("Bo", "Cy")
    one_result(rest, [opener])


def test_a_peer_is_killed_and_resumed_from_another_address(lan, tmp_path):
    ada, bo, cy = seat(lan, 3, tmp_path, *SLOWLY, rounds=16)
    bo.wait_for("round", round=2)
    bo.kill()
    ada.wait_for_members("Ada", "Cy")
    again = lan.run(4, "resume", tmp_path / "1.jsonl", "--headless", *SLOWLY)
    ada.wait_for_members("Ada", "Bo", "Cy")
    one_result([ada, again, cy], [bo])


def test_a_peer_is_stopped_for_longer_than_the_grace_time(lan, tmp_path):
    ada, bo, cy = peers = seat(lan, 3, tmp_path, *SLOWLY, rounds=14)
    cy.wait_for("round", round=2)
    cy.popen.send_signal(signal.SIGSTOP)
    ada.wait_for_members("Ada", "Bo")
    ada.wait_for("round", round=max(ada.rounds()) + 2)
    cy.popen.send_signal(signal.SIGCONT)
    bo.wait_for_members("Ada", "Bo", "Cy")
    one_result(peers)


def test_a_partition_of_three_and_two_heals(lan, tmp_path):
    peers = seat(lan, 5, tmp_path, *SLOWLY, rounds=18)
    peers[0].wait_for("round", round=1)
    try:
        for host in range(5):
            lan.block(host, (2, 3, 4) if host < 2 else (0, 1))
    except Unavailable as reason:
        pytest.skip(str(reason))
    peers[2].wait_for_members(*NAMES[2:5])
    peers[0].wait_for("waiting", reason="minority", names=NAMES[2:5])
    peers[2].wait_for("round", round=max(peers[0].rounds()) + 3)
    for host in range(5):
        lan.unblock(host)
    peers[2].wait_for_members(*NAMES[:5])
    one_result(peers)


def test_two_peers_whose_firewalls_block_each_other_play_through_a_third(lan, tmp_path):
    try:
        lan.block(1, [2])
        lan.block(2, [1])
    except Unavailable as reason:
        pytest.skip(str(reason))
    peers = seat(lan, 3, tmp_path, rounds=4)
    one_result(peers)
    assert sorted(peers[1].events("members")[-1]["names"]) == NAMES[:3]


def test_every_address_changes_in_mid_race(lan, tmp_path):
    peers = seat(lan, 2, tmp_path, *SLOWLY, rounds=6)
    peers[0].wait_for("round", round=2)
    lan.readdress(0, "10.88.0.1")
    lan.readdress(1, "10.88.0.2")
    one_result(peers)


def test_everyone_is_killed_and_the_game_is_resumed(lan, tmp_path):
    peers = seat(lan, 3, tmp_path, *SLOWLY, rounds=8)
    peers[1].wait_for("round", round=2)
    for peer in peers:
        peer.kill()
    resumed = [lan.run(2 + host, "resume", tmp_path / f"{host}.jsonl", "--headless") for host in range(3)]
    one_result(resumed, peers)


def test_a_goodbye_lets_the_last_player_go_on(lan, tmp_path):
    ada, bo = seat(lan, 2, tmp_path, "--pace", 0.3, "--grace", 3600, rounds=6)
    ada.wait_for("round", round=1)
    ada.popen.terminate()
    assert ada.wait() == 0
    one_result([bo], [ada])


def test_a_table_is_found_when_the_network_comes_up_late_and_past_a_dead_adapter(lan):
    lan.readdress(0, None)
    host = lan.run(0, "host", "--headless", "--peers", 2, "--max-rounds", 1)
    host.wait_for("lobby")
    lan.ip(0, "link", "add", "vpn0", "type", "veth", "peer", "name", "vpn1")
    lan.ip(0, "addr", "add", "192.168.99.1/24", "dev", "vpn0")
    lan.ip(0, "link", "set", "vpn0", "up")
    lan.ip(1, "route", "add", "default", "via", "10.77.0.200")  # so that calls to that address hang
    lan.readdress(0, lan.address(0))
    one_result([host, lan.run(1, "join", "--headless")])


def test_a_latecomer_watches_to_the_same_result(lan, tmp_path):
    peers = seat(lan, 2, tmp_path, "--pace", 0.5, rounds=14)
    peers[0].wait_for("round", round=1)
    watcher = lan.run(3, "join", "--watch", "--headless")
    one_result([*peers, watcher])
    assert [sorted(each["names"]) for each in peers[0].events("members")] == [NAMES[:2]]
