"""A browser of the bot's own, which Playwright starts and drives over a pipe."""

import contextlib
import gc
import os
import queue
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Error, sync_playwright

from autosolver.screen.address import login_of, without_login
from autosolver.screen.base import VIEWPORT, BrowserGoneError
from autosolver.screen.browser import calls
from autosolver.screen.browser.options import (
    BrowserOptions,
    browser_flags,
    find_browser,
    prepare_profile,
    start_failure,
)
from autosolver.screen.browser.tab import PageTab
from autosolver.screen.worker import Job, Worker, finishes

_START_S, _CLOSE_S = 60.0, 4.0
_BUSY_S = 0.15
"""For this long after a request, more are likely."""
_BUSY_POLL_S, _IDLE_POLL_S = 0.002, 0.06
_NO_TAB_HANDLE = "{ const open = window.open; window.open = (...given) => (open(...given), null) }"
"""Keeps a page from scripting a tab that it opens, whose first requests would pass the barrier."""


class OwnBrowser(Worker):
    """A browser that starts in the background, and the thread on which Playwright drives it.

    Playwright cannot share a thread with a notebook's event loop, and it serves a page's requests
    only while it is being called. `window` has the flags that place a window, if there is one.
    """

    def __init__(
        self,
        url: str,
        options: BrowserOptions,
        scratch: Path,
        window: Sequence[str] = (),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._url, self._options, self._window = url, options, window
        self._program = find_browser(options.program)
        self._profile = prepare_profile(options, scratch)
        self._environment = {**os.environ, **(environment or {}), "TMPDIR": str(scratch)}
        self._playwright: Any = None
        self._page: Any = None
        self._drivers: list[psutil.Process] = []
        self._requested_s = 0.0
        super().__init__()
        self._tab = self.submit(self._start)

    @property
    def tab(self) -> PageTab:
        """The game's tab. This waits for the browser to start, and raises if it could not."""
        tab: PageTab = self._result(self._tab, _START_S)
        return tab

    def _result(self, outcome: Future[Any], limit_s: float) -> Any:
        if not finishes(outcome, limit_s):
            _kill(self.processes())
            raise BrowserGoneError(f"the browser has not answered for {limit_s:.0f} s")
        return outcome.result()

    def _call(self, work: calls.Work, limit_s: float | None = None) -> Any:
        if threading.current_thread() is self._thread:
            return work()
        return self._result(self.submit(work), limit_s or calls.HUNG_S)

    def _next_job(self) -> Job | None:
        """Wait for a job, and meanwhile let Playwright serve the page's requests."""
        while True:
            with contextlib.suppress(queue.Empty):
                is_busy = time.monotonic() - self._requested_s < _BUSY_S
                return self._jobs.get(timeout=_BUSY_POLL_S if is_busy else _IDLE_POLL_S)
            with contextlib.suppress(Exception):  # the next call meets the same failure
                self._page.wait_for_timeout(0)

    def _start(self) -> PageTab:
        self._playwright = sync_playwright().start()
        flags, unwanted = [], ["--disable-popup-blocking"]
        view: dict[str, object] = {"viewport": {"width": VIEWPORT[0], "height": VIEWPORT[1]}}
        if self._window:
            flags, view = ["--app=data:,", *self._window], {"no_viewport": True, "headless": False}
            unwanted.append("about:blank")
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium cannot sandbox for root
        try:
            context = self._playwright.chromium.launch_persistent_context(
                self._profile,
                executable_path=self._program,
                args=browser_flags(self._options, flags),
                ignore_default_args=unwanted,
                env=self._environment,
                chromium_sandbox=not is_root and "--no-sandbox" not in self._options.arguments,
                accept_downloads=False,
                service_workers="block",
                http_credentials=login_of(self._url),
                handle_sigint=False,
                **view,
            )
        except Error as error:
            raise start_failure(str(error)) from error
        self._drivers = [process.parent() for process in self.processes()[:1]]
        context.add_init_script(_NO_TAB_HANDLE)
        self._page = context.pages[0]
        self._page.on("request", lambda _: setattr(self, "_requested_s", time.monotonic()))
        tab = PageTab(self._page, self._call, without_login(self._url), self._options.prepare)
        tab.is_own, tab.is_disposable = True, not self._options.profile
        tab.watch()
        tab.load()
        return tab

    def processes(self) -> list[psutil.Process]:
        """The browser's processes that are running."""
        flag, found = f"--user-data-dir={self._profile}", []
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if flag in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def _stop(self) -> None:
        """Close the browser, so that it saves its storage, and its driver; or else kill them."""
        finishes(self.submit(lambda: self._page and self._page.context.close()), _CLOSE_S)
        _kill(self.processes())
        if not finishes(self.submit(lambda: self._playwright.stop()), _CLOSE_S):
            _kill(self._drivers)

    def restart(self) -> None:
        self._stop()
        gc.collect()  # Playwright's records of requests refer to each other, and would pile up
        self._tab = self.submit(self._start)

    def close(self) -> None:
        finishes(self._tab, _CLOSE_S)
        self._stop()
        super().close()


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
