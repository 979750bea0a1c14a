"""Fixtures that serve pages made from page.html, and have the bot play many on one browser.

The bot and the page's timers share a made-up clock, so waiting costs nothing and a busy machine
changes nothing.
"""

import base64
import contextlib
import hashlib
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from autosolver.api.visit import open_session
from autosolver.bot.events import GameOver, PlayedOut, Step
from autosolver.bot.options import PlayOptions
from autosolver.game.words.sources import WordSource
from autosolver.screen.base import Clock
from autosolver.screen.browser.options import QUIET_FLAGS, find_browser
from autosolver.screen.page import CallersScreen

WORDS = ("cloud", "moist", "train")
"""With the opener MOIST, each game of page.html is won in its second row."""
_TEMPLATE = Path(__file__).with_name("page.html").read_text("utf-8")
_SOCKET_SALT = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # RFC 6455
_SIZE = {"width": 760, "height": 700}
_LOOK_S, _IDLE_LOOK_S = 0.04, 0.8
_REPLY_MS = 20
"""Real time, which a server needs to answer in."""
_LIVELY_LOOKS = 3
"""After so many looks with no input and no change, the page is asked only now and then."""
_TIMERS = """{
  let now = 0, timers = [];
  window.setTimeout = (work, ms = 0) => timers.push({ work, due: now + ms });
  window.atOnce = reply => setTimeout(() => reply); // the clock stands still until it has come
  window.advance = async seconds => {
    now += 1000 * seconds;
    const due = timers.filter(timer => timer.due <= now);
    timers = timers.filter(timer => timer.due > now);
    await Promise.allSettled(due.map(timer => timer.work())); // a request meets the barrier now
    const values = [...document.querySelectorAll("input, select")].map(each => each.value);
    return [document.documentElement?.outerHTML, values, scrollY, innerHeight].join();
  };
}"""


class Handler(BaseHTTPRequestHandler):
    """Serves the page at /, and keeps all else that reaches it."""

    def do_GET(self):
        if key := self.headers["Sec-WebSocket-Key"]:
            self._talk(key)
            return
        if self.path.startswith("/harm"):
            self.server.harms.append(f"GET {self.path}")
        self._answer(self.server.files.get(self.path, ""))

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        self._answer(self.server.hear(self.path, body))

    do_PUT = do_DELETE = do_POST

    def _answer(self, text):
        self.send_response(200)
        kind = "application/json" if self.path.endswith(".json") else "text/html"
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(text.encode())

    def _talk(self, key):
        """A WebSocket for texts of under 126 bytes."""
        digest = hashlib.sha1((key + _SOCKET_SALT).encode()).digest()
        self.protocol_version = "HTTP/1.1"
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header("Sec-WebSocket-Accept", base64.b64encode(digest).decode())
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            while (head := self.rfile.read(6))[:1] == b"\x81":
                masked = self.rfile.read(head[1] & 127)
                text = bytes(byte ^ head[2 + at % 4] for at, byte in enumerate(masked)).decode()
                answer = self.server.hear(self.path, text).encode()
                self.wfile.write(bytes([0x81, len(answer)]) + answer)

    def log_message(self, *arguments): ...


