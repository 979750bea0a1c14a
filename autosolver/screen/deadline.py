"""Deadlines for calls that block for ever if a display or a page is frozen."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from autosolver.errors import MachineError

T = TypeVar("T")

_ANSWER_S = 10.0
"""A display that is only busy answers far sooner."""
_WAKE_S = 0.1
"""On Windows before Python 3.14, Ctrl-C is heard only between waits for a lock."""


def finishes(call: Future[T], limit_s: float) -> bool:
    """Whether a call on another thread ends in time."""
    deadline_s = time.monotonic() + limit_s
    while not call.done() and time.monotonic() < deadline_s:
        wait([call], _WAKE_S)
    return call.done()


class Deadline:
    """Makes one call at a time, on a thread that is left behind if it never returns."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._is_frozen = False

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        outcome: Future[T] = Future()

        def work() -> None:
            with self._turn:
                try:
                    outcome.set_result(function(*arguments))
                except BaseException as error:  # it is raised again in the caller
                    outcome.set_exception(error)

        if not self._is_frozen:
            threading.Thread(target=work, daemon=True).start()
            self._is_frozen = not finishes(outcome, _ANSWER_S)
        if self._is_frozen:
            raise MachineError(f"the display has not answered for {_ANSWER_S:.0f} s: it is frozen")
        return outcome.result()
