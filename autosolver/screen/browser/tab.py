"""A Playwright page as the browser's side of a screen."""

import contextlib
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import msgspec
from playwright.sync_api import Error

from autosolver.errors import InputError
from autosolver.screen.address import is_same_site, site_address
from autosolver.screen.base import Answerer, Body, BrowserGoneError, News, Permit, Tab, TreeError
from autosolver.screen.browser.barrier import Barrier
from autosolver.screen.browser.calls import PREPARE_S, TIMEOUT_MS, Caller, Work, quietly
from autosolver.screen.browser.traffic import Traffic
from autosolver.screen.browser.tree import read_tree
from autosolver.vision.live.elements import PageTree

_BLUR = """fields => {
  let focus = document.activeElement;
  while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
  const controls = `button, a[href], summary, select, [role=button], [role=link], [role=menuitem],
    input:is([type=button], [type=submit], [type=reset], [type=image], [type=checkbox])`;
  const isHomeMade = focus?.matches("[tabindex]") && getComputedStyle(focus).cursor == "pointer"
    && focus.childElementCount < 3 && focus.innerText?.trim().length > 1;
  const others = fields ? ", input, textarea, [contenteditable]" : "";
  if (!isHomeMade && !focus?.matches(controls + others)) return;
  focus.blur();
  focus.parentElement?.closest("[tabindex]:not(a, button, [role=button])")?.focus();
}"""
"""Takes the focus from a control, and gives it to any element round it that may listen for keys."""
_HUSH = """() => ["beforeunload", "pagehide", "unload", "visibilitychange"].forEach(
  kind => addEventListener(kind, event => event.stopImmediatePropagation(), true))"""
"""Keeps a page from hearing that it is being left, as what it sent then would pass the barrier."""
_MOST_ALERT_CHARACTERS = 600
_TREE_TRIES, _TREE_RETRY_MS = 3, 50
"""The tree is asked for again, as a page that is giving way to another fails to answer."""


