"""The macOS and Windows back ends, and the desktop's geometry, against fakes of their systems."""

import ctypes
import sys
import threading
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
from mss.screenshot import ScreenShot

from autosolver.errors import MachineError
from autosolver.screen import desktop, window
from autosolver.screen.base import Key, ScreenKind
from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.launch import open_screen
from autosolver.screen.systems import macos, windows
from autosolver.screen.systems.base import Area, Window

COMMAND = 1 << 20


@pytest.fixture
def quartz(monkeypatch):
    """Its events are dictionaries, and `posted` holds those that were sent."""
    fake = MagicMock(kCGEventFlagMaskCommand=COMMAND, posted=[])
    fake.CGEventCreateKeyboardEvent = lambda source, code, down: {"code": code, "down": down}
    fake.CGEventSetFlags = lambda event, flags: event.update(flags=flags)
    fake.CGEventKeyboardSetUnicodeString = lambda event, units, text: event.update(
        text=text.encode("utf-16-le")[: 2 * units].decode("utf-16-le")
    )
    fake.CGEventPost = lambda tap, event: fake.posted.append(event)
    pyautogui = MagicMock()
    pyautogui.platformModule.keyboardMapping = {"r": 0x0F, "enter": 0x24}
    monkeypatch.setitem(sys.modules, "Quartz", fake)
    monkeypatch.setattr(ctypes, "CDLL", lambda path: fake)
    monkeypatch.setattr(macos, "import_pyautogui", lambda: pyautogui)
    return fake


@pytest.mark.parametrize(
    ("check", "permission"),
    [
        ("CGPreflightScreenCaptureAccess", "Screen Recording"),
        ("AXIsProcessTrusted", "Accessibility"),
    ],
)
def test_macos_names_a_missing_permission(quartz, check, permission):
    getattr(quartz, check).return_value = False
    with pytest.raises(MachineError, match=f"lacks the {permission} permission"):
        macos.MacOS()


def test_macos_types_any_letter_and_holds_command_for_one_key_only(quartz):
    system = macos.MacOS()
    system.press_keys(*system.reload_keys)
    system.press_keys(Key.ENTER.value)
    for letter in "ж𐐨":
        system.type_character(letter)
    downs, ups = quartz.posted[::2], quartz.posted[1::2]
    assert [(key["code"], key["flags"], key.get("text")) for key in downs] == [
        (0x0F, COMMAND, "r"), (0x24, 0, None), (0, 0, "ж"), (0, 0, "𐐨"),
    ]  # fmt: skip
    assert [(key["down"], key["flags"]) for key in ups] == [(False, 0)] * 4


def info(number, layer=0, area=(-900, 25, 700, 800), alpha=1.0):
    """A window as Quartz lists it."""
    bounds = zip(("X", "Y", "Width", "Height"), map(float, area), strict=True)
    return {
        "kCGWindowBounds": dict(bounds),
        "kCGWindowLayer": layer,
        "kCGWindowAlpha": alpha,
        "kCGWindowNumber": number,
        "kCGWindowOwnerPID": 50 + number,
    }


def test_macos_looks_past_the_pointer_the_dock_tooltips_and_invisible_windows(quartz):
    pointer, dock = info(6, 2_147_483_630, (-510, 26, 20, 20)), info(1, 20, (-1600, 0, 1600, 900))
    tooltip, invisible = info(2, area=(-900, 25, 700, 20)), info(3, alpha=0.0)
    listed = [pointer, dock, tooltip, invisible, info(4), info(5)]
    quartz.CGWindowListCopyWindowInfo.return_value = listed
    system = macos.MacOS()
    assert system.focused() == system.window_at(-500, 30) == Window(4, 54)
    assert (system.area(Window(4, 54)), system.window_at(5, 30)) == (Area(-900, 25, 700, 800), None)


@pytest.mark.parametrize(("layer", "focused"), [(8, 1), (23, 4)], ids=["alert", "notification"])
def test_macos_sees_a_system_window_above_the_game(quartz, layer, focused):
    quartz.CGWindowListCopyWindowInfo.return_value = [info(1, layer, (-600, 90, 260, 200)), info(4)]
    system = macos.MacOS()
    assert (system.window_at(-500, 100).handle, system.window_at(-500, 400).handle) == (1, 4)
    assert system.focused().handle == focused


@pytest.fixture
def win32(monkeypatch):
    """The front window has a Spanish layout. `sent` holds each key, scan code and flags."""
    fake, spanish = MagicMock(sent=[]), 0x040A040A
    keys = {"a": 0x41, "ñ": 0xC0, "+": 0xBB, "*": 0x1BB}

    def send(count, pointer, size):
        assert size == (40 if sys.maxsize > 2**32 else 28)
        key = pointer._obj.key
        fake.sent.append((key.key, key.scan, key.flags))

    fake.SendInput = send
    fake.GetForegroundWindow.return_value = 7
    fake.GetKeyState.return_value = 0
    fake.GetWindowThreadProcessId = lambda handle, pid: {7: 70}[handle.value]
    fake.GetKeyboardLayout = lambda thread: {70: spanish}[thread]
    fake.VkKeyScanExW = lambda unit, layout: {spanish: keys}[layout.value].get(chr(unit), -1)
    fake.MapVirtualKeyExW = lambda key, kind, layout: {0x41: 0x1E, 0xC0: 0x27}[key]
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: fake, raising=False)
    monkeypatch.setattr(windows, "import_pyautogui", fake.import_pyautogui)
    return fake