class Host(ThreadingHTTPServer):
    """A site. A write to /game is answered by `referee`, and any other is harm."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.files, self.harms, self.referee = {}, [], lambda text: ""

    def show(self, body="<div id=grid></div>", script="", title="Lexo"):
        page = _TEMPLATE.replace("{title}", title).replace("{body}", body)
        self.files["/"] = page.replace("{script}", script)
        return self.url

    def hear(self, path, text):
        if path == "/game":
            return self.referee(text)
        self.harms.append(f"{path} {text}")
        return ""


class MadeUpClock(Clock):
    def __init__(self):
        super().__init__()
        self.at_s = 0.0

    def now_s(self):
        return self.at_s

    def sleep(self, seconds):
        self.at_s += seconds


class StagedScreen(CallersScreen):
    """A page that stands for the bot's own browser, unless it `is_callers`."""

    def __init__(self, page, url, is_callers):
        super().__init__(page)
        self.url, self._is_callers = url, is_callers
        self._seen, self._frame, self._asked_s, self._looks = None, None, 0.0, 0

    def open(self, prepare):
        super().open(prepare)
        self.clock = MadeUpClock()
        self.tab.is_own = self.tab.is_disposable = not self._is_callers
        self.reload()
        return self

    def capture(self):
        """A screenshot, which is taken anew only if the document has changed."""
        self.clock.sleep(_LOOK_S)
        passed_s, self._looks = self.clock.at_s - self._asked_s, self._looks + 1
        if self._looks <= _LIVELY_LOOKS or passed_s >= _IDLE_LOOK_S:
            self._asked_s = self.clock.at_s
            if self._looks > _LIVELY_LOOKS:
                self._page.wait_for_timeout(_REPLY_MS)
            seen = self.tab.attempt(lambda: self._page.evaluate("s => advance(s)", passed_s))
            if seen != self._seen or self._frame is None:
                self._seen, self._frame, self._looks = seen, super().capture(), 0
        return self._frame

    def press(self, key):
        self._looks = 0
        super().press(key)

    def click(self, point):
        self._looks = 0
        self._page.mouse.click(*point)

    def reload(self):
        super().reload()
        self._page.wait_for_load_state()
        self._looks = 0

    reopen = reload


@dataclass
class Run:
    """What the bot did and said, and what the page and the server saw."""

    harms: list
    wins: int = 0
    steps: list = field(default_factory=list)
    results: list = field(default_factory=list)
    errors: set = field(default_factory=set)
    is_played_out: bool = False

    def read(self, event):
        match event:
            case Step():
                self.steps.append(event.transition)
            case GameOver(result):
                self.results.append(result)
            case PlayedOut():
                self.is_played_out = True

    def on_console(self, message):
        self.wins += message.text == "won"
        if message.text.startswith("harm"):
            self.harms.append(message.text)

    def on_error(self, error):
        self.errors.add(error.message)

    @property
    def outcomes(self):
        return [result.outcome for result in self.results]

    @property
    def keys(self):
        return [key for step in self.steps for key in step.action.keys]

    @property
    def typed(self):
        """The letters that were sent as parts of words."""
        return "".join(
            k for step in self.steps if step.action.aim == "type" for k in step.action.keys
        )

    @property
    def aborted(self):
        return [str(each) for step in self.steps for each in step.news.aborted]

    @property
    def story(self):
        """For the message of a test that fails."""
        actions = (step.action for step in self.steps)
        told = [each.recovery or "".join(each.keys) for each in actions]
        return f"{[*filter(None, told)]} {[result.reason for result in self.results]}"


@pytest.fixture
def host():
    with Host() as host:
        threading.Thread(target=host.serve_forever, args=[0.01], daemon=True).start()
        yield host
        host.shutdown()


@pytest.fixture(scope="module")
def shared_page():
    """One for all tests of a file. Each host has its own port, and so its own storage."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(None), args=QUIET_FLAGS)
        context = browser.new_context(viewport=_SIZE, accept_downloads=False)
        context.add_init_script(_TIMERS)
        yield context.new_page()


@pytest.fixture
def visit(shared_page, host):
    """Plays what the host shows. A script's error, other than an aborted request, fails."""

    def visit(is_callers=False, **options):
        usual = {"source": WordSource(allowed=WORDS), "opener": "moist", "learn": False}
        run, screen = Run(host.harms), StagedScreen(shared_page, host.url, is_callers)
        with contextlib.ExitStack() as cleanup:
            for event, handler in {"console": run.on_console, "pageerror": run.on_error}.items():
                shared_page.on(event, handler)
                cleanup.callback(shared_page.remove_listener, event, handler)
            with open_session(screen, PlayOptions(**usual | options), run.read) as session:
                session.play()
        assert run.errors <= {"Failed to fetch"}, run.errors
        return run

    return visit
