import asyncio
import threading
from time import monotonic

import pytest

from net.transport.inbox import Inbox
from net.transport.network_thread import NetworkThread
from tests.lan.lab import PATIENCE


@pytest.fixture(params=["alone", "on a network"])
def network(request):
    background = NetworkThread() if request.param == "on a network" else None
    yield background
    if background:
        assert background.wait_for(asyncio.sleep(0, "alive")) == "alive"
        background.close()


def test_jobs_from_any_thread_are_done_in_order_on_the_servers(network):
    inbox, done = Inbox(), []

    def post(*numbers):
        for number in numbers:
            inbox.put(lambda number=number: done.append((number, threading.current_thread())))

    def turns():
        yield monotonic() + PATIENCE
        assert len(done) == 2
        threading.Thread(target=post, args=range(2, 200)).start()
        while len(done) < 200:
            yield monotonic() + PATIENCE

    post(0, 1)
    inbox.serve(turns(), network)
    assert done == [(number, threading.current_thread()) for number in range(200)]


def test_a_turn_that_is_overdue_comes_without_a_job(network):
    turns = iter([monotonic() + 0.01, monotonic(), 0.0, 0.0])
    Inbox().serve(turns, network)
    assert list(turns) == []


def test_a_job_that_fails_ends_the_serving(network):
    inbox = Inbox()
    inbox.put(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        inbox.serve(iter([monotonic() + PATIENCE]), network)
