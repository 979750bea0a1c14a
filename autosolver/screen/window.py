"""A real browser window, captured with mss and typed at with pyautogui."""

import contextlib
from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

import cv2
import mss
import numpy as np

from autosolver.errors import MachineError
from autosolver.screen.base import (
    BrowserGoneError,
    Clock,
    Key,
    Point,
    Screen,
    ScreenWithdrawnError,
)
from autosolver.screen.browser import start_failure
from autosolver.screen.deadline import Deadline
from autosolver.screen.processes import Child, undisturbed
from autosolver.screen.system import Area, Window, WindowSystem, open_window_system

if TYPE_CHECKING:
    from autosolver.screen.base import Pixels

_WINDOW_S = 25.0
_CLOSE_S = 3.0


class WindowScreen(Screen):
    """What the private screen and the desktop have in common."""

    _system: WindowSystem
    _window: Window

    def __init__(self) -> None:
        self.clock = Clock()
        self._cleanup = contextlib.ExitStack()
        self._ask = Deadline().call
        self._browser: Child | None = None
        self._area = Area(0, 0, 1, 1)
        self._pixels_per_point = 1.0

    def _connect(self, alphabet: str) -> None:
        self._system = open_window_system(alphabet, is_own=not self.is_shared)
        self._cleanup.callback(self._let_go, self._system.close)
        try:
            self._camera = self._ask(mss.MSS)
        except mss.ScreenShotError as error:
            raise MachineError(f"cannot capture the screen: {error}") from error
        self._cleanup.callback(self._let_go, self._camera.close)
        self._cleanup.callback(self._stop_browser)

    def _let_go(self, close: Callable[[], None]) -> None:
        with contextlib.suppress(MachineError):  # a frozen display has been reported already
            self._ask(close)

    @abstractmethod
    def _start_browser(self) -> Child: ...

    @abstractmethod
    def _claim(self) -> Area:
        """The window's area, once the window may be looked at and typed at."""

    def reopen(self) -> None:
        self._stop_browser()
        browser = self._browser = self._start_browser()
        deadline_s = self.clock.now_s() + _WINDOW_S
        while not (
            window := self._ask(self._system.adopt, [each.pid for each in browser.family()])
        ):
            if not browser.is_running():
                raise start_failure(browser.printed(), browser.last_words())
            if self.clock.now_s() > deadline_s:
                raise MachineError(f"no browser window had the keyboard in {_WINDOW_S:.0f} s")
            self.clock.sleep(0.05)
        self._window = window

    def _stop_browser(self) -> None:
        if self._browser:
            self._browser.stop()

    def _check_browser(self) -> None:
        if self._browser and not self._browser.is_running():
            raise BrowserGoneError("the browser has ended")

    def capture(self) -> "Pixels":
        self._area = self._claim()
        try:
            shot = self._ask(self._camera.grab, self._area._asdict())
        except mss.ScreenShotError as error:
            raise ScreenWithdrawnError(f"cannot capture the screen: {error}") from error
        self._pixels_per_point = shot.width / self._area.width  # may be 2 on a Retina display
        return cast("Pixels", cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2RGB))

    def title(self) -> str:
        return self._ask(lambda: self._system.title(self._popup() or self._window))

    def _popup(self) -> Window | None:
        """A further window of the bot's own browser that a link has put in front of the game."""
        front = self._system.focused() if self._browser else None
        is_popup = front and front != self._window and front.pid == self._window.pid
        return front if is_popup else None

    def press(self, key: str) -> None:
        if isinstance(key, Key):
            self._shortcut(key.value)
        else:
            self._send(self._system.type_character, key)

    def lay_out(self, alphabet: str) -> None:
        self._ask(self._system.lay_out, alphabet)

    def click(self, point: Point) -> None:
        self._send(self._system.pyautogui.click, *self._place(point))

    def scroll(self, point: Point, notches: int) -> None:
        self._send(self._system.pyautogui.moveTo, *self._place(point))
        self._send(self._system.pyautogui.scroll, -notches * self._system.wheel_units)

    def reload(self) -> None:
        self._shortcut(*self._system.reload_keys)

    def go_back(self) -> None:
        if not (popup := self._ask(self._popup)):
            self._shortcut(*self._system.back_keys)
            return
        self._shortcut(*self._system.close_keys)
        deadline_s = self.clock.now_s() + _CLOSE_S
        while self._ask(self._system.area, popup) and self.clock.now_s() < deadline_s:
            self.clock.sleep(0.05)
        # With no window manager, nothing else gives the focus back.
        self._ask(self._system.adopt, [popup.pid or 0])

    def zoom_out(self) -> None:
        self._shortcut(*self._system.zoom_out_keys)

    def _shortcut(self, *keys: str) -> None:
        self._send(self._system.press_keys, *keys)

    def _place(self, point: Point) -> Point:
        """A point of the last capture in the coordinates that clicks use."""
        x, y = (round(value / self._pixels_per_point) for value in point)
        return self._area.left + x, self._area.top + y

    def _send(self, action: Callable[..., object], *arguments: object) -> None:
        self._claim()
        try:
            self._ask(action, *arguments)
        except self._system.pyautogui.FailSafeException as error:
            raise ScreenWithdrawnError("stopped: the pointer is in a screen corner") from error

    def close(self) -> None:
        with undisturbed():
            self._cleanup.close()
