"""A browser of the bot's own, which Playwright starts and drives over a pipe.

Playwright has a thread to itself, as it cannot share one with a notebook's event loop, and since
it serves a page's requests only while it is being called.
"""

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
from autosolver.screen.browser.calls import Work
from autosolver.screen.browser.options import (
    BrowserOptions,
    browser_flags,
    can_sandbox,
    find_browser,
    prepare_profile,
    start_failure,
)
from autosolver.screen.browser.tab import PageTab
from autosolver.screen.deadline import finishes

_START_S, _CLOSE_S = 60.0, 4.0
_QUICK_S, _SLOW_S, _LIVELY_S = 0.002, 0.06, 0.15
"""Requests are served at the first interval for the last time after each, else at the second."""


class OwnBrowser:
    """It starts in the background. `tab` waits for it, and says if it has failed.

    `window` has the flags that place a window, or is None for a browser with none.
    """

    def __init__(
        self,
        url: str,
        options: BrowserOptions,
        scratch: Path,
        window: Sequence[str] | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._url, self._options, self._window = url, options, window
        self._program = find_browser(options.program)
        self._profile = prepare_profile(options, scratch)
        self._environment = {**os.environ, **(environment or {}), "TMPDIR": str(scratch)}
        self._jobs: queue.SimpleQueue[tuple[Work, Future[Any]] | None] = queue.SimpleQueue()
        self._playwright: Any = None
        self._page: Any = None
        self._drivers: list[psutil.Process] = []
        self._lively_s = 0.0
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        self._tab: Future[PageTab] = self._submit(self._start)

    @property
    def tab(self) -> PageTab:
        tab: PageTab = self._result(self._tab, _START_S)
        return tab

    def _submit(self, work: Work) -> Future[Any]:
        self._jobs.put((work, outcome := Future[Any]()))
        return outcome

    def _result(self, outcome: Future[Any], limit_s: float) -> Any:
        if not finishes(outcome, limit_s):
            _kill(self.processes())
            raise BrowserGoneError(f"the browser has not answered for {limit_s:.0f} s")
        return outcome.result()

    def _call(self, work: Work, limit_s: float | None = None) -> Any:
        if threading.current_thread() is self._thread:
            return work()
        return self._result(self._submit(work), limit_s or calls.HUNG_S)

    def _serve(self) -> None:
        while job := self._next_job():
            work, outcome = job
            try:
                outcome.set_result(work())
            except BaseException as error:  # it is raised again in the caller
                outcome.set_exception(error)

    def _next_job(self) -> tuple[Work, Future[Any]] | None:
        """Wait for one, and meanwhile let Playwright serve the page's requests."""
        while True:
            with contextlib.suppress(queue.Empty):
                is_lively = time.monotonic() < self._lively_s
                return self._jobs.get(timeout=_QUICK_S if is_lively else _SLOW_S)
            with contextlib.suppress(Exception):  # the next call meets the same failure
                self._page.wait_for_timeout(0)

    def _start(self) -> PageTab:
        self._playwright = sync_playwright().start()
        size = {"width": VIEWPORT[0], "height": VIEWPORT[1]}
        view = {"no_viewport": True, "headless": False} if self._window else {"viewport": size}
        flags = ["--app=data:,", *self._window] if self._window else []
        try:
            context = self._playwright.chromium.launch_persistent_context(
                self._profile,
                executable_path=self._program,
                args=browser_flags(self._options, flags),
                ignore_default_args=["--disable-popup-blocking", *["about:blank"] * bool(flags)],
                env=self._environment,
                chromium_sandbox=can_sandbox() and "--no-sandbox" not in self._options.arguments,
                accept_downloads=False,
                service_workers="block",
                http_credentials=login_of(self._url),
                handle_sigint=False,
                **view,
            )
        except Error as error:
            raise start_failure(str(error)) from error
        self._drivers = [process.parent() for process in self.processes()[:1]]
        self._page = context.pages[0]
        self._page.on("request", self._liven)
        tab = PageTab(self._page, self._call, without_login(self._url), self._options.prepare)
        tab.is_own, tab.is_disposable = True, not self._options.profile
        tab.watch()
        tab.load()
        return tab

    def _liven(self, request: object) -> None:
        self._lively_s = time.monotonic() + _LIVELY_S

    def processes(self) -> list[psutil.Process]:
        """The browser's processes that are running."""
        flag, found = f"--user-data-dir={self._profile}", []
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                found += [child] * (flag in " ".join(child.cmdline()))
        return found

    def _stop(self) -> None:
        """Close the browser, so that it saves what the site has stored, and Playwright's driver.

        Either is killed if it does not answer.
        """
        finishes(self._submit(lambda: self._page and self._page.context.close()), _CLOSE_S)
        _kill(self.processes())
        if not finishes(self._submit(lambda: self._playwright.stop()), _CLOSE_S):
            _kill(self._drivers)

    def restart(self) -> None:
        self._stop()
        gc.collect()  # Playwright's records of requests refer to each other, and would pile up
        self._tab = self._submit(self._start)

    def close(self) -> None:
        finishes(self._tab, _CLOSE_S)
        self._stop()
        self._jobs.put(None)


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
