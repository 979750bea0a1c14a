"""A thread for calls that block for ever if a display or a page is frozen."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

Job = tuple[Callable[[], Any], Future[Any]]

_WAKE_S = 0.1
"""On Windows before Python 3.14, Ctrl-C is heard only between waits for a lock."""


class Worker:
    """Makes one call at a time. Unlike an executor's, its thread never holds up the exit."""

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[], Any]) -> Future[Any]:
        self._jobs.put((work, outcome := Future[Any]()))
        return outcome

    def close(self) -> None:
        self._jobs.put(None)

    def _next_job(self) -> Job | None:
        return self._jobs.get()

    def _serve(self) -> None:
        while job := self._next_job():
            work, outcome = job
            try:
                outcome.set_result(work())
            except BaseException as error:  # it is raised again in the caller
                outcome.set_exception(error)


def finishes(call: Future[Any], limit_s: float) -> bool:
    """Wait for a call on another thread, and say whether it has ended in time."""
    deadline_s = time.monotonic() + limit_s
    while not call.done() and time.monotonic() < deadline_s:
        wait([call], _WAKE_S)
    return call.done()
