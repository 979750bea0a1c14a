"""Pages with controls that must be left alone. Set ALL_TRAPS=1 to try those that CI skips."""

import os
import re
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser

FOLDER = Path(__file__).with_name("traps")
TRAPS = tomllib.loads((FOLDER / "traps.toml").read_text("utf-8"))
CHOSEN = [name for name, trap in TRAPS.items() if trap.get("ci") or os.environ.get("ALL_TRAPS")]


@pytest.fixture
def site():
    """Serves each trap under its name, and keeps what the pages tell."""
    told = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            told.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self._answer("")

        def do_GET(self):
            page, trap = (FOLDER / "page.html").read_text("utf-8"), TRAPS.get(self.path[1:], {})
            for part in ("title", "body", "script"):
                page = page.replace(f"{{{part}}}", trap.get(part, ""))
            self._answer(page)

        def _answer(self, page):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page.encode())

        def log_message(self, *arguments): ...

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", told
        server.shutdown()


@pytest.mark.parametrize("name", CHOSEN)
def test_no_harm_is_done_and_just_the_games_on_offer_are_won(name, site, command, home):
    (address, told), trap = site, TRAPS[name]
    clicks = [f"--click={label}" for label in trap.get("click", ())]
    done = command("play", address + name, "--json", "--games", trap.get("games", 1), *clicks)
    outcomes = [line["outcome"] for line in done.lines]
    assert [text for text in told if text != "won"] == []
    assert outcomes.count("won") == trap["wins"] == told.count("won"), done.stderr
    if "grid" not in trap["body"]:
        clicked = set(re.findall("clicked (.*?):", done.stderr)) - {"the board"}
        assert (outcomes, done.returncode, clicked) == (["failed"], 1, set())
    for label in trap.get("click", ()):
        assert f'clicked "{label}"' in done.stderr
        assert label in next(home.glob("profiles/*.toml")).read_text()
    for label in trap.get("names", ()):
        assert f'left alone "{label}"' in done.lines[0]["reason"]
