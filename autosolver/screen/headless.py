"""The headless screen: Playwright's browser, used for nothing but pixels, keys and clicks."""

import contextlib
import os
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

import cv2
import numpy as np
import psutil

from autosolver.errors import import_extra
from autosolver.screen.base import VIEWPORT, BrowserGoneError, Clock, Key, Point, Screen
from autosolver.screen.browser import (
    BrowserOptions,
    browser_flags,
    can_sandbox,
    find_browser,
    prepare_profile,
    start_failure,
)
from autosolver.screen.processes import scratch_folder, undisturbed

if TYPE_CHECKING:
    from autosolver.screen.base import Pixels

_TIMEOUT_MS = 15_000
_SCREENSHOT_TIMEOUTS_MS = (1_500, 3_000, 5_000)
_HUNG_S = 28.0
_NOTCH_PX = 100
_ZOOM_STEP = 1.15
_PLAYWRIGHT_NEEDS = (
    "--disable-features=AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "PaintHolding"
)
"""Playwright turns these off itself, but the bot's list of features replaces its list."""


class HeadlessScreen(Screen):
    """Native alerts have no pixels here, so they are dismissed as they open."""

    def __init__(self, url: str, browser: BrowserOptions) -> None:
        self.clock = Clock()
        self._api = import_extra("playwright.sync_api", "headless")
        self._url, self._options, self._program = url, browser, find_browser(browser.program)
        self._context: Any = None
        self._cleanup = contextlib.ExitStack()
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._scratch = scratch_folder(self._cleanup)
            self._playwright = self._cleanup.enter_context(self._api.sync_playwright())
            self._cleanup.callback(self._stop_browser)
            self.reopen()
            on_failure.pop_all()

    def reopen(self) -> None:
        self._stop_browser()
        try:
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
        except self._api.Error as error:
            raise start_failure(str(error), _first_line(error)) from error
        self._context.set_default_timeout(_TIMEOUT_MS)
        self._page = self._context.pages[0]
        self._page.on("popup", lambda popup: popup.close())
        self._devtools = self._context.new_cdp_session(self._page)
        with contextlib.suppress(self._api.Error):  # the screen shows what went wrong
            self._page.goto(self._url, wait_until="commit")

    def _stop_browser(self) -> None:
        if self._context:
            with contextlib.suppress(self._api.Error):
                self._context.close()

    @contextlib.contextmanager
    def _browser(self) -> Iterator[None]:
        """A page that hangs never answers a key, so past a deadline its browser is ended."""
        deadline = threading.Timer(_HUNG_S, self._kill_browser)
        deadline.daemon = True
        deadline.start()
        try:
            yield
        except self._api.Error as error:
            raise BrowserGoneError(f"the browser has ended: {_first_line(error)}") from error
        finally:
            deadline.cancel()

    def _kill_browser(self) -> None:
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if child.environ().get("TMPDIR") == str(self._scratch):
                    child.kill()

    def capture(self) -> "Pixels":
        with self._browser():
            png = self._screenshot()
        image = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB)
        return cast("Pixels", image)

    def _screenshot(self) -> bytes:
        """A screenshot that is asked for as one page gives way to the next may never come."""
        for timeout_ms in _SCREENSHOT_TIMEOUTS_MS:
            with contextlib.suppress(self._api.Error):
                return bytes(self._page.screenshot(caret="initial", timeout=timeout_ms))
        return bytes(self._page.screenshot(caret="initial"))

    def title(self) -> str:
        """There is no title bar, so this is the address bar, less what a page may change."""
        return str(self._page.url).partition("#")[0].partition("?")[0]

    def press(self, key: str) -> None:
        with self._browser():
            if isinstance(key, Key):
                self._page.keyboard.press(key.value.capitalize())
            elif key.isascii():
                self._page.keyboard.type(key)
            else:  # Playwright would insert the text with no key event
                send = self._devtools.send
                send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "text": key})
                send("Input.dispatchKeyEvent", {"type": "keyUp", "key": key})

    def click(self, point: Point) -> None:
        with self._browser():
            self._page.mouse.click(*point)

    def scroll(self, point: Point, notches: int) -> None:
        with self._browser():
            self._page.mouse.move(*point)
            self._page.mouse.wheel(0, notches * _NOTCH_PX)

    def reload(self) -> None:
        with contextlib.suppress(self._api.Error):
            self._page.reload(wait_until="commit")

    def go_back(self) -> None:
        with contextlib.suppress(self._api.Error):
            self._page.go_back(wait_until="commit")
            if self._page.url == "about:blank":  # where Playwright's history starts
                self._page.go_forward(wait_until="commit")

    def zoom_out(self) -> None:
        with self._browser():
            size = self._page.viewport_size
            self._page.set_viewport_size({side: round(size[side] * _ZOOM_STEP) for side in size})

    def close(self) -> None:
        with undisturbed():
            self._cleanup.close()


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
