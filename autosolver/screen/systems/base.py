"""What the bot needs from a window system, beyond what pyautogui and mss give."""

import contextlib
import importlib
import sys
import time
import warnings
from abc import ABC, abstractmethod
from collections.abc import Container
from types import ModuleType
from typing import NamedTuple

from autosolver.screen.base import CLICK_HOLD_S


class Area(NamedTuple):
    """A rectangle in the coordinates that clicks use, which a second monitor can make negative."""

    left: int
    top: int
    width: int
    height: int

    def overlap(self, other: "Area") -> "Area | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        width = min(self.left + self.width, other.left + other.width) - left
        height = min(self.top + self.height, other.top + other.height) - top
        return Area(left, top, width, height) if width > 0 and height > 0 else None


class Window(NamedTuple):
    """A top-level window, and the process that owns it if that is known."""

    handle: int
    pid: int | None


class WindowSystem(ABC):
    """The windows, keyboard and pointer of one kind of desktop."""

    pyautogui: ModuleType
    reload_keys: tuple[str, ...] = ("f5",)
    back_keys = ("alt", "left")
    zoom_out_keys = ("ctrl", "-")
    wheel_units = 1
    """What pyautogui's `scroll` needs for one notch of the wheel."""

    @abstractmethod
    def focused(self) -> Window | None:
        """The top-level window that a key would reach now."""

    @abstractmethod
    def window_at(self, x: int, y: int) -> Window | None:
        """The top-level window that a click would reach."""

    @abstractmethod
    def area(self, window: Window) -> Area | None:
        """Where a window is. None once it is closed or minimised."""

    @abstractmethod
    def title(self, window: Window) -> str: ...

    @abstractmethod
    def type_character(self, character: str) -> None:
        """Type a character, whatever the keyboard layout and Caps Lock are."""

    def lay_out(self, alphabet: str) -> None:  # noqa: B027 - most systems can type any character
        """Get ready to type these letters."""

    def press_keys(self, *keys: str) -> None:
        """Press a key, by pyautogui's name for it, while the keys before it are held."""
        self.pyautogui.hotkey(*keys)

    def click(self, x: int, y: int) -> None:
        self.pyautogui.mouseDown(x, y)
        time.sleep(CLICK_HOLD_S)
        self.pyautogui.mouseUp(x, y)

    def adopt(self, pids: Container[int | None]) -> Window | None:
        """The window of one of these processes, once it has the keyboard."""
        window = self.focused()
        return window if window and window.pid in pids else None

    def is_disconnection(self, failure: BaseException) -> bool:
        """Whether a call has failed because the display has ended."""
        return False

    def close(self) -> None:  # noqa: B027 - most systems have nothing to undo
        """Undo any change to the keyboard."""


def import_pyautogui() -> ModuleType:
    """A fresh pyautogui, since it binds the display and the keyboard layout as it is imported."""
    for name in sys.modules.copy():  # the browser's thread may be importing meanwhile
        if name.partition(".")[0] == "pyautogui":
            del sys.modules[name]
    # mouseinfo exits the process where tkinter is missing; None makes it an ImportError.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    with contextlib.redirect_stdout(sys.stderr), warnings.catch_warnings():  # Xlib prints its own
        warnings.simplefilter("ignore", SyntaxWarning)  # of old escapes, from Python 3.12 on
        pyautogui = importlib.import_module("pyautogui")
    vars(pyautogui)["PAUSE"] = 0
    return pyautogui