class PageTab(Tab):
    """Watches a page, answers its native boxes and keeps the barrier on it, until it is closed.

    Its handlers run on Playwright's thread. They only add to lists, which `news` empties.
    """

    holds_writes = True

    def __init__(
        self, page: Any, call: Caller, url: str, prepare: Callable[[Any], object] | None
    ) -> None:
        self.page, self._call, self._url, self._prepare = page, call, url, prepare
        self._barrier, self._traffic = Barrier(page, url), Traffic(page)
        self._answerer: Answerer = lambda _: None
        self._alerts: list[str] = []
        self._has_loaded = page.url == url
        self._has_crashed = False
        self._handlers: dict[str, Callable[[Any], object]] = {
            "dialog": self._on_dialog,
            "domcontentloaded": self._on_loaded,
            "crash": lambda _: setattr(self, "_has_crashed", True),
            "popup": self._barrier.on_popup,
            "download": self._barrier.on_download,
            "request": self._traffic.on_request,
            "response": self._traffic.on_response,
            "requestfinished": self._traffic.on_finished,
            "requestfailed": self._traffic.on_failed,
            "websocket": self._traffic.on_socket,
        }

    def watch(self) -> None:
        """Start to listen to the page, and put up the barrier."""
        for event, handler in self._handlers.items():
            self.do(partial(self.page.on, event, handler))
        self.do(lambda: self.page.context.route("**", self._barrier.on_request))
        self.do(lambda: self.page.route_web_socket("**", self._barrier.on_socket))

    def close(self) -> None:
        """Leave the page as it was found. Playwright cannot take a route off WebSockets."""
        self._barrier.permit = Permit.LOAD
        for event, handler in self._handlers.items():
            self.attempt(partial(self.page.remove_listener, event, handler))
        self.attempt(lambda: self.page.context.unroute("**", self._barrier.on_request))

    def do(self, work: Work) -> Any:
        """Make a call that fails only if the browser has gone."""
        try:
            return self._call(work)
        except Error as error:
            raise BrowserGoneError("the browser has ended") from error

    def attempt(self, work: Work) -> Any:
        """Make a call that may fail without harm, as the screen then shows what went wrong."""
        with contextlib.suppress(Error):
            return self._call(work)
        return None

    @cached_property
    def devtools(self) -> Any:
        """A session of the DevTools protocol. It is None unless the browser is a Chromium."""
        return self.attempt(lambda: self.page.context.new_cdp_session(self.page))

    def _on_dialog(self, dialog: Any) -> object:
        """Answer a native box at once, as keys and screenshots wait while one is open."""
        text = dialog.message[:_MOST_ALERT_CHARACTERS]
        self._alerts.append(text)
        answer = self._answerer(text) if dialog.type in ("confirm", "prompt") else ""
        return quietly(dialog.dismiss if answer is None else partial(dialog.accept, answer))

    def _on_loaded(self, page: Any) -> None:
        is_home = site_address(page.url) in map(site_address, (self._url, self._barrier.home))
        self._has_loaded |= is_home or self._barrier.permit == Permit.LOAD

    def load(self) -> None:
        """Open the first address afresh, with a reload if only the fragment had changed."""
        self._barrier.permit = Permit.LOAD
        options = {"wait_until": "commit", "timeout": TIMEOUT_MS}
        with contextlib.suppress(Error):  # the news say what went wrong
            if not self._call(lambda: self.page.goto(self._url, **options)):
                self._call(lambda: self.page.reload(**options))

    def go_back(self) -> None:
        self.attempt(lambda: self.page.go_back(wait_until="commit", timeout=TIMEOUT_MS))
        if self.page.url == "about:blank":  # where Playwright's history starts
            self.load()

    def news(self) -> News:
        if self._has_crashed or self.page.is_closed():
            raise BrowserGoneError("the browser has ended")
        if has_loaded := self._has_loaded:
            self._run_prepare()
            self._has_loaded = False
        barrier, traffic, url = self._barrier, self._traffic, self.page.url
        if barrier.permit == Permit.LOAD and url.startswith("http"):
            barrier.home = url
        alerts, self._alerts = self._alerts, []
        aborted, barrier.aborted = barrier.aborted, []
        is_away = url.startswith("http") and not is_same_site(url, barrier.home)
        return News((*alerts,), (*aborted,), has_loaded, traffic.is_busy, is_away, traffic.error)

    def _run_prepare(self) -> None:
        if self._prepare:
            self._barrier.permit = Permit.LOAD
            try:
                self._call(partial(self._prepare, self.page), PREPARE_S)
            except Error as error:
                raise InputError(f"`prepare` has failed: {_first_line(error)}") from error

    def tree(self) -> PageTree:
        for _ in range(_TREE_TRIES):
            try:
                return read_tree(self.page.main_frame, self._call, self._barrier.home)
            except (Error, msgspec.DecodeError, TypeError) as error:
                failure = _first_line(error).rpartition("Error: ")[2]
                self.do(lambda: self.page.wait_for_timeout(_TREE_RETRY_MS))
        raise TreeError(failure)

    def bodies(self) -> list[Body]:
        return self._traffic.bodies(self._call)

    def permit(self, permit: Permit, answerer: Answerer) -> None:
        if permit != self._barrier.permit:
            self.do(lambda: self.page.wait_for_timeout(0))  # what is on its way meets the old one
        self._barrier.permit, self._answerer = permit, answerer
        if permit == Permit.TRY:
            self._in_every_frame(_HUSH)

    def blur(self, fields: bool) -> None:
        self._in_every_frame(_BLUR, fields)

    def _in_every_frame(self, script: str, argument: object = None) -> None:
        for frame in self._frames():
            self.attempt(partial(frame.evaluate, script, argument))

    def _frames(self) -> list[Any]:
        return [frame for frame in self.page.frames if frame.url]

    def choose(self, option: str) -> None:
        for frame in self._frames():
            entry = frame.locator("option").get_by_text(option, exact=True)
            lists = frame.locator("select").filter(has=entry, visible=True)
            if self.attempt(lists.count):
                self.attempt(partial(lists.first.select_option, label=option, timeout=TIMEOUT_MS))
                return


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
