"""The Windows back end on Windows itself, or under Wine, against a small window that logs."""

import json
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from autosolver.screen import desktop
from autosolver.screen.base import BrowserGoneError, Key, ScreenKind
from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.launch import open_screen

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

KEY_DOWN, CHARACTER, BUTTON_DOWN, BUTTON_UP, WHEEL = 0x100, 0x102, 0x201, 0x202, 0x20A
WINDOW = """
import ctypes, json
from ctypes import wintypes
user, gdi, message = ctypes.windll.user32, ctypes.windll.gdi32, wintypes.MSG()

class Kind(ctypes.Structure):
    _fields_ = [("style", wintypes.UINT), ("procedure", ctypes.c_void_p),
                ("unused", ctypes.c_int64 * 4), ("brush", wintypes.HANDLE),
                ("menu", wintypes.LPCWSTR), ("name", wintypes.LPCWSTR)]

gdi.CreateSolidBrush.restype = user.CreateWindowExW.restype = wintypes.HANDLE
procedure = ctypes.cast(user.DefWindowProcW, ctypes.c_void_p)
orange = gdi.CreateSolidBrush(0x0080FF)
user.RegisterClassW(ctypes.byref(Kind(procedure=procedure, brush=orange, name="game")))
visible_popup, area = wintypes.DWORD(0x90000000), (100, 120, 400, 300)
window = wintypes.HWND(user.CreateWindowExW(0, "game", "игра", visible_popup, *area, *[None] * 4))
user.SetForegroundWindow(window)
user.SetTimer(None, 0, 100, None)
while user.IsWindow(window) and user.GetMessageW(ctypes.byref(message), None, 0, 0):
    print(json.dumps([message.message, message.wParam, message.lParam, message.time]), flush=True)
    user.TranslateMessage(ctypes.byref(message))
    user.DispatchMessageW(ctypes.byref(message))
"""
BOT = """
import ctypes, signal, sys, threading
from autosolver.cli.interrupts import unwind_on_signals
from autosolver.screen.worker import Worker, finishes

kernel = ctypes.windll.kernel32
kernel.SetConsoleCtrlHandler(None, False)  # a parent may have turned Ctrl-C off
unwind_on_signals()
sys.stdin.readline()
threading.Timer(0.3, kernel.GenerateConsoleCtrlEvent, [signal.CTRL_C_EVENT, 0]).start()
try:
    finishes(Worker().submit(threading.Event().wait), 10)
except KeyboardInterrupt:
    print("unwound", flush=True)
"""


def comes_true(condition):
    return any(condition() or time.sleep(0.02) for _ in range(1000))


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


class Program:
    """The small window, in place of a browser."""

    tab = SimpleNamespace(is_own=True)

    def __init__(self, log):
        with log.open("wb") as output:
            self._process = psutil.Popen([sys.executable, "-c", WINDOW], stdout=output)

    def processes(self):
        is_running = self._process.poll() is None
        return [self._process, *self._process.children(recursive=True)] if is_running else []

    def close(self):
        for process in self.processes():
            process.kill()
        self._process.wait()


@pytest.fixture
def screen(log, monkeypatch):
    monkeypatch.setattr(desktop, "OwnBrowser", lambda *_: Program(log))
    with open_screen(ScreenKind.DESKTOP, "", BrowserOptions(), "a", print) as screen:
        assert comes_true(lambda: screen.capture()[150, 200].tolist() == [255, 128, 0])
        yield screen


def heard(log, kind, count):
    """The two parameters and the time of each message of a kind, once there are enough."""

    def messages():
        lines = log.read_text().split("\n")[:-1]
        return [rest for number, *rest in map(json.loads, lines) if number == kind]

    comes_true(lambda: len(messages()) >= count)
    return messages()


def test_the_window_is_captured_and_named(screen):
    assert (screen.capture().shape, screen.title()) == ((300, 400, 3), "игра")


def test_any_letter_arrives(screen, log):
    for letter in "añж7*":
        screen.press(letter)
    assert "".join(chr(code) for code, _, _ in heard(log, CHARACTER, 5)) == "añж7*"


def test_keys_arrive_with_their_scan_codes(screen, log):
    for key in ("a", Key.ENTER, Key.BACKSPACE):
        screen.press(key)
    assert [bits >> 16 & 0xFF for _, bits, _ in heard(log, KEY_DOWN, 3)] == [0x1E, 0x1C, 0x0E]


def test_a_click_lands_on_its_pixel_and_is_held(screen, log):
    screen.click((30, 70))
    ((_, place, down_ms),), ((_, _, up_ms),) = heard(log, BUTTON_DOWN, 1), heard(log, BUTTON_UP, 1)
    assert divmod(place, 1 << 16) == (70, 30)
    assert up_ms - down_ms > 1000 / 60


def test_the_wheel_turns_by_notches(screen, log):
    screen.scroll((30, 70), -2)
    assert [bits >> 16 for bits, _, _ in heard(log, WHEEL, 1)] == [240]


def test_a_window_that_has_gone_is_named(screen):
    screen._browser.close()
    with pytest.raises(BrowserGoneError):
        screen.capture()


def test_ctrl_c_interrupts_a_wait_for_the_display():
    """The process has a console of its own, so that Ctrl-C reaches no other."""
    words, flags = [sys.executable, "-c", BOT], subprocess.CREATE_NO_WINDOW
    said = subprocess.check_output(words, input=b"go\n", timeout=60, creationflags=flags)
    assert said.strip() == b"unwound"
