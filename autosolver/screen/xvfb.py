"""A private X display that admits only those who can read this user's cookie."""

import ctypes
import os
import secrets
import select
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from autosolver.errors import MachineError, install_command
from autosolver.screen.systems.cookies import cookie_entry

_START_S, _STOP_S = 15.0, 3.0
_PR_SET_PDEATHSIG = 1
_SOCKETS = Path("/tmp/.X11-unix")


class PrivateDisplay:
    """An Xvfb server on a free display number. `folder` must be readable by this user alone."""

    def __init__(self, folder: Path, size: tuple[int, int]) -> None:
        program = shutil.which("Xvfb")
        if not program:
            raise MachineError(
                f"no display: the private screen needs Xvfb. Run `{install_command('xvfb')}`, "
                "or choose --screen desktop or --screen headless"
            )
        if _SOCKETS.exists() and not os.access(_SOCKETS, os.W_OK):
            raise MachineError(
                f"no display: Xvfb must write in {_SOCKETS}, which is read-only, as it is "
                "under WSL2. Choose --screen headless"
            )
        authority, cookie = folder / "Xauthority", secrets.token_bytes(16)
        authority.touch(mode=0o600)
        authority.write_bytes(cookie_entry("", cookie))  # the server reads only the cookie
        listener, speaker = os.pipe()
        log = folder / "xvfb.log"
        with os.fdopen(listener) as announcements, log.open("wb") as output:
            command = [
                program, "-displayfd", str(speaker), "-auth", str(authority), "-nolisten", "tcp",
                "-noreset", "-screen", "0", f"{size[0]}x{size[1]}x24",
                "-extension", "GLX",  # half of its start, for a browser that draws without it
            ]  # fmt: skip
            try:
                self._server = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[speaker],
                    start_new_session=True,  # so that Ctrl-C reaches it only through `close`
                    preexec_fn=_die_with_parent(),
                )
            finally:
                os.close(speaker)
            is_ready = select.select([announcements], [], [], _START_S)[0]
            number = announcements.readline().strip() if is_ready else ""
        if not number:
            self.close()
            printed = " ".join(log.read_text("utf-8", errors="replace").split())[-400:]
            raise MachineError(f"no display: Xvfb did not start: {printed or 'it printed nothing'}")
        authority.write_bytes(cookie_entry(number, cookie))
        self.variables = {"DISPLAY": f":{number}", "XAUTHORITY": str(authority)}

    def is_running(self) -> bool:
        return self._server.poll() is None

    def close(self) -> None:
        self._server.terminate()
        try:
            self._server.wait(_STOP_S)
        except subprocess.TimeoutExpired:
            self._server.kill()
            self._server.wait()


def _die_with_parent() -> Callable[[], object] | None:
    """What makes Linux end a child even if the bot is killed outright."""
    # The signal comes when the starting thread ends, and only the main one is sure to last.
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(signal.SIGTERM))
