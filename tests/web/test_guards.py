"""What the page's server refuses, and that a bad connection costs only itself."""

import json
import socket
from base64 import b64encode
from contextlib import suppress

import aiohttp
import pytest
from yarl import URL

from roborally.web import limits, server
from tests.lan.lab import PATIENCE, eventually


@pytest.fixture
def page(room, serve):
    return serve(room.host("Ada"))


def dial(page):
    return socket.create_connection(("127.0.0.1", URL(page.url).port), PATIENCE)


def is_dropped(connection):
    with connection, suppress(ConnectionError):
        while connection.recv(65536):
            pass
    return True


def still_plays(guest):
    guest.send(type="write", control="name", text="Still here")
    return eventually(lambda: guest.says("Still here"))


def test_it_serves_its_own_files_under_a_strict_policy(page, network):
    status, headers, body = network.fetch(page.url)
    assert status == 200 and b"/main.js" in body
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    assert {each for each in policy.replace(";", "").split() if "*" in each} == {
        f"{scheme}://*:{port}" for scheme in ("http", "ws") for port in range(8420, 8430)
    }
    for path in ("server.py", "types.d.ts", "../host.py", "%2e%2e/host.py", "page/main.js", "/main.js"):
        assert network.fetch(URL(page.url + path, encoded=True))[0] == 404
    assert network.fetch(page.url, "POST")[0] == 405


def test_it_answers_only_to_its_own_address_and_its_own_page(page, network, client):
    port = URL(page.url).port
    for host in (f"example.com:{port}", f"127.0.0.1.example.com:{port}", "127.0.0.1:1; script-src *"):
        assert network.fetch(page.url, Host=host)[0] == 421
    for origin in ("http://example.com", "null", "http://127.0.0.1:1"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            client(page.url, origin=origin)
        assert "Access-Control-Allow-Origin" not in network.fetch(page.url, Origin=origin)[1]
    assert network.fetch(f"{page.url}socket")[0] == 403


def test_garbage_costs_only_its_own_connection(page, client, caplog):
    bystander = client(page.url)
    for garbage in (
        "",
        "[" * 4000,
        b"\x00",
        "x" * (limits.MESSAGE_BYTES + 1),
        '{"type": "AnswerPrompt", "prompt": 0, "choice": null}',
        '{"type": "point", "scope": "", "x": -1, "y": 0}',
        '{"type": "write", "control": "name", "text": "\\ud800"}',
    ):
        for greets in (True, False):
            (sender := client(page.url, greets=greets)).send_raw(garbage)
            eventually(lambda sender=sender: sender.is_closed, repr(garbage))
    (raw := dial(page)).sendall(b"\xff" * 100 + b"\r\n\r\n")
    assert is_dropped(raw) and still_plays(bystander) and not caplog.records


def test_a_flood_costs_only_its_own_connection(page, client):
    bystander, flooder = client(page.url), client(page.url)
    with suppress(ConnectionError):
        while not flooder.is_closed:
            flooder.send(type="write", control="name", text="Flood")
    assert still_plays(bystander)


def test_connections_are_counted_and_those_that_say_nothing_are_dropped(page, client, monkeypatch):
    bystander = client(page.url)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 1)
        patch.setattr(limits, "GREETING_SECONDS", 2 * PATIENCE)
        assert is_dropped(dial(page))
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.1)
    assert is_dropped(dial(page)) and still_plays(bystander)


def open_socket(page, ticket):
    """By hand, so that it can send any frames, and need not read."""
    hello = json.dumps({"type": "hello", "ticket": b64encode(ticket).decode()}).encode()
    (connection := dial(page)).sendall(
        f"GET /socket HTTP/1.1\r\nHost: {page.address}\r\nOrigin: http://{page.address}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {b64encode(bytes(16)).decode()}\r\n\r\n".encode()
        + bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0])  # a text frame, masked with zeros
        + hello
    )
    return connection


def test_a_message_that_never_ends_is_a_flood_too(page, client):
    bystander, first_part, empty_part = client(page.url), b"\x01\x80\0\0\0\0", b"\x00\x80\0\0\0\0"
    with open_socket(page, bytes(32)) as endless, pytest.raises(ConnectionError):
        endless.recv(1)
        endless.sendall(first_part)
        for _ in range(1000):
            endless.sendall(empty_part * 10_000)
    assert still_plays(bystander)


def test_connecting_again_does_not_renew_a_flood(room, serve, client, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 0)
    monkeypatch.setattr(limits, "CONNECTIONS_PER_SECOND", 0)
    monkeypatch.setattr(limits, "CONNECTION_BURST", 3)
    monkeypatch.setattr(limits, "GREETING_SECONDS", 2 * PATIENCE)
    bystander = client((page := serve(room.host("Ada"))).url)
    for lines in (limits.BURST // limits.TEXT_COST + 1, 1):
        flooder = client(page.url, bytes(32))
        for _ in range(lines):
            flooder.send(type="write", control="name", text="Flood")
        eventually(lambda flooder=flooder: flooder.is_closed)
    assert is_dropped(dial(page)) and still_plays(bystander)


def test_a_page_that_never_reads_is_dropped(page, client, monkeypatch):
    bystander, ended = client(page.url), []
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0.2)
    monkeypatch.setattr(server.Reception, "end", lambda _reception, visit: ended.append(visit.ticket))
    with open_socket(page, bytes(32)):
        eventually(lambda: bytes(32) in ended)
    monkeypatch.setattr(limits, "SILENT_SECONDS", PATIENCE)
    assert still_plays(bystander)
