"""No dead worker hangs anything."""

import os
import signal
import sys
import time
from contextlib import closing
from functools import partial
from multiprocessing import active_children
from multiprocessing.connection import wait
from threading import Event

import pytest

from roborally import bots
from roborally.cli import main
from roborally.table.race.bot_pool import BotPool
from roborally.table.workers import WorkerDied, WorkerPool, on_all_cores

PATIENCE = 60  # seconds, after which a test has hung
DIE = partial(os._exit, 1)


@pytest.fixture
def pool():
    with closing(WorkerPool(1)) as pool:
        yield pool


def started_since(before):
    """The next worker process, as soon as it exists, which is long before its imports are done."""
    deadline = time.monotonic() + PATIENCE
    while not (new := set(active_children()) - before):
        assert time.monotonic() < deadline, "no worker started"
        time.sleep(0.001)
    return new.pop()


def test_a_worker_that_dies_fails_only_its_own_task(pool):
    fatal, faulty, sound = map(pool.submit, (DIE, partial(int, "x"), partial(int, "7")))
    assert isinstance(fatal.exception(PATIENCE), WorkerDied)
    assert isinstance(faulty.exception(PATIENCE), ValueError)
    assert sound.result(PATIENCE) == 7


def test_an_idle_worker_that_is_killed_is_replaced(pool):
    first = pool.submit(os.getpid).result(PATIENCE)
    [process] = (each for each in active_children() if each.pid == first)
    process.kill()
    process.join(PATIENCE)
    assert pool.submit(os.getpid).result(PATIENCE) != first


def test_closing_ends_a_task_that_is_running(pool):
    before = set(active_children())
    running, waiting = (pool.submit(partial(time.sleep, 1000)) for _ in range(2))
    process = started_since(before)
    pool.close()
    assert wait([process.sentinel], PATIENCE)
    assert isinstance(running.exception(PATIENCE), WorkerDied) and waiting.cancelled()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send this signal")
def test_ctrl_c_does_not_reach_a_worker_that_is_starting(pool):
    before = set(active_children())
    answer = pool.submit(os.getpid)
    os.kill(pid := started_since(before).pid, signal.SIGINT)
    assert answer.result(PATIENCE) == pid


def test_results_keep_the_order_of_the_items():
    assert list(on_all_cores(str, range(1000))) == list(map(str, range(1000)))


@pytest.mark.parametrize("command", ["simulate", "arena"])
def test_a_command_whose_worker_dies_says_so(command, monkeypatch, capsys):
    submit = WorkerPool.submit
    monkeypatch.setattr(WorkerPool, "submit", lambda pool, task: submit(pool, DIE))
    assert main([command, "--games", "1"]) == 1
    assert "A worker process was ended" in capsys.readouterr().err


def test_a_bot_whose_worker_is_killed_still_answers(monkeypatch):
    monkeypatch.setattr(bots, "choose", choose_here)
    before, finished = set(active_children()), Event()
    with closing(BotPool(in_worker=True, wake=finished.set)) as pool:
        task = pool.ask(os.getpid(), "question", "normal")
        started_since(before).kill()
        assert finished.wait(PATIENCE)
        assert task.poll() == "answer to question"


def choose_here(process, question, level):
    """A bot that never finishes in any other process."""
    time.sleep(0 if process == os.getpid() else 1000)
    return f"answer to {question}"
