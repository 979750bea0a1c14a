"""Ctrl-C and requests to terminate: each unwinds the command, so that its clean-up runs."""

import _thread
import signal
import sys
import threading
from types import FrameType

from autosolver.errors import STOP_SIGNALS

_AGAIN_S = 0.05

_interrupted = threading.Event()


def unwind_on_signals() -> None:
    """Make each stop signal raise KeyboardInterrupt, unless it is ignored, as under nohup."""
    for name in STOP_SIGNALS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)


def was_interrupted() -> bool:
    """Whether a stop signal has come. Within ctypes, it ends up as another exception."""
    return _interrupted.is_set()


def _interrupt(number: int, frame: FrameType | None) -> None:
    def repeat_if_lost(unraisable: "sys.UnraisableHookArgs") -> None:
        """Signal again if a destructor has swallowed the exception. Each Z3 term has one."""
        if unraisable.exc_type is KeyboardInterrupt:
            again = threading.Timer(_AGAIN_S, _thread.interrupt_main, [number])
            again.daemon = True
            again.start()

    _interrupted.set()
    sys.unraisablehook = repeat_if_lost
    raise KeyboardInterrupt
