"""The private screen: a browser alone on an X display of its own."""

import contextlib
import os

from autosolver.errors import MachineError
from autosolver.screen.base import VIEWPORT
from autosolver.screen.browser import BrowserOptions, find_browser, start_browser
from autosolver.screen.processes import Child, scratch_folder
from autosolver.screen.systems.base import Area
from autosolver.screen.systems.cookies import environment_with
from autosolver.screen.systems.x11 import X11
from autosolver.screen.window import WindowScreen
from autosolver.screen.xvfb import PrivateDisplay

_TALLER_PX = 500
_TALLEST_PX = VIEWPORT[1] + 2 * _TALLER_PX


class PrivateScreen(WindowScreen):
    """It never touches the user's keyboard, pointer or desktop."""

    def __init__(self, url: str, browser: BrowserOptions, alphabet: str) -> None:
        super().__init__()
        self._url, self._options, self._height = url, browser, VIEWPORT[1]
        find_browser(browser.program)
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._scratch = scratch_folder(self._cleanup)
            self._display = PrivateDisplay(self._scratch, (VIEWPORT[0], _TALLEST_PX))
            self._cleanup.callback(self._display.close)
            self._cleanup.callback(self._stop_browser)
            self.reopen()  # first, as the browser takes longest
            with environment_with(self._display.variables):
                self._connect(alphabet)
            vars(self._system.pyautogui)["FAILSAFE"] = False  # nobody else moves this pointer
            self._system.pyautogui.moveTo(2, VIEWPORT[1] // 2)
            on_failure.pop_all()

    def _start_browser(self) -> Child:
        flags = [
            f"--app={self._url}",
            "--window-position=0,0",
            f"--window-size={VIEWPORT[0]},{self._height}",
            "--force-device-scale-factor=1",
            "--ozone-platform=x11",  # or a Wayland session's variables would win
            "--disable-gpu",
        ]
        environment = {**os.environ, **self._display.variables}
        return start_browser(self._options, flags, self._scratch, environment)

    def _ready_area(self) -> Area:
        if not self._display.is_running():
            raise MachineError("the private display has ended")
        self._check_browser()
        return Area(0, 0, VIEWPORT[0], self._height)

    def zoom_out(self) -> None:
        """A taller window shows more without making the letters smaller, so that comes first."""
        if self._height == _TALLEST_PX:
            super().zoom_out()
        else:
            self._await_window()
            self._height += _TALLER_PX
            assert isinstance(self._system, X11)
            self._call(self._system.resize, self._window, VIEWPORT[0], self._height)