def test_windows_is_aware_of_each_monitor_before_pyautogui_is_imported(win32):
    windows.Windows()
    calls = [(name, arguments) for name, arguments, _ in win32.mock_calls]
    assert calls == [("SetProcessDpiAwareness", (2,)), ("import_pyautogui", ())]


@pytest.mark.parametrize(
    ("letter", "downs"),
    [
        ("a", [(0x41, 0x1E, 0)]),
        ("ñ", [(0xC0, 0x27, 0)]),
        ("*", [(0, ord("*"), 4)]),
        ("ж", [(0, ord("ж"), 4)]),
        ("𐐨", [(0, 0xD801, 4), (0, 0xDC28, 4)]),
    ],
)
def test_windows_types_by_the_layout_of_the_games_window(win32, letter, downs):
    windows.Windows().type_character(letter)
    assert win32.sent[::2] == downs
    assert win32.sent[1::2] == [(key, scan, flags | 2) for key, scan, flags in downs]


@pytest.mark.parametrize("state", [0, 1])
def test_windows_turns_caps_lock_off(win32, state):
    win32.GetKeyState.return_value = state
    windows.Windows().type_character("a")
    assert [key for key, _, _ in win32.sent[::2]] == [0x14] * state + [0x41]


def test_windows_sends_a_scan_code_with_every_named_key(win32):
    system = windows.Windows()
    for key in Key:
        system.press_keys(key.value)
    for keys in (system.reload_keys, system.zoom_out_keys, system.back_keys):
        system.press_keys(*keys)
    assert all(scan for _, scan, _ in win32.sent)
    assert win32.sent[:4] == [(0x0D, 0x1C, 0), (0x0D, 0x1C, 2), (0x08, 0x0E, 0), (0x08, 0x0E, 2)]
    assert win32.sent[-4:] == [(0x12, 0x38, 0), (0x25, 0x4B, 1), (0x25, 0x4B, 3), (0x12, 0x38, 2)]


@pytest.fixture
def laptop(monkeypatch):
    """A desktop with a monitor left of the main one, and two pixels to a point."""
    system, camera, game = MagicMock(wheel_units=120), MagicMock(), Window(1, 10)
    system.is_disconnection.return_value = False
    system.adopt.return_value = system.focused.return_value = system.window_at.return_value = game
    system.area.return_value = Area(-1700, -50, 600, 450)
    camera.monitors = [{"left": -1600, "top": 0, "width": 3520, "height": 1080}]
    camera.primary_monitor = {"left": 0, "top": 0, "width": 1920, "height": 1080}
    camera.__enter__.return_value = camera

    def grab(area):
        width, height = 2 * area["width"], 2 * area["height"]
        return ScreenShot.from_size(bytearray([1, 2, 3, 255] * width * height), width, height)

    camera.grab, start = grab, MagicMock()
    start.return_value.processes.return_value = [SimpleNamespace(pid=game.pid)]
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    monkeypatch.setattr(window, "_window_system", lambda *_, **__: system)
    monkeypatch.setattr(window.mss, "MSS", lambda: camera)
    monkeypatch.setattr(desktop, "OwnBrowser", start)
    with open_screen(
        ScreenKind.DESKTOP, "http://127.0.0.1/", BrowserOptions(), "a", print
    ) as screen:
        flags = start.call_args.args[3]
        yield SimpleNamespace(screen=screen, system=system, mouse=system.pyautogui, flags=flags)


def test_clicks_land_on_a_dense_monitor_left_of_the_main_one(laptop):
    frame = laptop.screen.capture()
    assert frame.shape == (800, 1000, 3) and np.all(frame == [3, 2, 1])
    laptop.screen.click((200, 100))
    laptop.screen.scroll((200, 100), 2)
    laptop.system.click.assert_called_once_with(-1500, 50)
    laptop.mouse.scroll.assert_called_once_with(-240)


def test_the_window_is_waited_for_at_the_first_capture_and_no_sooner(laptop):
    laptop.system.adopt.assert_not_called()
    laptop.system.adopt.side_effect = [None, None, Window(1, 10)]
    for _ in range(2):
        laptop.screen.capture()
    assert laptop.system.adopt.call_count == 3


def test_no_call_is_made_after_one_has_frozen(laptop, monkeypatch):
    laptop.screen.capture()
    thaw = threading.Event()
    laptop.system.title.side_effect = lambda _: thaw.wait()
    monkeypatch.setattr(window, "_FROZEN_S", 0.01)
    for call in (laptop.screen.title, lambda: laptop.screen.lay_out("ж")):
        with pytest.raises(MachineError, match="frozen"):
            call()
        thaw.set()
    laptop.system.lay_out.assert_not_called()


def test_the_window_fits_the_main_monitor_above_its_task_bar(laptop):
    assert {"--window-position=40,40", "--window-size=1280,940"} <= set(laptop.flags)
    assert ("--force-device-scale-factor=1" in laptop.flags) == (sys.platform != "darwin")
