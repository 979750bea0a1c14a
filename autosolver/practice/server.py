"""Serves the web game on loopback: its own files, and nothing else."""

import contextlib
import json
import threading
from http import HTTPStatus
from pathlib import Path
from typing import Self
from urllib.parse import parse_qsl, urlencode

from autosolver.errors import AutosolverError
from autosolver.game.words.sources import WordSource
from autosolver.practice.backend import Backend
from autosolver.practice.ledger import PageEvent, ReportedGame
from autosolver.practice.settings import as_text, parse_settings
from autosolver.serving import LOOPBACK, NOT_FOUND, Reply, serving

_WEB = Path(__file__).with_name("web")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_POLICY = "default-src 'self'; img-src data:"


class PracticeServer:
    """The web game, served from a thread while the `with` block lasts. Port 0 takes a free one."""

    def __init__(self, source: WordSource | None = None, port: int = 0) -> None:
        self._backend = Backend(source or WordSource())
        self._port = port
        self._lock, self._cleanup = threading.Lock(), contextlib.ExitStack()
        self._files = {f"/{path.name}": path for path in _WEB.iterdir() if path.suffix in _TYPES}
        self._files["/"] = self._files["/index.html"]

    def __enter__(self) -> Self:
        self._port = self._cleanup.enter_context(serving(self._reply, _POLICY, self._port))
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def url(self, /, **settings: object) -> str:
        """The address of a game with these settings. None stands for the default."""
        pairs = [(name, as_text(value)) for name, value in settings.items() if value is not None]
        with self._lock:
            self._backend.lexicon(parse_settings(pairs))
        return f"http://{LOOPBACK}:{self._port}/" + (f"?{urlencode(pairs, safe=',')}" * bool(pairs))

    @property
    def games(self) -> list[ReportedGame]:
        """The latest games in which a word was submitted, as the page reported them."""
        with self._lock:
            return sorted(self._backend.ledger.games.values(), key=lambda game: game.number)

    @property
    def events(self) -> list[PageEvent]:
        """The latest things that the page reported, in order of arrival."""
        with self._lock:
            return list(self._backend.ledger.events)

    def _reply(self, method: str, target: str, body: bytes) -> Reply:
        path, _, query = target.partition("?")
        if method == "GET" and path in self._files:
            file = self._files[path]
            return Reply(HTTPStatus.OK, file.read_bytes(), _TYPES[file.suffix])
        if method != "POST" or path not in ("/setup", "/deal", "/report"):
            return NOT_FOUND
        try:
            with self._lock:
                answer = self._call(path, query, json.loads(body))
        except (AutosolverError, ValueError, RecursionError) as error:
            return Reply(HTTPStatus.BAD_REQUEST, str(error).encode(errors="replace"))
        return Reply(HTTPStatus.OK, json.dumps(answer).encode(), "application/json")

    def _call(self, path: str, query: str, fields: object) -> object:
        if path == "/report":
            self._backend.ledger.note(fields)
            return None
        settings = parse_settings(parse_qsl(query))
        if path == "/setup":
            return self._backend.setup(settings)
        return self._backend.deal(settings, finished=fields == {"finished": True})
