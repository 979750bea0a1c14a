"""A small HTTP server on a thread, which answers this machine alone."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple

from autosolver.errors import trying_to

LOOPBACK = "127.0.0.1"
MAX_BODY_BYTES = 65_536
_SHUTDOWN_POLL_S = 0.05


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes
    content_type: str = "text/plain"


NOT_FOUND = Reply(HTTPStatus.NOT_FOUND, b"not found")

Responder = Callable[[str, str, bytes], Reply]
"""A function that answers a request, given its method, target and body."""


@contextlib.contextmanager
def serving(answer: Responder, policy: str, port: int = 0) -> Iterator[int]:
    """Serve until the block ends, and give the port. Port 0 takes a free one.

    `policy` is the pages' content security policy.
    """
    with trying_to(f"listen on port {port}"):
        server = _Server((LOOPBACK, port), _Handler)
    server.answer, server.policy = answer, policy
    threading.Thread(target=server.serve_forever, args=(_SHUTDOWN_POLL_S,), daemon=True).start()
    with server:
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    answer: Responder
    policy: str
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a closed browser is no fault
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 30
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if self.headers.get("Host", "").split(":")[0] not in (LOOPBACK, "localhost"):
            reply = Reply(HTTPStatus.FORBIDDEN, b"this page is served to this machine only")
        elif not length.isdecimal() or len(length) > 9 or int(length) > MAX_BODY_BYTES:
            reply = Reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, b"too long")
        else:
            reply = self.server.answer(self.command, self.path, self.rfile.read(int(length)))
        self.send_response(reply.status)
        self.send_header("Content-Type", f"{reply.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(reply.body)))
        self.send_header("Content-Security-Policy", self.server.policy)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(reply.body)

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """Print nothing: requests are not worth a line on the user's terminal."""
