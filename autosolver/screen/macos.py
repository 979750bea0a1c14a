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
        """pyautogui sends Command as a key of its own, which the next key may overtake."""
        self._post(keys[-1], self._quartz.kCGEventFlagMaskCommand if "command" in keys else 0)

    def _post(self, key: str, flags: int) -> None:
        """Key codes are places on a US keyboard, so a character is put on its key's event too."""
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
        for info in quartz.CGWindowListCopyWindowInfo(shown, quartz.kCGNullWindowID) or ():
            bounds = info["kCGWindowBounds"]
            area = Area(*(int(bounds[side]) for side in ("X", "Y", "Width", "Height")))
            is_seen = info.get("kCGWindowAlpha", 1) > 0
            if is_seen and info["kCGWindowLayer"] == 0 and area.height >= _SMALLEST_WINDOW:
                window = Window(info["kCGWindowNumber"], info["kCGWindowOwnerPID"])
                found[window] = (area, str(info.get("kCGWindowName", "")))
        return found


def _permission_error(permission: str) -> MachineError:
    return MachineError(
        f"this terminal lacks the {permission} permission. Grant it in System Settings > "
        f"Privacy & Security > {permission} and restart the terminal, or choose --screen headless"
    )
