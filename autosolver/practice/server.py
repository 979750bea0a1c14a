"""Serves the web game on loopback: its own files, and nothing else."""

import json
import sys
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from autosolver.errors import AutosolverError, InputError
from autosolver.game.words.sources import WordSource
from autosolver.practice.host import Host
from autosolver.practice.ledger import Event, Game
from autosolver.practice.settings import as_text, parse_settings

LOOPBACK = "127.0.0.1"
MAX_REPORT_BYTES = 65_536
_WEB = Path(__file__).with_name("web")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_POLICY = "default-src 'self'; img-src data:"


class _Reply(NamedTuple):
    status: HTTPStatus
    body: bytes
    content_type: str = "text/plain"


class PracticeServer:
    """The web game, served from a thread while the `with` block lasts. Port 0 takes a free one."""

    def __init__(self, source: WordSource | None = None, port: int = 0) -> None:
        self._host = Host(source or WordSource())
        self._port = port
        self._lock = threading.Lock()
        self._files = {f"/{path.name}": path for path in _WEB.iterdir() if path.suffix in _TYPES}
        self._files["/"] = self._files["/index.html"]

    def __enter__(self) -> Self:
        try:
            self._listener = _Listener(self._port, self._reply)
        except OSError as error:
            raise InputError(f"cannot listen on port {self._port}: {error.strerror}") from error
        self._port = self._listener.server_address[1]
        threading.Thread(target=self._listener.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._listener.shutdown()
        self._listener.server_close()

    def url(self, /, **settings: object) -> str:
        """The address of a game with these settings. None stands for the default."""
        pairs = [(name, as_text(value)) for name, value in settings.items() if value is not None]
        with self._lock:
            self._host.lexicon(parse_settings(pairs))
        return f"http://{LOOPBACK}:{self._port}/" + (f"?{urlencode(pairs, safe=',')}" * bool(pairs))

    @property
    def games(self) -> list[Game]:
        """The latest games in which a word was submitted, as the page reported them."""
        with self._lock:
            return sorted(self._host.ledger.games.values(), key=lambda game: game.number)

    @property
    def events(self) -> list[Event]:
        """The latest things that the page reported, in order of arrival."""
        with self._lock:
            return list(self._host.ledger.events)

    def _reply(self, method: str, target: str, body: bytes) -> _Reply:
        path, _, query = target.partition("?")
        if method == "GET" and path in self._files:
            file = self._files[path]
            return _Reply(HTTPStatus.OK, file.read_bytes(), _TYPES[file.suffix])
        if method != "POST" or path not in ("/setup", "/deal", "/report"):
            return _Reply(HTTPStatus.NOT_FOUND, b"not found")
        try:
            with self._lock:
                answer = self._call(path, query, json.loads(body))
        except AutosolverError as error:
            return _Reply(HTTPStatus.BAD_REQUEST, str(error).encode())
        except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
            return _Reply(HTTPStatus.BAD_REQUEST, b"malformed request")
        return _Reply(HTTPStatus.OK, json.dumps(answer).encode(), "application/json")

    def _call(self, path: str, query: str, fields: Any) -> object:
        if path == "/report":
            self._host.ledger.note(fields)
            return None
        settings = parse_settings(parse_qsl(query))
        if path == "/setup":
            return self._host.setup(settings)
        return self._host.deal(settings, bool(fields["finished"]))


class _Listener(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    request_queue_size = 64

    def __init__(self, port: int, reply: Callable[[str, str, bytes], _Reply]) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.reply = reply

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a closed browser is no fault
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Listener
    timeout = 30
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if self.headers.get("Host", "").split(":")[0] not in (LOOPBACK, "localhost"):
            self._send(_Reply(HTTPStatus.FORBIDDEN, b"this game is served to this machine only"))
        elif not length.isdecimal() or len(length) > 9 or int(length) > MAX_REPORT_BYTES:
            self._send(_Reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, b"too long"))
        else:
            self._send(self.server.reply(self.command, self.path, self.rfile.read(int(length))))

    def do_POST(self) -> None:
        self.do_GET()

    def _send(self, reply: _Reply) -> None:
        self.send_response(reply.status)
        self.send_header("Content-Type", f"{reply.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(reply.body)))
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line on the user's terminal."""
