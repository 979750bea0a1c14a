"""A real browser window, captured with mss and typed at with pyautogui."""

import contextlib
import sys
import time
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

import cv2
import mss
import numpy as np

from autosolver.errors import MachineError
from autosolver.screen.base import Key, Point, Screen, ScreenWithdrawnError, Tab
from autosolver.screen.browser.own import OwnBrowser
from autosolver.screen.systems.base import Area, Window, WindowSystem
from autosolver.screen.worker import Worker, finishes
from autosolver.vision.geometry import Frame

T = TypeVar("T")

_FROZEN_S = 10.0
"""A display that has not answered for this long is frozen."""
_WINDOW_S = 25.0
"""The longest that a browser may take to show a window, as it can on a busy machine."""
_POLL_S = 0.02


class WindowScreen(Screen):
    """A window on a display: what the private screen and the desktop have in common.

    A browser is started at once but waited for only when its window is first needed, so that the
    caller's own preparations overlap its start.
    """

    _browser: OwnBrowser
    _system: WindowSystem

    def __init__(self) -> None:
        super().__init__()
        self._worker = self._cleanup.enter_context(contextlib.closing(Worker()))
        self._loss = ""
        """How the display was lost. It is then called no more, as Xlib would spin for ever."""
        self._adopted: Window | None = None
        self._area = Area(0, 0, 1, 1)
        self._pixels_per_point = 1.0

    def _connect(self, alphabet: str) -> None:
        self._system = _window_system(alphabet, is_own=not self.is_shared)
        self._cleanup.callback(self._disconnect, self._system.close)
        self._mss = self._call(mss.MSS)
        self._cleanup.callback(self._disconnect, self._mss.close)

    def _disconnect(self, close: Callable[[], None]) -> None:
        with contextlib.suppress(MachineError):  # a display that is lost needs no tidying
            self._call(close)

    def _call(self, function: Callable[..., T], *arguments: object) -> T:
        """Make a call to the display, and put its failures into the user's words."""
        if self._loss:
            raise MachineError(self._loss)
        outcome = self._worker.submit(partial(function, *arguments))
        if not finishes(outcome, _FROZEN_S):
            self._loss = f"the display has not answered for {_FROZEN_S:.0f} s: it is frozen"
            raise MachineError(self._loss)
        if not (error := outcome.exception()):
            return cast("T", outcome.result())
        if self._system.is_disconnection(error):
            self._loss = "the display has ended"
            raise MachineError(self._loss) from error
        if isinstance(error, mss.ScreenShotError):
            raise MachineError(f"cannot capture the screen: {error}") from error
        if isinstance(error, self._system.pyautogui.FailSafeException):
            raise ScreenWithdrawnError("stopped: the pointer is in a screen corner") from error
        raise error

    def _send(self, action: Callable[..., object], *arguments: object) -> None:
        """Send input, once it is sure to reach the window."""
        self._ready_area()
        self._call(action, *arguments)

    @abstractmethod
    def _ready_area(self) -> Area:
        """The window's area, once the window may be looked at and typed at."""

    @property
    def tab(self) -> Tab:  # type: ignore[override]  # it is waited for
        return self._browser.tab

    def _window(self) -> Window:
        """The game's window. This waits for a browser that is starting to show one."""
        if not self._adopted:
            _ = self.tab  # which raises if the browser could not start
            pids = {process.pid for process in self._browser.processes()}
            deadline_s = time.monotonic() + _WINDOW_S
            while not (window := self._call(self._system.adopt, pids)):
                if time.monotonic() > deadline_s:
                    raise MachineError(f"no browser window had the keyboard in {_WINDOW_S:.0f} s")
                self.clock.pause(_POLL_S)
            self._adopted = window
        return self._adopted

    def reopen(self) -> None:
        self._browser.restart()
        self._adopted = None

    def capture(self) -> Frame:
        self._area = self._ready_area()
        shot = self._call(self._mss.grab, self._area._asdict())
        self._pixels_per_point = shot.width / self._area.width  # may be 2 on a Retina display
        return cast("Frame", cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2RGB))

    def title(self) -> str:
        return self._call(self._system.title, self._window())

    def press(self, key: str) -> None:
        send = self._system.press_keys if isinstance(key, Key) else self._system.type_character
        self._send(send, str(key))

    def lay_out(self, alphabet: str) -> None:
        self._call(self._system.lay_out, alphabet)

    def click(self, point: Point) -> None:
        self._send(self._system.click, *self._place(point))

    def scroll(self, point: Point, notches: int) -> None:
        self._send(self._system.pyautogui.moveTo, *self._place(point))
        self._send(self._system.pyautogui.scroll, -notches * self._system.wheel_units)

    def zoom_out(self) -> None:
        self._send(self._system.press_keys, *self._system.zoom_out_keys)

    def _place(self, point: Point) -> Point:
        """A point of the last capture in the coordinates that clicks use."""
        x, y = (round(value / self._pixels_per_point) for value in point)
        return self._area.left + x, self._area.top + y


def _window_system(alphabet: str, is_own: bool) -> WindowSystem:
    """This machine's window system. If the display `is_own`, its keys may be changed at will."""
    if sys.platform == "win32":
        from autosolver.screen.systems.windows import Windows

        return Windows()
    if sys.platform == "darwin":
        from autosolver.screen.systems.macos import MacOS

        return MacOS()
    from autosolver.screen.systems.x11 import X11

    return X11(alphabet, is_own)
