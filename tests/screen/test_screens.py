"""One suite for every screen that can run here, on a page whose colour tells what it has heard."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from autosolver.errors import MachineError
from autosolver.screen.base import BrowserGoneError, Key, ScreenKind
from autosolver.screen.browser import calls, own
from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.launch import open_screen
from autosolver.screen.systems import cookies
from autosolver.screen.systems.x11 import X11
from autosolver.screen.xvfb import PrivateDisplay

pytestmark = pytest.mark.browser
ALPHABET = "añüßéжё7+*="
BLUE, GREEN, RED, WHITE = [0, 0, 255], [0, 255, 0], [255, 0, 0], [255, 255, 255]
PAINTED = "performance.getEntriesByType('paint').length"
PAGE = f"""<meta charset=utf-8><title>game</title><body style="margin:0;background:#00f">
<a href=away.html style="display:block;height:100px"></a>
<a href=away.html target=_blank style="display:block;height:100px"></a>
<script>let heard = ""; onkeydown = (event) => {{
  heard += event.key == "Shift" ? "" : event.key;
  if (heard == "{ALPHABET}BackspaceEnter") document.body.style.background = "#0f0";
  if (event.key == "7" && heard.length > 30) document.body.style.background = "#f00";
}}
let down; onmousedown = (event) => down = event.timeStamp;
onmouseup = (event) => {{
  if (event.y > 200 && event.timeStamp - down > 2000 / 60) document.body.style.background = "#0f0";
}}</script>"""


def comes_true(condition):
    deadline_s = time.monotonic() + 30
    while not (is_true := condition()) and time.monotonic() < deadline_s:
        time.sleep(0.02)
    return is_true


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("site")
    (tmp_path / "index.html").write_text(PAGE, encoding="utf-8")
    (tmp_path / "away.html").write_text("<title>away</title><body style='background:#fff'>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def turns(screen, colour):
    return comes_true(lambda: screen.capture()[600, 600].tolist() == colour)


@pytest.fixture(scope="module", params=[ScreenKind.PRIVATE, ScreenKind.HEADLESS])
def shared(request, url, tmp_path_factory):
    """One browser of each kind, started with a temporary folder that is too long for a socket."""
    with pytest.MonkeyPatch.context() as patch:
        (folder := tmp_path_factory.mktemp("temp") / ("long" * 30)).mkdir()
        patch.setenv("TMPDIR", str(folder))
        patch.setattr("tempfile.tempdir", None)
        screen = open_screen(request.param, url, BrowserOptions(), ALPHABET, print)
    with screen:
        yield screen


@pytest.fixture
def screen(shared):
    """At a page that is freshly painted, as keys that come before that are lost."""
    shared.reload()
    assert comes_true(lambda: shared.tab.attempt(lambda: shared.tab.page.evaluate(PAINTED)))
    assert turns(shared, BLUE)
    return shared


def test_keys_clicks_and_navigation(screen):
    for key in (*ALPHABET, Key.BACKSPACE, Key.ENTER):
        screen.press(key)
    assert turns(screen, GREEN), screen.tab.do(lambda: screen.tab.page.evaluate("heard"))
    screen.reload()
    assert turns(screen, BLUE)
    title = screen.title()
    screen.click((300, 50))
    assert turns(screen, WHITE)
    assert comes_true(lambda: screen.title() != title)
    screen.go_back()
    assert turns(screen, BLUE)


def test_a_click_lasts_long_enough_for_a_game_that_polls_the_button(screen):
    screen.click((300, 300))
    assert turns(screen, GREEN)


def test_a_window_that_a_link_opens_is_closed_and_keys_reach_the_game(screen):
    screen.click((300, 150))
    assert comes_true(lambda: screen.tab.news().aborted)
    assert comes_true(lambda: len(screen.tab.page.context.pages) == 1)
    assert turns(screen, BLUE)
    for _ in range(40):
        screen.press("7")
    assert turns(screen, RED)


def test_tabs_do_not_depend_on_a_containers_small_shared_memory(shared):
    assert shared.tab
    assert "--disable-dev-shm-usage" in " ".join(shared._browser.processes()[0].cmdline())


@pytest.mark.parametrize(
    ("shared", "of_driver", "fault"),
    [
        (ScreenKind.PRIVATE, False, "suspend"),
        (ScreenKind.HEADLESS, False, "kill"),
        (ScreenKind.HEADLESS, True, "kill"),
        (ScreenKind.HEADLESS, True, "suspend"),
    ],
    indirect=["shared"],
    scope="module",
)
def test_a_dead_or_frozen_browser_is_started_again(screen, of_driver, fault, monkeypatch):
    before = [*screen._browser.processes(), screen._browser.processes()[0].parent()]
    getattr(before[-of_driver], fault)()
    monkeypatch.setattr(own, "_CLOSE_S", 0.3)
    with monkeypatch.context() as patch, pytest.raises(BrowserGoneError):
        patch.setattr(calls, "HUNG_S", 0.3)
        comes_true(lambda: screen.tab.tree() and screen.tab.news() is None)
    screen.reopen()
    assert turns(screen, BLUE)
    assert not set(before) & set(psutil.Process().children(recursive=True))


def test_the_browser_asks_for_nothing_but_the_page_and_a_dead_display_is_named(url, tmp_path):
    log = tmp_path / "net.json"
    flags = (f"--log-net-log={log}", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with open_screen(ScreenKind.PRIVATE, url, BrowserOptions(None, flags), "a", print) as screen:
        assert turns(screen, BLUE)
        screen.clock.sleep(4)  # background services start within this
        screen._browser._stop()
        screen._display.close()
        for call in (screen.capture, screen.title):
            with pytest.raises(MachineError, match="display has ended"):
                call()
    screen._worker._thread.join(30)
    assert not screen._worker._thread.is_alive(), "no call is left waiting for the dead display"
    lines = [line.rstrip(",]") for line in log.read_text().splitlines() if '"method"' in line]
    asked = {
        json.loads(line)["params"].get("url", url) for line in lines if line.startswith('{"params')
    }
    assert url in asked
    assert {address for address in asked if not address.startswith("http://127.0.0.1:")} == set()


def test_the_private_display_admits_only_its_cookie(tmp_path):
    display = PrivateDisplay(tmp_path, (200, 200))
    connect = [sys.executable, "-c", "import Xlib.display; Xlib.display.Display()"]
    try:
        codes = [
            subprocess.run(
                connect, env=os.environ | display.variables | extra, capture_output=True
            ).returncode
            for extra in ({}, {"XAUTHORITY": os.devnull})
        ]
    finally:
        display.close()
    assert codes == [0, 1]
    assert (tmp_path / "Xauthority").stat().st_mode & 0o077 == 0


def test_a_cookie_for_any_display_or_any_host_is_used(tmp_path):
    display, authority = PrivateDisplay(tmp_path, (200, 200)), tmp_path / "Xauthority"
    secret = b"MIT-MAGIC-COOKIE-1", authority.read_bytes()[-16:]
    try:
        for family, host in ((256, socket.gethostname().encode()), (65535, b"")):
            authority.write_bytes(cookies._entry(family, host, b"", *secret))
            with cookies.environment_with(display.variables):
                system = X11("a", is_own=True)
            assert system.pyautogui.size() == (200, 200)
            system.close()
    finally:
        display.close()
