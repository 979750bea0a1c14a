"""Serves one unpacked clone on loopback, with a script in each page that reports its wins."""

import re
import threading
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template

DAY_ZERO = datetime(2022, 3, 1, 12)  # a catalogue's `first_day` counts from here, in local time
WATCHER = Template(Path(__file__).with_name("watcher.js").read_text(encoding="utf-8"))
WATCHER_PATH, WIN_PATH = "/.benchmark/watcher.js", "/.benchmark/win"
OWN_FILES_ONLY = "default-src 'self' blob: data: 'unsafe-eval' 'unsafe-inline'; form-action 'self'"
# A script ahead of the doctype would put the page in quirks mode.
PROLOGUE = re.compile(rb"(\xef\xbb\xbf)?(\s|<!--.*?-->)*(<!doctype[^>]*>)?", re.I | re.S)


@dataclass(frozen=True)
class Clone:
    """What playing needs of a catalogue's entry. docs/measurements.md describes the fields."""

    won: str
    mount: str = "/"
    page: str = ""
    daily: bool = False
    first_day: int = 0
    days_apart: int = 1
    hides_win: bool = False


class CloneServer(ThreadingHTTPServer):
    """Serves while it is entered. `wins` holds the `time.monotonic` of each win of the page."""

    def __init__(self, clone, folder):
        super().__init__(("127.0.0.1", 0), partial(_Request, directory=folder))
        self.clone = clone
        self.url = f"http://127.0.0.1:{self.server_port}{clone.mount}{clone.page}"
        self.wins = []
        self._day = clone.first_day

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def next_watcher(self):
        """The script for one load of a page. A daily clone gets a later date each time."""
        self._day += self.clone.days_apart
        date = (DAY_ZERO + timedelta(days=self._day)).isoformat() if self.clone.daily else ""
        return WATCHER.substitute(won=self.clone.won, date=date, win_path=WIN_PATH)


class _Request(SimpleHTTPRequestHandler):
    def do_GET(self):
        file = Path(self.translate_path(self.path))
        if file.is_dir() and self.path.partition("?")[0].endswith("/"):
            file /= "index.html"
        if self.path == WIN_PATH:
            self.server.wins.append(time.monotonic())
            self._reply("text/plain", b"")
        elif self.path == WATCHER_PATH:
            self._reply("text/javascript", self.server.next_watcher().encode())
        elif "Service-Worker" in self.headers:  # it would replay the first load, date and all
            self.send_error(HTTPStatus.FORBIDDEN)
        elif file.suffix == ".html" and file.is_file():
            html = file.read_bytes()
            cut = PROLOGUE.match(html).end()
            tag = f'<script src="{WATCHER_PATH}"></script>'.encode()
            self._reply("text/html", html[:cut] + tag + html[cut:])
        else:
            super().do_GET()

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(self.server.clone.mount))

    def end_headers(self):
        self.send_header("Content-Security-Policy", OWN_FILES_ONLY)
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *message):
        """Says nothing: the terminal is for the scores."""

    def _reply(self, kind, body):
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(body)
