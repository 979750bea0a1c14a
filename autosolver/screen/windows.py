"""Windows and the keyboard on Microsoft Windows."""

import contextlib
import ctypes
from ctypes import wintypes
from typing import Any

from autosolver.screen.system import Area, Window, WindowSystem, import_pyautogui

_PER_MONITOR_AWARE = 2
_ROOT = 2
_VISIBLE_BOUNDS = 9
_CAPS_LOCK = 0x14
_TO_SCAN_CODE = 0
_KEYBOARD, _KEY_UP, _UNICODE = 1, 0x2, 0x4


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
    wheel_units = 120

    def __init__(self) -> None:
        load: Any = vars(ctypes)["WinDLL"]
        # Awareness can be set once, and importing pyautogui would set the kind that scales
        # coordinates on a second monitor.
        with contextlib.suppress(OSError):
            load("shcore").SetProcessDpiAwareness(_PER_MONITOR_AWARE)
        self.pyautogui = import_pyautogui()
        self._user, self._compositor = load("user32"), load("dwmapi")
        for name in ("GetForegroundWindow", "WindowFromPoint", "GetAncestor", "GetKeyboardLayout"):
            getattr(self._user, name).restype = wintypes.HANDLE
        self._user.VkKeyScanExW.restype = ctypes.c_short

    def type_character(self, character: str) -> None:
        """By its own key if the window's layout has one, and otherwise as bare Unicode.

        pyautogui knows only ASCII, by the layout that the terminal had, and sends no scan code.
        """
        self.pyautogui.failSafeCheck()
        if self._user.GetKeyState(_CAPS_LOCK) & 1:
            self.pyautogui.press("capslock")
        front = wintypes.HWND(self._user.GetForegroundWindow())
        thread = self._user.GetWindowThreadProcessId(front, None)
        layout = wintypes.HKL(self._user.GetKeyboardLayout(thread))
        units = memoryview(character.encode("utf-16-le")).cast("H")
        key = self._user.VkKeyScanExW(units[0], layout)
        if 0 <= key < 0x100:  # the high byte holds any Shift, Ctrl or Alt that it needs
            self._send(key, self._user.MapVirtualKeyExW(key, _TO_SCAN_CODE, layout), 0)
        else:
            for unit in units:
                self._send(0, unit, _UNICODE)

    def _send(self, key: int, scan: int, flags: int) -> None:
        for direction in (0, _KEY_UP):
            event = _Input(_KEYBOARD, _KeyInput(key, scan, flags | direction, 0, 0))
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
        """Without the unseen border that `GetWindowRect` counts, where the desktop shows."""
        handle, bounds = wintypes.HWND(window.handle), wintypes.RECT()
        failed = self._compositor.DwmGetWindowAttribute(
            handle, _VISIBLE_BOUNDS, ctypes.byref(bounds), ctypes.sizeof(bounds)
        )
        if failed or self._user.IsIconic(handle):
            return None
        return Area(bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top)

    def title(self, window: Window) -> str:
        text = ctypes.create_unicode_buffer(512)
        self._user.GetWindowTextW(wintypes.HWND(window.handle), text, len(text))
        return str(text.value)
