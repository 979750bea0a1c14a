"""Calls that may never return."""

import _thread
import threading

import pytest

from autosolver.errors import MachineError
from autosolver.screen import deadline


@pytest.fixture
def thaw():
    event = threading.Event()
    yield event
    event.set()


def test_a_call_gives_its_result_or_its_error():
    assert deadline.Deadline().call(int, "7") == 7
    with pytest.raises(ValueError, match="seven"):
        deadline.Deadline().call(int, "seven")


def test_no_call_is_made_after_one_has_frozen(monkeypatch, thaw):
    monkeypatch.setattr(deadline, "_ANSWER_S", 0.01)
    call, made = deadline.Deadline().call, []
    for work in (thaw.wait, lambda: made.append(1)):
        with pytest.raises(MachineError, match="frozen"):
            call(work)
        thaw.set()
    assert made == []


def test_ctrl_c_is_heard_where_it_cannot_break_a_wait_for_a_lock(thaw):
    """`interrupt_main` wakes no waiting thread, which is how Ctrl-C comes on Windows."""
    waiting = deadline.Deadline()
    threading.Timer(0.05, _thread.interrupt_main).start()
    gave_up = threading.Timer(5, thaw.set)
    gave_up.start()
    with pytest.raises(KeyboardInterrupt):
        waiting.call(thaw.wait)
    gave_up.cancel()
    assert not thaw.is_set()
