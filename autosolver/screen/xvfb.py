"""A private X display that admits only those who can read this user's cookie."""

import os
import secrets
import select
import shutil
from pathlib import Path

from autosolver.errors import MachineError, install_command
from autosolver.screen.processes import Child
from autosolver.screen.systems.cookies import cookie_entry

_START_S = 15.0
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
        with os.fdopen(listener) as announcements:
            command = [
                program, "-displayfd", str(speaker), "-auth", str(authority), "-nolisten", "tcp",
                "-noreset", "-screen", "0", f"{size[0]}x{size[1]}x24",
                "-extension", "GLX",  # half of its start, for a browser that draws without it
            ]  # fmt: skip
            try:
                self._server = Child(command, folder / "xvfb.log", pass_fds=[speaker])
            finally:
                os.close(speaker)
            is_ready = select.select([announcements], [], [], _START_S)[0]
            number = announcements.readline().strip() if is_ready else ""
        if not number:
            self.close()
            raise MachineError(f"no display: Xvfb did not start: {self._server.last_lines()}")
        authority.write_bytes(cookie_entry(number, cookie))
        self.variables = {"DISPLAY": f":{number}", "XAUTHORITY": str(authority)}

    def is_running(self) -> bool:
        return self._server.is_running()

    def close(self) -> None:
        self._server.stop()
