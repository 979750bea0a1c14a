"""The process's temporary folders and memory, and work that a signal must not cut short."""

import contextlib
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from autosolver.errors import STOP_SIGNALS

_LONGEST_TEMP_FOLDER_BYTES = 32
"""Chromium makes a socket about 70 bytes below this folder, and a socket's path holds 103."""


def scratch_folder(cleanup: contextlib.ExitStack) -> Path:
    """A folder that only this user can read, and that `cleanup` removes."""
    is_too_long = len(os.fsencode(tempfile.gettempdir())) > _LONGEST_TEMP_FOLDER_BYTES
    has_tmp = sys.platform != "win32" and os.access("/tmp", os.W_OK)
    parent = "/tmp" if is_too_long and has_tmp else None
    folder = tempfile.TemporaryDirectory("", "autosolver-", parent, ignore_cleanup_errors=True)
    return Path(cleanup.enter_context(folder))


def release_memory() -> None:
    """Give the system back the gaps that freed frames leave in the heap, where it can take them."""
    import psutil  # here, as every command loads this module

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
        if held:
            signal.raise_signal(held[0])
