"""A deadline for calls into a window system, which block for ever if its server is frozen."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from autosolver.errors import MachineError

T = TypeVar("T")

ANSWER_S = 10.0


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
            worker = threading.Thread(target=work, daemon=True)
            worker.start()
            worker.join(ANSWER_S)
        if not outcome.done():
            self._is_frozen = True
            raise MachineError(f"the display has not answered for {ANSWER_S:.0f} s: it is frozen")
        return outcome.result()
