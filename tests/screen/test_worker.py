"""Calls that may never return."""

import _thread
import threading
from contextlib import closing

import pytest

from autosolver.screen.worker import Worker, finishes


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


def test_a_call_gives_its_result_or_its_error(worker):
    assert worker.submit(lambda: int("7")).result() == 7
    with pytest.raises(ValueError, match="seven"):
        worker.submit(lambda: int("seven")).result()


def test_ctrl_c_is_heard_where_it_cannot_break_a_wait_for_a_lock(worker):
    """`interrupt_main` wakes no waiting thread, which is how Ctrl-C comes on Windows."""
    thaw = threading.Event()
    frozen = worker.submit(lambda: thaw.wait(5))
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        finishes(frozen, 10)
    assert not frozen.done()
    thaw.set()
