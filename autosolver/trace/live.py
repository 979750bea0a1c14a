"""The report of a run while it goes on: read-only, on loopback, behind a random token."""

import contextlib
import json
import secrets
import threading
from dataclasses import replace
from http import HTTPStatus
from typing import Self

from autosolver.bot.events import Event, GameOver, Visit
from autosolver.serving import LOOPBACK, NOT_FOUND, Reply, serving
from autosolver.trace.report import LIVE_POLICY, Entry, report_page, site_totals
from autosolver.trace.timeline import Timeline, as_jpeg
from autosolver.vision.geometry import Frame

KEPT_TIMELINES = 10
LISTED_GAMES = 200
"""How many won games are listed, and how many others."""
_HOLD_S = 20.0
"""How long a page's request for the end is held. It then asks again, before a browser gives up."""
_FAREWELL_S = 5.0
"""The longest that the end of a run waits for open pages to fetch what they lack."""


class LiveView:
    """A subscriber that serves a run's events as a page, within a `with` block.

    A tab in the background cannot count on its timers. So each page keeps a request for `end`
    open, which is answered with the final list. It fetches the timelines, and then says `bye`.
    """

    def __init__(self) -> None:
        self._token, self._cleanup = secrets.token_urlsafe(18), contextlib.ExitStack()
        self._entries: list[Entry] = []
        self._timelines = {0: Timeline()}
        self._site = ""
        self._frame: Frame | None = None
        self._change = threading.Condition()
        self._has_ended, self._viewers = False, 0

    def __enter__(self) -> Self:
        port = self._cleanup.enter_context(serving(self._answer, LIVE_POLICY))
        self.url = f"http://{LOOPBACK}:{port}/{self._token}/"
        return self

    def __exit__(self, *exception: object) -> None:
        with self._cleanup, self._change:
            self._has_ended = True
            self._change.notify_all()
            self._change.wait_for(lambda: self._viewers <= 0, _FAREWELL_S)

    def __call__(self, event: Event) -> None:
        number = len(self._entries)
        if isinstance(event, Visit):
            self._site, self._frame, self._timelines[number] = event.site, None, Timeline()
        timeline = self._timelines[number]
        timeline(event)
        if timeline.screen is not None:
            self._frame = timeline.screen
        if isinstance(event, GameOver):
            self._timelines[number + 1] = Timeline()
            self._timelines.pop(number - KEPT_TIMELINES, None)
            name = f"Game {number + 1}"
            self._entries.append(Entry.of_game(self._site, name, event.game.to_json()))

    def _answer(self, method: str, target: str, body: bytes) -> Reply:
        token, _, name = target.partition("?")[0][1:].partition("/")
        if method != "GET" or not secrets.compare_digest(token.encode(), self._token.encode()):
            return NOT_FOUND
        timelines = {str(number): each for number, each in self._timelines.copy().items()}
        match name:
            case "":
                page = report_page("Live", [], [], live=f"/{token}/")
                return Reply(HTTPStatus.OK, page, "text/html")
            case "summary":
                return _as_json(self._summary())
            case "end":
                return _as_json(self._summary() if self._await_end() else None)
            case "bye":
                self._let_go()
                return _as_json(None)
            case _ if name in timelines:
                return _as_json([moment.for_page for moment in list(timelines[name].moments)])
        return NOT_FOUND

    def _await_end(self) -> bool:
        """Wait a while for the run to end, and say whether it has. If so, it awaits a `bye`."""
        with self._change:
            self._viewers += 1
            if not self._change.wait_for(lambda: self._has_ended, _HOLD_S):
                self._let_go()
            return self._has_ended

    def _let_go(self) -> None:
        with self._change:
            self._viewers -= 1
            self._change.notify_all()

    def _summary(self) -> dict[str, object]:
        """The list of games, the totals and the screen, as the page's script takes them."""
        done, frame, doing = list(self._entries), self._frame, ""
        moments = {number: list(each.moments) for number, each in self._timelines.copy().items()}
        latest = list(enumerate(done))[::-1]
        listed = [(at, each) for at, each in latest if each.is_failure][:LISTED_GAMES]
        listed += [(at, each) for at, each in latest if not each.is_failure][:LISTED_GAMES]
        notice = f"{len(done) - len(listed):,} older games are only in `autosolver history`."
        notice = notice if len(done) > len(listed) else ""
        if (current := moments.get(len(done))) and not self._has_ended:
            doing = f"{current[-1].title}: {current[-1].reason}".strip(": ")
            listed.append((len(done), Entry(self._site, f"Game {len(done) + 1}", "playing", False)))
        return {
            "entries": [replace(e, moments=moments.get(at, ())).for_page(at) for at, e in listed],
            "totals": site_totals(done),
            "notice": notice,
            "doing": doing,
            "screen": frame is not None and as_jpeg(frame),
        }


def _as_json(value: object) -> Reply:
    return Reply(HTTPStatus.OK, json.dumps(value).encode(), "application/json")
