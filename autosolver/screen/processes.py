"""The process's temporary folders and memory, and work that a signal must not cut short."""

import contextlib
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import psutil

from autosolver.errors import STOP_SIGNALS

_LONGEST_TEMP_FOLDER = 32
"""Chromium makes a socket about 70 bytes below this folder, and a socket's path holds 103."""


def scratch_folder(cleanup: contextlib.ExitStack) -> Path:
    """A folder that only this user can read, and that `cleanup` removes."""
    too_long = len(os.fsencode(tempfile.gettempdir())) > _LONGEST_TEMP_FOLDER
    short = too_long and sys.platform != "win32" and os.access("/tmp", os.W_OK)
    folder = tempfile.TemporaryDirectory(
        prefix="autosolver-", dir="/tmp" if short else None, ignore_cleanup_errors=True
    )
    return Path(cleanup.enter_context(folder))


def release_memory() -> None:
    """Give the system back the gaps that freed frames leave in the heap, where it can take them."""
    if hasattr(psutil, "heap_trim"):
        psutil.heap_trim()


@contextlib.contextmanager
def undisturbed() -> Iterator[None]:
    """Hold Ctrl-C and requests to terminate back until some work that must not be cut is done."""
    on_main = threading.current_thread() is threading.main_thread()
    numbers = [n for name in STOP_SIGNALS if on_main and (n := getattr(signal, name, None))]
    held: list[int] = []
    handlers = {n: signal.signal(n, lambda number, _: held.append(number)) for n in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in held[:1]:
            signal.raise_signal(number)
