import threading

import pytest

from net.transport.inbox import Inbox
from tests.lan.lab import PATIENCE


def test_jobs_from_any_thread_are_run_in_order_on_the_owners():
    inbox, done = Inbox(), []

    def post(*numbers):
        for number in numbers:
            inbox.put(lambda number=number: done.append((number, threading.current_thread())))

    post(0, 1)
    inbox.run_jobs(PATIENCE)
    assert len(done) == 2
    threading.Thread(target=post, args=range(2, 200)).start()
    while len(done) < 200:
        inbox.run_jobs(PATIENCE)
    assert done == [(number, threading.current_thread()) for number in range(200)]


def test_jobs_that_keep_coming_do_not_hold_the_owner():
    inbox, done = Inbox(), []

    def again():
        done.append(True)
        inbox.put(again)

    inbox.put(again)
    inbox.run_jobs(-1.0)
    assert len(done) == 2


def test_a_job_that_fails_raises_in_the_owner():
    inbox = Inbox()
    inbox.run_jobs(0.01)
    inbox.put(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        inbox.run_jobs(PATIENCE)


def test_a_job_with_no_news_is_run_but_the_owner_waits_on():
    inbox, done = Inbox(), []

    def heartbeat():
        inbox.put(lambda: done.append("news"))
        return False

    inbox.put(lambda: inbox.put(heartbeat) or False)
    assert inbox.run_jobs(timeout=60) and done == ["news"]
    inbox.put(lambda: False)
    assert not inbox.run_jobs(timeout=0)
