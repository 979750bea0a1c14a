"""The desktop screen: a visible window, used only while it has the keyboard and is in view."""

import os
import sys
from collections.abc import Callable
from typing import Self

from autosolver.errors import MachineError
from autosolver.screen.base import VIEWPORT, BrowserGoneError, Point, ScreenWithdrawnError, Tab
from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.browser.own import OwnBrowser
from autosolver.screen.processes import scratch_folder
from autosolver.screen.systems.base import Area, Window
from autosolver.screen.window import WindowScreen
from autosolver.vision.geometry import Frame

_AWAY_S = 20.0
"""How long the window may be out of reach before the run stops."""
_ATTACH_S, _ATTACH_POLL_S = 25.0, 0.3
_POLL_S = 0.1
_QUIET_POLLS = 5
"""A loss of the keyboard that is over within so many polls is not worth a message."""
_MARGIN_PX = 40
_BOTTOM_MARGIN_PX = 100
"""Room for a task bar or the Dock."""


class DesktopScreen(WindowScreen):
    """The bot's own window on the user's desktop. The pointer in a screen corner stops the bot."""

    is_shared = True

    def __init__(self, tell: Callable[[str], None]) -> None:
        if sys.platform == "linux" and os.environ.get("XDG_SESSION_TYPE") == "wayland":
            raise MachineError(
                "Wayland lets no program capture or type at the desktop. "
                "Choose --screen private or --screen headless"
            )
        super().__init__()
        self._tell = tell

    def launch(self, url: str, options: BrowserOptions, alphabet: str) -> Self:
        with self._opening():
            self._connect(alphabet)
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
            self._browser = OwnBrowser(url, options, scratch_folder(self._cleanup), flags)
            self._cleanup.callback(self._browser.close)
        return self

    def _ready_area(self) -> Area:
        window = self._window()
        for poll in range(round(_AWAY_S / _POLL_S)):
            if area := self._call(self._usable_area, window):
                return area
            if self.tab.is_own and not self._browser.processes():
                raise BrowserGoneError("the browser has ended")
            if poll == _QUIET_POLLS:
                self._tell("paused: the game's window has lost the keyboard or is hidden")
            self.clock.pause(_POLL_S)
        raise ScreenWithdrawnError(
            f"stopped: the game's window lost the keyboard or was hidden for {_AWAY_S:.0f} s"
        )

    def _usable_area(self, window: Window) -> Area | None:
        """The part of a window that is on the monitors, if it is in front and has the keyboard."""
        monitors = Area(*(self._mss.monitors[0][side] for side in Area._fields))
        whole = self._system.area(window)
        area = whole and whole.overlap(monitors)
        if not area:
            return None
        middle = self._system.window_at(area.left + area.width // 2, area.top + area.height // 2)
        return area if self._is_ours(middle) and self._is_ours(self._system.focused()) else None

    def _is_ours(self, window: Window | None) -> bool:
        """Whether input may go to a window: to any of the browser's, as alerts have their own."""
        return window is not None and window.pid == self._window().pid

    def click(self, point: Point) -> None:
        if self._is_ours(self._call(self._system.window_at, *self._place(point))):
            super().click(point)


class AttachedScreen(DesktopScreen):
    """A window that the user has open, in a browser that cannot be asked."""

    tab = Tab()

    def attach(self, alphabet: str, shows_game: Callable[[Frame], bool]) -> Self:
        """Take the first window with a game in it that the user brings to the front."""
        with self._opening():
            self._connect(alphabet)
            self._tell(f"click the game's window within {_ATTACH_S:.0f} s")
            deadline_s = self.clock.now_s() + _ATTACH_S
            while self.clock.now_s() < deadline_s:
                window = self._adopted = self._call(self._system.focused)
                if window and self._call(self._usable_area, window) and shows_game(self.capture()):
                    return self
                self.clock.sleep(_ATTACH_POLL_S)
            raise ScreenWithdrawnError("no board found in any window that had the keyboard")

    def _is_ours(self, window: Window | None) -> bool:
        return window == self._window()

    def reload(self) -> None:
        self._send(self._system.press_keys, *self._system.reload_keys)

    def go_back(self) -> None:
        self._send(self._system.press_keys, *self._system.back_keys)

    def reopen(self) -> None:
        raise ScreenWithdrawnError("the game's window was not opened by the bot")
