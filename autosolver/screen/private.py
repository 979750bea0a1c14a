"""The private screen: a browser alone on an X display of its own."""

from autosolver.errors import MachineError
from autosolver.screen.base import VIEWPORT
from autosolver.screen.browser.options import BrowserOptions, find_browser
from autosolver.screen.browser.own import OwnBrowser
from autosolver.screen.processes import scratch_folder
from autosolver.screen.systems.base import Area
from autosolver.screen.systems.cookies import environment_with
from autosolver.screen.systems.x11 import X11
from autosolver.screen.window import WindowScreen
from autosolver.screen.xvfb import PrivateDisplay

_TALLER_PX = 500
_TALLEST_PX = VIEWPORT[1] + 2 * _TALLER_PX
_FLAGS = (
    "--window-position=0,0",
    f"--window-size={VIEWPORT[0]},{VIEWPORT[1]}",
    "--force-device-scale-factor=1",
    "--ozone-platform=x11",  # or a Wayland session's variables would win
)


class PrivateScreen(WindowScreen):
    """A window on an Xvfb display, which never touches the user's keyboard, pointer or desktop."""

    _system: X11

    def __init__(self, url: str, browser: BrowserOptions, alphabet: str) -> None:
        super().__init__()
        self._height = VIEWPORT[1]
        with self._opening():
            find_browser(browser.program)  # a missing browser is named before a missing Xvfb
            scratch = scratch_folder(self._cleanup)
            self._display = PrivateDisplay(scratch, (VIEWPORT[0], _TALLEST_PX))
            self._cleanup.callback(self._display.close)
            self._browser = OwnBrowser(url, browser, scratch, _FLAGS, self._display.variables)
            self._cleanup.callback(self._browser.close)
            with environment_with(self._display.variables):
                self._connect(alphabet)
            vars(self._system.pyautogui)["FAILSAFE"] = False  # nobody else moves this pointer
            self._system.pyautogui.moveTo(2, VIEWPORT[1] // 2)

    def reopen(self) -> None:
        self._check_display()
        self._height = VIEWPORT[1]
        super().reopen()

    def _check_display(self) -> None:
        if not self._display.is_running():
            raise MachineError("the private display has ended")

    def _ready_area(self) -> Area:
        self._check_display()
        self._window()
        return Area(0, 0, VIEWPORT[0], self._height)

    def zoom_out(self) -> None:
        """Show more of the page: first by a taller window, which leaves the letters their size."""
        if self._height == _TALLEST_PX:
            super().zoom_out()
        else:
            self._height += _TALLER_PX
            self._call(self._system.resize, self._window(), VIEWPORT[0], self._height)
