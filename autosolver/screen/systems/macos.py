"""Windows, permissions and the keyboard on macOS, through the Quartz that pyautogui brings."""

import ctypes
import importlib
from typing import Any, NamedTuple

from autosolver.errors import MachineError
from autosolver.screen.systems.base import Area, Window, WindowSystem, import_pyautogui

_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
_LOWEST_WINDOW_PT = 100
"""Tooltips and status bubbles are windows too, but lower than this."""
_ORDINARY_LAYER, _ALERT_LAYER, _POINTER_LAYER = 0, 8, 2_147_483_630


class _ListedWindow(NamedTuple):
    area: Area
    title: str
    takes_keys: bool


class MacOS(WindowSystem):
    reload_keys = ("command", "r")
    back_keys = ("command", "[")
    zoom_out_keys = ("command", "-")
    wheel_units = 3

    def __init__(self) -> None:
        self._quartz: Any = importlib.import_module("Quartz")
        # Without these, captures show the wallpaper and keys are ignored, with no error.
        if not self._quartz.CGPreflightScreenCaptureAccess():
            self._quartz.CGRequestScreenCaptureAccess()  # lists the terminal in System Settings
            raise _permission_error("Screen Recording")
        is_trusted = ctypes.CDLL(_SERVICES).AXIsProcessTrusted
        is_trusted.restype = ctypes.c_bool
        if not is_trusted():
            raise _permission_error("Accessibility")
        self.pyautogui = import_pyautogui()

    def type_character(self, character: str) -> None:
        self._post(character, flags=0)

    def press_keys(self, *keys: str) -> None:
        """Press a key with Command as its flag. As a key of its own, that may be overtaken."""
        self._post(keys[-1], self._quartz.kCGEventFlagMaskCommand if "command" in keys else 0)

    def _post(self, key: str, flags: int) -> None:
        """Press and release a key. Its code is a US keyboard's, so its character is sent too."""
        quartz = self._quartz
        self.pyautogui.failSafeCheck()
        code = self.pyautogui.platformModule.keyboardMapping.get(key) or 0
        for is_down in (True, False):
            event = quartz.CGEventCreateKeyboardEvent(None, code, is_down)
            quartz.CGEventSetFlags(event, flags if is_down else 0)  # and so no Caps Lock
            if len(key) == 1:
                units = len(key.encode("utf-16-le")) // 2
                quartz.CGEventKeyboardSetUnicodeString(event, units, key)
            quartz.CGEventPost(quartz.kCGHIDEventTap, event)

    def focused(self) -> Window | None:
        """The front window: macOS keeps the active program's windows above the others."""
        return next((window for window, shown in self._windows().items() if shown.takes_keys), None)

    def window_at(self, x: int, y: int) -> Window | None:
        """The window at a point, past any that spans the whole front one, as the Dock's does."""
        windows = self._windows()
        front = next((shown.area for shown in windows.values() if shown.takes_keys), None)
        for window, (area, _, takes_keys) in windows.items():
            is_see_through = not takes_keys and front and area.overlap(front) == front
            if area.overlap(Area(x, y, 1, 1)) and not is_see_through:
                return window
        return None

    def area(self, window: Window) -> Area | None:
        shown = self._windows().get(window)
        return shown.area if shown else None

    def title(self, window: Window) -> str:
        shown = self._windows().get(window)
        return shown.title if shown else ""

    def _windows(self) -> dict[Window, _ListedWindow]:
        """The windows that can be seen, from front to back."""
        quartz = self._quartz
        found = {}
        on_screen = quartz.kCGWindowListOptionOnScreenOnly
        for info in quartz.CGWindowListCopyWindowInfo(on_screen, quartz.kCGNullWindowID) or ():
            bounds, layer = info["kCGWindowBounds"], info["kCGWindowLayer"]
            area = Area(*(int(bounds[side]) for side in ("X", "Y", "Width", "Height")))
            takes_keys = layer in (_ORDINARY_LAYER, _ALERT_LAYER)
            is_tip = takes_keys and area.height < _LOWEST_WINDOW_PT
            if info.get("kCGWindowAlpha", 1) > 0 and layer < _POINTER_LAYER and not is_tip:
                window = Window(info["kCGWindowNumber"], info["kCGWindowOwnerPID"])
                found[window] = _ListedWindow(area, str(info.get("kCGWindowName", "")), takes_keys)
        return found


def _permission_error(permission: str) -> MachineError:
    return MachineError(
        f"this terminal lacks the {permission} permission. Grant it in System Settings > "
        f"Privacy & Security > {permission} and restart the terminal, or choose --screen headless"
    )
