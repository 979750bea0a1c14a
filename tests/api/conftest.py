import socket
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from autosolver.api import visit
from tests.bot.simulated.design import Design
from tests.bot.simulated.screen import SimulatedScreen, few_words


@pytest.fixture
def simulated(monkeypatch):
    """Any URL opens a simulated site of this `design`. `words` gives the option for its list."""
    sites = SimpleNamespace(design=Design(), opened=[], words=["--allowed", few_words().allowed])

    def open_screen(kind, url, *_):
        sites.opened.append(url)
        sites.screen = SimulatedScreen(sites.design)
        return sites.screen

    monkeypatch.setattr(visit, "open_screen", open_screen)
    return sites


@pytest.fixture
def site():
    """A site whose `pages` each have HTML, a status, or None to reset the connection."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = server.pages.get(self.path.partition("?")[0], 404)
            if page is None:
                self.connection.setsockopt(
                    socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
                )
                self.connection.close()
            elif isinstance(page, int):
                self.send_error(page)
            else:
                self.send_response(200)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.end_headers()
                self.wfile.write(page.encode())

        def do_POST(self):
            server.posts.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_): ...

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.posts = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()
