"""The report of a run while it goes on: read-only, on loopback, behind a random token."""

import contextlib
import json
import secrets
from http import HTTPStatus
from typing import Self

from autosolver.bot.events import Event, Result, Step, Visit
from autosolver.serving import LOOPBACK, NOT_FOUND, Reply, serving
from autosolver.trace.report import LIVE_POLICY, Entry, report_page, tallies
from autosolver.trace.timeline import Timeline, as_jpeg
from autosolver.vision.geometry import Frame

KEPT_TIMELINES, LISTED_GAMES = 10, 200


class LiveView:
    """The game's thread only adds to it. Pictures are made on the server's, when asked for."""

    def __init__(self) -> None:
        self._token, self._cleanup = secrets.token_urlsafe(18), contextlib.ExitStack()
        self._entries: list[Entry] = []
        self._timelines = {0: Timeline()}
        self._site = ""
        self._frame: Frame | None = None

    def __enter__(self) -> Self:
        port = self._cleanup.enter_context(serving(self._answer, LIVE_POLICY))
        self.url = f"http://{LOOPBACK}:{port}/{self._token}/"
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def __call__(self, event: Event) -> None:
        number = len(self._entries)
        match event:
            case Visit(site):
                self._site = site
            case Step():
                self._frame = event.state.page.frame
                self._timelines[number].step(event)
            case Result(game):
                self._timelines[number].end(game.outcome.capitalize(), game.reason)
                self._timelines[number + 1] = Timeline()
                self._timelines.pop(number - KEPT_TIMELINES, None)
                self._entries.append(
                    Entry.of_game(self._site, f"Game {number + 1}", game.to_json())
                )

    def _answer(self, method: str, target: str, body: bytes) -> Reply:
        token, _, name = target.partition("?")[0][1:].partition("/")
        if method != "GET" or not secrets.compare_digest(token.encode(), self._token.encode()):
            return NOT_FOUND
        if name == "screen.jpg" and (frame := self._frame) is not None:
            return Reply(HTTPStatus.OK, as_jpeg(frame), "image/jpeg")
        if not name:
            page = report_page("Live", [], {}, live=f"/{token}/")
            return Reply(HTTPStatus.OK, page.encode(), "text/html")
        if name == "summary":
            return _as_json(self._summary())
        timelines = {str(number): each for number, each in list(self._timelines.items())}
        if name in timelines:
            return _as_json([moment.shown for moment in list(timelines[name].moments)])
        return NOT_FOUND

    def _summary(self) -> dict[str, object]:
        done, timelines = list(self._entries), dict(self._timelines)
        moments = timelines[len(done)].moments if len(done) in timelines else []
        doing = next((f"{m.title}: {m.reason}".strip(": ") for m in moments[-1:]), "")
        playing = Entry(self._site, f"Game {len(done) + 1}", "playing", False, doing)
        listed = list(enumerate([*done, playing] if moments else done))[-LISTED_GAMES:]
        counts = {number: len(timeline.moments) for number, timeline in timelines.items()}
        entries = [{**e.summary, "id": at, "moments": counts.get(at, 0)} for at, e in listed[::-1]]
        return {"sites": list(tallies(done).items()), "entries": entries, "doing": doing}


def _as_json(value: object) -> Reply:
    return Reply(HTTPStatus.OK, json.dumps(value).encode(), "application/json")
