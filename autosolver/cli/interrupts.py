"""Ctrl-C and requests to terminate: each unwinds the command, so that its clean-up runs."""

import _thread
import signal
import sys
import threading
from types import FrameType

from autosolver.errors import STOP_SIGNALS

EXIT_CODE = 130
_AGAIN_S = 0.05

_interrupted = threading.Event()


def unwind_on_signals() -> None:
    """A signal that the parent has set to be ignored, as nohup does, stays so."""
    for name in STOP_SIGNALS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)


def was_interrupted() -> bool:
    """Code that is cut short may raise something else: ctypes raises ArgumentError."""
    return _interrupted.is_set()


def _interrupt(number: int, frame: FrameType | None) -> None:
    def repeat_if_lost(unraisable: "sys.UnraisableHookArgs") -> None:
        """Python drops what a destructor raises, and Z3's terms have thousands of them."""
        if unraisable.exc_type is KeyboardInterrupt:
            again = threading.Timer(_AGAIN_S, _thread.interrupt_main, [number])
            again.daemon = True
            again.start()

    _interrupted.set()
    sys.unraisablehook = repeat_if_lost
    raise KeyboardInterrupt
