"""What the bot needs from a window system, beyond what pyautogui and mss give."""

import contextlib
import importlib
import sys
import warnings
from abc import ABC, abstractmethod
from collections.abc import Collection
from types import ModuleType
from typing import NamedTuple


class Area(NamedTuple):
    """In the coordinates that clicks use. On a second monitor they can be negative."""

    left: int
    top: int
    width: int
    height: int


class Window(NamedTuple):
    handle: int
    pid: int | None


class WindowSystem(ABC):
    pyautogui: ModuleType
    reload_keys: tuple[str, ...] = ("f5",)
    back_keys = ("alt", "left")
    close_keys = ("ctrl", "w")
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
        """None once the window is closed or minimised."""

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

    def adopt(self, pids: Collection[int]) -> Window | None:
        """The window of a program that was just started, once it has the keyboard."""
        window = self.focused()
        return window if window and window.pid in pids else None

    def close(self) -> None:  # noqa: B027 - most systems have nothing to undo
        """Undo any change to the keyboard."""


def import_pyautogui() -> ModuleType:
    """A fresh pyautogui, since it binds the display and the keyboard layout as it is imported."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "pyautogui"]:
        del sys.modules[name]
    # mouseinfo exits the process where tkinter is missing; None makes it an ImportError.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    with contextlib.redirect_stdout(sys.stderr), warnings.catch_warnings():  # Xlib prints its own
        warnings.simplefilter("ignore", SyntaxWarning)  # of old escapes, from Python 3.12 on
        pyautogui = importlib.import_module("pyautogui")
    vars(pyautogui)["PAUSE"] = 0
    return pyautogui


def open_window_system(alphabet: str, is_own: bool) -> WindowSystem:
    """`is_own`: no other program uses this display, so its keyboard may be laid out afresh."""
    if sys.platform == "win32":
        from autosolver.screen.windows import Windows

        return Windows()
    if sys.platform == "darwin":
        from autosolver.screen.macos import MacOS

        return MacOS()
    from autosolver.screen.x11 import X11

    return X11(alphabet, is_own)
