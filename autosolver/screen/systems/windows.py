"""Windows and the keyboard on Microsoft Windows."""

import contextlib
import ctypes
from ctypes import wintypes
from typing import Any, NamedTuple

from autosolver.screen.systems.base import Area, Window, WindowSystem, import_pyautogui

_PER_MONITOR_AWARE = 2
_ROOT = 2
_VISIBLE_BOUNDS = 9
_TO_SCAN_CODE = 0
_KEYBOARD = 1
_EXTENDED, _KEY_UP, _UNICODE = 0x1, 0x2, 0x4


class _Keystroke(NamedTuple):
    virtual_code: int
    scan_code: int
    """The key's place on the keyboard, of which a browser makes `event.code`."""
    flags: int = 0


_NAMED_KEYS = {
    "enter": _Keystroke(0x0D, 0x1C),
    "backspace": _Keystroke(0x08, 0x0E),
    "escape": _Keystroke(0x1B, 0x01),
    "end": _Keystroke(0x23, 0x4F, _EXTENDED),
    "space": _Keystroke(0x20, 0x39),
    "tab": _Keystroke(0x09, 0x0F),
    "left": _Keystroke(0x25, 0x4B, _EXTENDED),
    "f5": _Keystroke(0x74, 0x3F),
    "alt": _Keystroke(0x12, 0x38),
    "ctrl": _Keystroke(0x11, 0x1D),
    "capslock": _Keystroke(0x14, 0x3A),
    "-": _Keystroke(0xBD, 0x0C),
}


class _KeyInput(ctypes.Structure):
    _fields_ = (
        ("key", ctypes.c_uint16),
        ("scan", ctypes.c_uint16),
        ("flags", ctypes.c_uint32),
        ("time", ctypes.c_uint32),
        ("extra", ctypes.c_size_t),
    )


class _Input(ctypes.Structure):
    """INPUT, padded to the size of its largest member, which `SendInput` checks."""

    _fields_ = (("kind", ctypes.c_uint32), ("key", _KeyInput), ("padding", ctypes.c_byte * 8))


class Windows(WindowSystem):
    """Microsoft Windows. Keys bypass pyautogui, which sends no scan code and knows only ASCII."""

    wheel_units = 120

    def __init__(self) -> None:
        # Awareness can be set once, and importing pyautogui would set the kind that scales
        # coordinates on a second monitor.
        with contextlib.suppress(OSError):
            _load("shcore").SetProcessDpiAwareness(_PER_MONITOR_AWARE)
        self.pyautogui = import_pyautogui()
        self._user, self._compositor = _load("user32"), _load("dwmapi")
        for name in ("GetForegroundWindow", "WindowFromPoint", "GetAncestor", "GetKeyboardLayout"):
            getattr(self._user, name).restype = wintypes.HANDLE
        self._user.VkKeyScanExW.restype = ctypes.c_short

    def type_character(self, character: str) -> None:
        """Type it by its own key if the window's layout has one, and otherwise as bare Unicode."""
        if self._user.GetKeyState(_NAMED_KEYS["capslock"].virtual_code) & 1:
            self.press_keys("capslock")
        front = wintypes.HWND(self._user.GetForegroundWindow())
        thread = self._user.GetWindowThreadProcessId(front, None)
        layout = wintypes.HKL(self._user.GetKeyboardLayout(thread))
        units = memoryview(character.encode("utf-16-le")).cast("H")
        code = self._user.VkKeyScanExW(units[0], layout)
        if 0 <= code < 0x100:  # the high byte holds any Shift, Ctrl or Alt that it needs
            self._press(_Keystroke(code, self._user.MapVirtualKeyExW(code, _TO_SCAN_CODE, layout)))
        else:
            for unit in units:
                self._press(_Keystroke(0, unit, _UNICODE))

    def press_keys(self, *keys: str) -> None:
        self._press(*(_NAMED_KEYS[key] for key in keys))

    def _press(self, *keys: _Keystroke) -> None:
        self.pyautogui.failSafeCheck()
        releases = [key._replace(flags=key.flags | _KEY_UP) for key in reversed(keys)]
        for key in (*keys, *releases):
            event = _Input(_KEYBOARD, _KeyInput(*key))
            self._user.SendInput(1, ctypes.byref(event), ctypes.sizeof(event))

    def focused(self) -> Window | None:
        return self._top_level(self._user.GetForegroundWindow())

    def window_at(self, x: int, y: int) -> Window | None:
        return self._top_level(self._user.WindowFromPoint(wintypes.POINT(x, y)))

    def _top_level(self, handle: int | None) -> Window | None:
        root = self._user.GetAncestor(wintypes.HWND(handle), _ROOT) if handle else None
        if not root:
            return None
        pid = wintypes.DWORD()
        self._user.GetWindowThreadProcessId(wintypes.HWND(root), ctypes.byref(pid))
        return Window(root, pid.value)

    def area(self, window: Window) -> Area | None:
        """Where a window is, by the compositor if it can tell, as `GetWindowRect` adds a border."""
        handle, bounds = wintypes.HWND(window.handle), wintypes.RECT()
        failed = self._compositor.DwmGetWindowAttribute(
            handle, _VISIBLE_BOUNDS, ctypes.byref(bounds), ctypes.sizeof(bounds)
        )
        is_known = not failed or self._user.GetWindowRect(handle, ctypes.byref(bounds))
        if not is_known or self._user.IsIconic(handle):
            return None
        return Area(bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top)

    def title(self, window: Window) -> str:
        text = ctypes.create_unicode_buffer(512)
        self._user.GetWindowTextW(wintypes.HWND(window.handle), text, len(text))
        return str(text.value)


def _load(library: str) -> Any:
    return vars(ctypes)["WinDLL"](library)
