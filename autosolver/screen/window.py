"""A real browser window, captured with mss and typed at with pyautogui."""

import contextlib
import sys
import time
from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, cast

import mss

from autosolver.errors import MachineError
from autosolver.screen.base import (
    Clock,
    Key,
    Point,
    Screen,
    ScreenWithdrawnError,
    Tab,
)
from autosolver.screen.browser.own import OwnBrowser
from autosolver.screen.deadline import Deadline
from autosolver.screen.processes import undisturbed
from autosolver.screen.systems.base import Area, Window, WindowSystem

if TYPE_CHECKING:
    from autosolver.screen.base import Pixels

T = TypeVar("T")

_WINDOW_S = 25.0
"""The longest that a browser may take to show a window, as it can on a busy machine."""
_POLL_S = 0.02


class WindowScreen(Screen):
    """What the private screen and the desktop have in common.

    A browser is started at once but waited for only when its window is first needed, so that the
    caller's own preparations overlap its start.
    """

    _system: WindowSystem
    _window: Window

    def __init__(self) -> None:
        self.clock = Clock()
        self._cleanup = contextlib.ExitStack()
        self._deadline = Deadline()
        self._browser: OwnBrowser | None = None
        self._is_starting = False
        self._area = Area(0, 0, 1, 1)
        self._pixels_per_point = 1.0

    def _connect(self, alphabet: str) -> None:
        self._system = _window_system(alphabet, is_own=not self.is_shared)
        self._cleanup.callback(self._disconnect, self._system.close)
        try:
            self._mss = self._call(mss.MSS)
        except mss.ScreenShotError as error:
            raise MachineError(f"cannot capture the screen: {error}") from error
        self._cleanup.callback(self._disconnect, self._mss.close)

    def _call(self, function: Callable[..., T], *arguments: object) -> T:
        """Make a call to the display, which may have frozen or ended."""

        def work() -> T:
            try:
                return function(*arguments)
            except Exception as error:  # judged here, as raising it again would change its context
                if self._system.is_disconnection(error):
                    raise MachineError("the display has ended") from error
                raise

        return self._deadline.call(work)

    def _disconnect(self, close: Callable[[], None]) -> None:
        with contextlib.suppress(MachineError):  # a display that is lost needs no tidying
            self._call(close)

    def _own(self, browser: OwnBrowser) -> None:
        self._browser, self._is_starting = browser, True
        self._cleanup.callback(browser.close)

    @property
    def tab(self) -> Tab:  # type: ignore[override]  # it is waited for
        return self._browser.tab if self._browser else Tab()

    @abstractmethod
    def _ready_area(self) -> Area:
        """The window's area, once the window may be looked at and typed at."""

    def reopen(self) -> None:
        if not self._browser:
            raise ScreenWithdrawnError("the game's window was not opened by the bot")
        self._browser.restart()
        self._is_starting = True

    def _await_window(self) -> None:
        if not (self._is_starting and self._browser and self._browser.tab):
            return
        pids = [process.pid for process in self._browser.processes()]
        deadline_s = time.monotonic() + _WINDOW_S
        while not (window := self._call(self._system.adopt, pids.__contains__)):
            if time.monotonic() > deadline_s:
                raise MachineError(f"no browser window had the keyboard in {_WINDOW_S:.0f} s")
            self.clock.pause(_POLL_S)
        self._window, self._is_starting = window, False

    def capture(self) -> "Pixels":
        import cv2  # here, so that a browser can be started before these are loaded
        import numpy as np

        self._area = self._ready_area()
        try:
            shot = self._call(self._mss.grab, self._area._asdict())
        except mss.ScreenShotError as error:
            raise MachineError(f"cannot capture the screen: {error}") from error
        self._pixels_per_point = shot.width / self._area.width  # may be 2 on a Retina display
        return cast("Pixels", cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2RGB))

    def title(self) -> str:
        self._await_window()
        return self._call(self._system.title, self._window)

    def press(self, key: str) -> None:
        if isinstance(key, Key):
            self._shortcut(key.value)
        else:
            self._send(self._system.type_character, key)

    def lay_out(self, alphabet: str) -> None:
        self._call(self._system.lay_out, alphabet)

    def click(self, point: Point) -> None:
        self._send(self._system.click, *self._place(point))

    def scroll(self, point: Point, notches: int) -> None:
        self._send(self._system.pyautogui.moveTo, *self._place(point))
        self._send(self._system.pyautogui.scroll, -notches * self._system.wheel_units)

    def reload(self) -> None:
        if self._browser:
            self._browser.tab.load()
        else:
            self._shortcut(*self._system.reload_keys)

    def go_back(self) -> None:
        if self._browser:
            self._browser.tab.go_back()
        else:
            self._shortcut(*self._system.back_keys)

    def zoom_out(self) -> None:
        self._shortcut(*self._system.zoom_out_keys)

    def _shortcut(self, *keys: str) -> None:
        self._send(self._system.press_keys, *keys)

    def _place(self, point: Point) -> Point:
        """A point of the last capture in the coordinates that clicks use."""
        x, y = (round(value / self._pixels_per_point) for value in point)
        return self._area.left + x, self._area.top + y

    def _send(self, action: Callable[..., object], *arguments: object) -> None:
        self._ready_area()
        try:
            self._call(action, *arguments)
        except self._system.pyautogui.FailSafeException as error:
            raise ScreenWithdrawnError("stopped: the pointer is in a screen corner") from error

    def close(self) -> None:
        with undisturbed():
            self._cleanup.close()


def _window_system(alphabet: str, is_own: bool) -> WindowSystem:
    """This machine's. `is_own`: no other program uses the display, so its keys may be changed."""
    if sys.platform == "win32":
        from autosolver.screen.systems.windows import Windows

        return Windows()
    if sys.platform == "darwin":
        from autosolver.screen.systems.macos import MacOS

        return MacOS()
    from autosolver.screen.systems.x11 import X11

    return X11(alphabet, is_own)
