"""Real sockets on 127.0.0.1. A bad connection costs that link, and the good one beside it carries on."""

import socket
import time
from contextlib import suppress
from itertools import pairwise

import pytest

from net.hashing import Malformed, decode, digest, encode
from net.identity import Identity
from net.transport import mesh
from net.transport.inbox import Inbox
from net.transport.mesh import Mesh
from net.transport.network_thread import NetworkThread
from net.transport.wire import MAX_FRAME, Hello, Incompatible, Versions, Welcome, greet
from tests.lan.lab import PATIENCE, eventually

HERE = "127.0.0.1"
VERSIONS = Versions("1.0", 1, 1)


class End:
    def __init__(self, network, number, post=lambda call: call()):
        identity = Identity(bytes([number]) * 32)
        self.key, self.links, self.frames = identity.key, set(), []
        self.mesh = Mesh(network, identity, "table", VERSIONS, HERE, self, post)
        self.address = (HERE, self.mesh.listen(None))

    def link(self, key):
        self.links.add(key)

    def unlink(self, key):
        self.links.remove(key)

    def receive(self, key, frame):
        if frame == b"bad":
            raise Malformed("bad")
        self.frames.append(frame)


@pytest.fixture
def network():
    yield (network := NetworkThread())
    network.close()


@pytest.fixture
def server(network):
    """With a friend, who must still get through when the test is over."""
    server, friend = End(network, 1), End(network, 2)
    server.mesh.seek({friend.key: [friend.address]})
    friend.mesh.seek({server.key: [server.address]})
    eventually(lambda: server.links and friend.links)
    yield server
    eventually(lambda: friend.mesh.send([(server.key, b"still here")]) or b"still here" in server.frames)
    for end in (server, friend):
        end.mesh.close()


class Caller:
    def __init__(self, server):
        self.socket = socket.create_connection(server.address, timeout=PATIENCE)
        self._file = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._file.close()
        self.socket.close()

    def send(self, frame):
        self.socket.sendall(len(frame).to_bytes(4) + frame)

    def read(self):
        return self._file.read(int.from_bytes(self._file.read(4)))

    def introduce(self, number=9, claiming=None):
        identity = Identity(bytes([number]) * 32)
        self.key = claiming or identity.key
        self.send(encode(VERSIONS))
        self.read()
        welcome = decode(self.read(), Welcome)
        proof = identity.sign(digest("link", "table", welcome.challenge, self.key, welcome.key))
        self.send(encode(Hello(self.key, proof, b"challenge")))
        with suppress(ConnectionError):
            return self.read()

    def is_hung_up_on(self):
        with suppress(ConnectionError):
            self._file.read()
        return True  # a timeout would have raised


@pytest.mark.parametrize("opening", [b"GET / HTTP/1.1\r\n\r\n", b"\0\0\0\2{}", b"\0\0\x0f\0" + b"[" * 3840])
def test_a_caller_that_talks_nonsense_is_hung_up_on(server, opening):
    with Caller(server) as caller:
        caller.socket.sendall(opening)
        assert caller.is_hung_up_on()
    assert len(server.links) == 1


def test_a_caller_that_never_speaks_is_hung_up_on(server, monkeypatch):
    monkeypatch.setattr(mesh, "GREETING_TIME", 0.5)
    with Caller(server) as caller:
        assert caller.is_hung_up_on()


def test_a_crowd_of_silent_callers_keeps_nobody_out(server, monkeypatch):
    monkeypatch.setattr(mesh, "GREETING_TIME", 10 * PATIENCE)
    crowd = [Caller(server) for _ in range(mesh.MAX_GREETINGS + 10)]
    with Caller(server) as caller:
        assert caller.introduce()
    assert crowd[0].is_hung_up_on()
    for each in crowd:
        each.__exit__()


def test_nobody_links_under_anothers_key(server):
    (friend,) = server.links
    with Caller(server) as caller:
        assert not caller.introduce(claiming=friend)


