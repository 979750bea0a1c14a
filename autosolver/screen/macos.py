"""Windows, permissions and the keyboard on macOS, through the Quartz that pyautogui brings."""

import ctypes
import importlib
from typing import Any

from autosolver.errors import MachineError
from autosolver.screen.system import Area, Window, WindowSystem, import_pyautogui

_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
_SMALLEST_WINDOW = 100


class MacOS(WindowSystem):
    reload_keys = ("command", "r")
    back_keys = ("command", "[")
    close_keys = ("command", "w")
    zoom_out_keys = ("command", "-")
    wheel_units = 3

    def __init__(self) -> None:
        self._quartz: Any = importlib.import_module("Quartz")
        # Without these, captures show the wallpaper and keys are ignored, with no error.
        if not self._quartz.CGPreflightScreenCaptureAccess():
            raise _permission_error("Screen Recording")
        is_trusted = ctypes.CDLL(_SERVICES).AXIsProcessTrusted
        is_trusted.restype = ctypes.c_bool
        if not is_trusted():
            raise _permission_error("Accessibility")
        self.pyautogui = import_pyautogui()

    def type_character(self, character: str) -> None:
        """pyautogui presses the key's place on a US keyboard, so the character is put on it."""
        quartz = self._quartz
        self.pyautogui.failSafeCheck()
        code = self.pyautogui.platformModule.keyboardMapping.get(character) or 0
        for is_down in (True, False):
            event = quartz.CGEventCreateKeyboardEvent(None, code, is_down)
            quartz.CGEventSetFlags(event, 0)
            quartz.CGEventKeyboardSetUnicodeString(event, 1, character)
            quartz.CGEventPost(quartz.kCGHIDEventTap, event)

    def focused(self) -> Window | None:
        """The front window: macOS keeps the active program's windows above the others."""
        return next(iter(self._windows()), None)

    def window_at(self, x: int, y: int) -> Window | None:
        for window, (area, _) in self._windows().items():
            if 0 <= x - area.left < area.width and 0 <= y - area.top < area.height:
                return window
        return None

    def area(self, window: Window) -> Area | None:
        return self._windows().get(window, (None, ""))[0]

    def title(self, window: Window) -> str:
        return self._windows().get(window, (None, ""))[1]

    def _windows(self) -> dict[Window, tuple[Area, str]]:
        """Ordinary windows from front to back, with their areas and titles."""
        quartz = self._quartz
        found = {}
        shown = quartz.kCGWindowListOptionOnScreenOnly
        for info in quartz.CGWindowListCopyWindowInfo(shown, quartz.kCGNullWindowID):
            bounds = info["kCGWindowBounds"]
            area = Area(*(int(bounds[side]) for side in ("X", "Y", "Width", "Height")))
            if info["kCGWindowLayer"] == 0 and area.height >= _SMALLEST_WINDOW:
                window = Window(info["kCGWindowNumber"], info["kCGWindowOwnerPID"])
                found[window] = (area, str(info.get("kCGWindowName", "")))
        return found


def _permission_error(permission: str) -> MachineError:
    return MachineError(
        f"this terminal lacks the {permission} permission. Grant it in System Settings > "
        f"Privacy & Security > {permission} and restart the terminal, or choose --screen headless"
    )
