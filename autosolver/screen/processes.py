"""Child processes, and their files, that never outlive the bot."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import psutil

from autosolver.errors import STOP_SIGNALS, MachineError
from autosolver.screen.systems.windows import end_with_this_process

_PR_SET_PDEATHSIG = 1
_GRACE_S = 3.0
"""Time for a browser to save what a site has stored."""
_LONGEST_TEMP_FOLDER = 32
"""Chromium makes a socket about 70 bytes below this folder, and a socket's path holds 103."""


class Child:
    """A program in a process group of its own, so that Ctrl-C reaches it only through `stop`."""

    def __init__(
        self,
        command: Sequence[str],
        log: Path,
        environment: Mapping[str, str] | None = None,
        pass_fds: Sequence[int] = (),
    ) -> None:
        self._log = log
        try:
            with log.open("wb") as output:
                self._process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    env=environment,
                    pass_fds=pass_fds,
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                    preexec_fn=_die_with_parent(),
                )
        except OSError as error:
            raise MachineError(f"cannot start {command[0]}: {error.strerror}") from error
        if sys.platform == "win32":
            end_with_this_process(self.pid)

    @property
    def pid(self) -> int:
        return self._process.pid

    def is_running(self) -> bool:
        return self._process.poll() is None

    def family(self) -> list[psutil.Process]:
        """The process and all that it has started."""
        if not self.is_running():
            return []
        try:
            parent = psutil.Process(self.pid)
            return [parent, *parent.children(recursive=True)]
        except psutil.Error:
            return []

    def owns(self, pid: int | None) -> bool:
        return pid == self.pid or any(member.pid == pid for member in self.family())

    def printed(self) -> str:
        return self._log.read_text("utf-8", errors="replace")

    def last_lines(self) -> str:
        """The end of what the program printed."""
        lines = self.printed().strip().splitlines()
        return " ".join(lines[-3:])[-400:] or "it printed nothing"

    def stop(self) -> None:
        """Ask the program to end, so that it saves its state, then kill whatever is left."""
        family = self.family()
        self._ask_to_end()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_S)
        for member in family:
            with contextlib.suppress(psutil.Error):
                member.kill()
        self._process.wait()

    def _ask_to_end(self) -> None:
        """On Windows `terminate` kills outright, while taskkill closes the program's windows."""
        if sys.platform != "win32":
            self._process.terminate()
        elif self.is_running():
            command, quiet = ["taskkill", "/PID", str(self.pid)], subprocess.DEVNULL
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                subprocess.run(command, stdout=quiet, stderr=quiet, timeout=_GRACE_S)


def scratch_folder(cleanup: contextlib.ExitStack) -> Path:
    """A folder that only this user can read, and that `cleanup` removes."""
    too_long = len(os.fsencode(tempfile.gettempdir())) > _LONGEST_TEMP_FOLDER
    short = too_long and sys.platform != "win32" and os.access("/tmp", os.W_OK)
    folder = tempfile.TemporaryDirectory(
        prefix="autosolver-", dir="/tmp" if short else None, ignore_cleanup_errors=True
    )
    return Path(cleanup.enter_context(folder))


def _die_with_parent() -> Callable[[], object] | None:
    """On Linux the kernel ends the child even if the bot is killed outright."""
    # The signal comes when the starting thread ends, and only the main one is sure to last.
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(signal.SIGTERM))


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