@pytest.mark.parametrize(
    "misbehave",
    [
        lambda caller: caller.send(b"bad"),
        lambda caller: caller.socket.sendall((MAX_FRAME + 1).to_bytes(4)),
        lambda caller: [caller.socket.sendall(b"\0\0\0\1x" * 1000) for _ in range(2000)],
    ],
    ids=["malformed", "oversized", "flooding"],
)
def test_a_linked_peer_that_misbehaves_is_cut(server, misbehave, monkeypatch):
    monkeypatch.setattr(mesh, "LINK_SILENCE", 10 * PATIENCE)
    with Caller(server) as caller:
        assert caller.introduce()
        with suppress(ConnectionError):
            misbehave(caller)
        assert caller.is_hung_up_on()


def test_a_frame_that_is_cut_short_is_never_delivered(server):
    with Caller(server) as caller:
        caller.introduce()
        caller.socket.sendall((100).to_bytes(4) + b"half")
    eventually(lambda: caller.key not in server.links)
    assert server.frames == []


def test_frames_arrive_whole_however_they_are_cut_up(server):
    frames = [b"one", bytes(range(256)) * 1000, b"three"]
    data = b"".join(len(frame).to_bytes(4) + frame for frame in frames)
    with Caller(server) as caller:
        caller.introduce()
        caller.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        for start, end in pairwise([*range(12), len(data) - 7, len(data)]):
            caller.socket.sendall(data[start:end])
            time.sleep(0.002)
        eventually(lambda: len(server.frames) == 3)
    assert server.frames == frames


def test_a_peer_that_never_reads_is_cut(server, monkeypatch):
    monkeypatch.setattr(mesh, "LINK_SILENCE", 10 * PATIENCE)
    with Caller(server) as caller:
        caller.introduce()
        eventually(lambda: caller.key in server.links)
        server.mesh.send([(caller.key, bytes(MAX_FRAME))] * 40)
        eventually(lambda: caller.key not in server.links)


def test_only_so_much_waits_for_a_listener_that_is_held_up(network, monkeypatch):
    monkeypatch.setattr(mesh, "LINK_SILENCE", 10 * PATIENCE)
    monkeypatch.setattr(mesh, "MAX_BACKLOG", 50_000)
    inbox = Inbox()
    server = End(network, 1, inbox.put)
    with Caller(server) as quiet, Caller(server) as loud:
        quiet.introduce(2)
        loud.introduce(3)
        with suppress(ConnectionError):
            for _ in range(100):
                loud.send(bytes(10_000))
        assert loud.is_hung_up_on()
        with Caller(server) as again:
            again.introduce(3)
            assert again.is_hung_up_on()

        inbox.run_jobs(PATIENCE)
        assert (server.links, len(server.frames)) == ({quiet.key}, 5)
        with Caller(server) as again:
            again.introduce(3)
            inbox.run_jobs(PATIENCE)
            assert server.links == {quiet.key, again.key}
    server.mesh.close()


def test_only_so_many_strangers_are_linked(server, monkeypatch):
    monkeypatch.setattr(mesh, "LINK_SILENCE", 10 * PATIENCE)
    callers = [Caller(server) for _ in range(mesh.MAX_STRANGERS + 2)]
    linked = [bool(caller.introduce(10 + number)) for number, caller in enumerate(callers)]
    assert linked == [True] * mesh.MAX_STRANGERS + [False] * 2
    for each in callers:
        each.__exit__()


@pytest.mark.parametrize("other", [Versions("2.0", 2, 1), Versions("2.0", 1, 2)])
def test_other_versions_are_told_ours(server, network, other):
    with pytest.raises(Incompatible) as refusal:
        network.wait_for(greet(server.address, other, HERE))
    assert refusal.value.theirs == VERSIONS


def test_the_first_frame_keeps_its_form(server):
    with Caller(server) as caller:
        assert caller.read() == b'{"release":"1.0","protocol":1,"rules":1}'
