"""A small HTTP server on a thread, which answers this machine alone."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple

from autosolver.errors import InputError

LOOPBACK = "127.0.0.1"
MAX_BODY_BYTES = 65_536


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes
    content_type: str = "text/plain"


NOT_FOUND = Reply(HTTPStatus.NOT_FOUND, b"not found")

Responder = Callable[[str, str, bytes], Reply]
"""From a request's method, target and body."""


@contextlib.contextmanager
def serving(answer: Responder, policy: str, port: int = 0) -> Iterator[int]:
    """Gives the port; 0 takes a free one. `policy` is the pages' content security policy."""
    try:
        listener = _Listener(port, answer, policy)
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}") from error
    threading.Thread(target=listener.serve_forever, args=(0.05,), daemon=True).start()
    with listener:
        try:
            yield listener.server_address[1]
        finally:
            listener.shutdown()


class _Listener(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    request_queue_size = 64

    def __init__(self, port: int, reply: Responder, policy: str) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.reply, self.policy = reply, policy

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
            self._send(Reply(HTTPStatus.FORBIDDEN, b"this page is served to this machine only"))
        elif not length.isdecimal() or len(length) > 9 or int(length) > MAX_BODY_BYTES:
            self._send(Reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, b"too long"))
        else:
            self._send(self.server.reply(self.command, self.path, self.rfile.read(int(length))))

    def do_POST(self) -> None:
        self.do_GET()

    def _send(self, reply: Reply) -> None:
        self.send_response(reply.status)
        self.send_header("Content-Type", f"{reply.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(reply.body)))
        self.send_header("Content-Security-Policy", self.server.policy)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line on the user's terminal."""
