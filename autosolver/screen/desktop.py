"""The desktop screen: a visible window, used only while it has the keyboard and is in view."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from autosolver.errors import MachineError
from autosolver.screen.base import VIEWPORT, BrowserGoneError, Point, ScreenWithdrawnError
from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.browser.own import OwnBrowser
from autosolver.screen.processes import scratch_folder
from autosolver.screen.systems.base import Area, Window
from autosolver.screen.window import WindowScreen

if TYPE_CHECKING:
    from autosolver.screen.base import Pixels

_AWAY_S = 20.0
"""How long the window may be out of reach before the run stops."""
_ATTACH_S = 25.0
_POLL_S = 0.1
_QUIET_POLLS = 5
"""A loss of the keyboard that is over within these is not worth a message."""
_MARGIN_PX = 40
_BOTTOM_MARGIN_PX = 100
"""Room for a task bar or the Dock."""


class DesktopScreen(WindowScreen):
    """pyautogui's fail-safe stays on: the pointer in a corner of the screen stops the bot."""

    is_shared = True

    def __init__(self, alphabet: str, tell: Callable[[str], None]) -> None:
        super().__init__()
        if sys.platform == "linux" and os.environ.get("XDG_SESSION_TYPE") == "wayland":
            raise MachineError(
                "Wayland lets no program capture or type at the desktop. "
                "Choose --screen private or --screen headless"
            )
        self._tell = tell
        self._connect(alphabet)

    def attach(self, shows_game: "Callable[[Pixels], bool]") -> None:
        """Take the first window with a game in it that the user brings to the front."""
        self._tell(f"click the game's window within {_ATTACH_S:.0f} s")
        deadline_s = self.clock.now_s() + _ATTACH_S
        while self.clock.now_s() < deadline_s:
            if window := self._call(self._system.focused):
                self._window = window
                if self._call(self._usable_area) and shows_game(self.capture()):
                    return
            self.clock.sleep(0.3)
        raise ScreenWithdrawnError("no board found in any window that had the keyboard")

    def launch(self, url: str, options: BrowserOptions) -> None:
        """Open a window of the bot's own."""
        monitor = self._mss.primary_monitor
        width = min(VIEWPORT[0], monitor["width"] - 2 * _MARGIN_PX)
        height = min(VIEWPORT[1], monitor["height"] - _MARGIN_PX - _BOTTOM_MARGIN_PX)
        flags = [
            f"--window-position={monitor['left'] + _MARGIN_PX},{monitor['top'] + _MARGIN_PX}",
            f"--window-size={width},{height}",
        ]
        if sys.platform != "darwin":  # the monitor is in pixels, which Chromium would scale up
            flags.append("--force-device-scale-factor=1")
        if sys.platform == "linux":
            flags.append("--ozone-platform=x11")
        self._own(OwnBrowser(url, options, scratch_folder(self._cleanup), flags))

    def _ready_area(self) -> Area:
        self._await_window()
        for poll in range(round(_AWAY_S / _POLL_S)):
            if area := self._call(self._usable_area):
                return area
            if self._browser and not self._browser.processes():
                raise BrowserGoneError("the browser has ended")
            if poll == _QUIET_POLLS:
                self._tell("paused: the game's window has lost the keyboard or is hidden")
            self.clock.pause(_POLL_S)
        raise ScreenWithdrawnError(
            f"stopped: the game's window lost the keyboard or was hidden for {_AWAY_S:.0f} s"
        )

    def _usable_area(self) -> Area | None:
        """The part of the window that is on the screens, if it is in front and has the keyboard."""
        whole = self._system.area(self._window)
        area = whole and whole.overlap(self._screens())
        if not area:
            return None
        middle = self._system.window_at(area.left + area.width // 2, area.top + area.height // 2)
        return area if self._is_ours(middle) and self._is_ours(self._system.focused()) else None

    def _screens(self) -> Area:
        everything = self._mss.monitors[0]
        return Area(*(everything[side] for side in Area._fields))

    def _is_ours(self, window: Window | None) -> bool:
        """The bot's own browser shows alerts in further windows; the user's has other pages."""
        if window is None:
            return False
        return window.pid == self._window.pid if self._browser else window == self._window

    def click(self, point: Point) -> None:
        if self._is_ours(self._call(self._system.window_at, *self._place(point))):
            super().click(point)
