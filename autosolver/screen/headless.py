"""The headless screen: a page in a browser that Playwright starts for the bot."""

import contextlib
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import psutil

from autosolver.screen.base import VIEWPORT
from autosolver.screen.browser import (
    BrowserOptions,
    browser_flags,
    can_sandbox,
    find_browser,
    prepare_profile,
    start_failure,
)
from autosolver.screen.deadline import finishes
from autosolver.screen.playwright_page import TIMEOUT_MS, PageScreen, first_line
from autosolver.screen.processes import scratch_folder, undisturbed

_HUNG_S = 28.0
"""Longer than any one call takes on a page that is alive."""
_PLAYWRIGHT_NEEDS = (
    "--disable-features=AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "PaintHolding"
)
"""Playwright turns these off itself, but the bot's list of features replaces its list."""


class HeadlessScreen(PageScreen):
    """Playwright gets a thread of its own, as it cannot share one with a notebook's event loop."""

    def __init__(self, url: str, browser: BrowserOptions) -> None:
        super().__init__(None)
        self._url, self._options, self._program = url, browser, find_browser(browser.program)
        self._context: Any = None
        self._starting: Future[None] | None = None
        self._cleanup = contextlib.ExitStack()
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._scratch = scratch_folder(self._cleanup)
            self._thread = self._cleanup.enter_context(ThreadPoolExecutor(1))
            with undisturbed():
                self._playwright = self._call(self._api.sync_playwright().start)
                self._cleanup.callback(self._call, self._playwright.stop)
            self._cleanup.callback(self._stop_browser)
            self.reopen()
            on_failure.pop_all()

    def _call(self, work: Callable[[], Any]) -> Any:
        self._await_browser()
        return self._outcome(self._thread.submit(work))

    def _outcome(self, call: Future[Any], limit_s: float = _HUNG_S) -> Any:
        """A page that hangs never answers a key, so past a deadline its browser is ended."""
        if not finishes(call, limit_s):
            self._kill_browser()
        return call.result()

    def reopen(self) -> None:
        self._stop_browser()
        self._starting = self._thread.submit(self._start_browser)

    def _await_browser(self) -> None:
        if starting := self._starting:
            try:
                self._outcome(starting, _HUNG_S + TIMEOUT_MS / 1000)
            except self._api.Error as error:
                raise start_failure(str(error), first_line(error)) from error
            self._starting = None

    @property
    def url(self) -> str:
        self._await_browser()
        return super().url

    def zoom_out(self) -> None:
        self._await_browser()
        super().zoom_out()

    def _start_browser(self) -> None:
        self._context = self._playwright.chromium.launch_persistent_context(
            prepare_profile(self._options, self._scratch),
            executable_path=self._program,
            args=browser_flags(self._options, [_PLAYWRIGHT_NEEDS]),
            env={**os.environ, "TMPDIR": str(self._scratch)},
            viewport={"width": VIEWPORT[0], "height": VIEWPORT[1]},
            chromium_sandbox=can_sandbox(),
            accept_downloads=False,
            handle_sigint=False,
        )
        self._context.set_default_timeout(TIMEOUT_MS)
        self._page = self._context.pages[0]
        self._page.on("popup", lambda popup: popup.close())
        self._devtools = self._context.new_cdp_session(self._page)
        with contextlib.suppress(self._api.Error):  # the page then shows what went wrong
            self._page.goto(self._url, wait_until="commit")

    def _stop_browser(self) -> None:
        self._starting = None
        self._try(lambda: self._context and self._context.close())

    def _kill_browser(self) -> None:
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if child.environ().get("TMPDIR") == str(self._scratch):
                    child.kill()

    def close(self) -> None:
        with undisturbed():
            self._cleanup.close()
