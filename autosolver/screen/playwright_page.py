"""A Playwright page as a screen: used for nothing but pixels, keys and clicks."""

import asyncio
import contextlib
import inspect
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import cv2
import numpy as np

from autosolver.errors import InputError, import_extra
from autosolver.screen.base import (
    CLICK_HOLD_S,
    BrowserGoneError,
    Clock,
    Key,
    Point,
    Screen,
    ScreenWithdrawnError,
)

if TYPE_CHECKING:
    from autosolver.screen.base import Pixels

TIMEOUT_MS = 15_000
_SCREENSHOT_TIMEOUTS_MS = (1_500, 3_000, 5_000)
_NOTCH_PX = 100
_ZOOM_STEP = 1.15


class PageScreen(Screen):
    """The page is its owner's, and stays open. Native alerts have no pixels, and are dismissed."""

    def __init__(self, page: Any) -> None:
        self.clock, self._page = Clock(), page
        self._api = import_extra("playwright.sync_api", "headless")
        self._size = page and page.viewport_size

    @property
    def url(self) -> str:
        return str(self._page.url)

    def _call(self, work: Callable[[], Any]) -> Any:
        """Make a call into Playwright, which minds the thread that it is called from."""
        return work()

    def _do(self, work: Callable[[], Any]) -> Any:
        try:
            return self._call(work)
        except self._api.Error as error:
            raise BrowserGoneError(f"the browser has ended: {first_line(error)}") from error

    def _try(self, work: Callable[[], Any]) -> Any:
        """For what may fail without harm, as the screen then shows what went wrong."""
        with contextlib.suppress(self._api.Error):
            return self._call(work)
        return None

    def capture(self) -> "Pixels":
        """A screenshot that is asked for as one page gives way to the next may never come."""

        def shot(timeout_ms: int) -> Callable[[], Any]:
            return lambda: self._page.screenshot(caret="initial", scale="css", timeout=timeout_ms)

        quick = (self._try(shot(timeout_ms)) for timeout_ms in _SCREENSHOT_TIMEOUTS_MS)
        png = next(filter(None, quick), None) or self._do(shot(TIMEOUT_MS))
        return cast("Pixels", cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB))

    def title(self) -> str:
        """There is no title bar, so this is the address bar, less what a page may change."""
        return self.url.partition("#")[0].partition("?")[0]

    @cached_property
    def _devtools(self) -> Any:
        """None unless the browser is a Chromium."""
        return self._try(lambda: self._page.context.new_cdp_session(self._page))

    def press(self, key: str) -> None:
        if isinstance(key, Key):
            self._do(lambda: self._page.keyboard.press(key.value.capitalize()))
        elif key.isascii() or not (devtools := self._devtools):
            self._do(lambda: self._page.keyboard.type(key))
        else:  # Playwright would insert the text with no key event
            down, up = {"type": "keyDown", "key": key, "text": key}, {"type": "keyUp", "key": key}
            self._do(lambda: devtools.send("Input.dispatchKeyEvent", down))
            self._do(lambda: devtools.send("Input.dispatchKeyEvent", up))

    def click(self, point: Point) -> None:
        self._do(lambda: self._page.mouse.click(*point, delay=1000 * CLICK_HOLD_S))

    def scroll(self, point: Point, notches: int) -> None:
        self._do(lambda: self._page.mouse.move(*point))
        self._do(lambda: self._page.mouse.wheel(0, notches * _NOTCH_PX))

    def reload(self) -> None:
        self._try(lambda: self._page.reload(wait_until="commit"))

    def go_back(self) -> None:
        self._try(lambda: self._page.go_back(wait_until="commit"))
        if self.url == "about:blank":  # where Playwright's history starts
            self._try(lambda: self._page.go_forward(wait_until="commit"))

    def zoom_out(self) -> None:
        if size := self._page.viewport_size:
            larger = {side: round(size[side] * _ZOOM_STEP) for side in size}
            self._do(lambda: self._page.set_viewport_size(larger))

    def reopen(self) -> None:
        raise ScreenWithdrawnError(
            "the page is closed or cannot be played, and is not the bot's own"
        )

    def close(self) -> None:
        if self._size != self._page.viewport_size:
            self._try(lambda: self._page.set_viewport_size(self._size))


class AsyncPageScreen(PageScreen):
    """A page of Playwright's async API. It is made in its event loop, and played from a thread."""

    def __init__(self, page: Any) -> None:
        super().__init__(page)
        self._loop = asyncio.get_running_loop()
        self.is_withdrawn = False

    def _call(self, work: Callable[[], Any]) -> Any:
        if self.is_withdrawn:
            raise ScreenWithdrawnError("the call was cancelled")
        return asyncio.run_coroutine_threadsafe(work(), self._loop).result()


def screen_of(page: Any) -> PageScreen:
    """A synchronous page as a screen. One that is a screen already stays as it is."""
    if isinstance(page, PageScreen):
        return page
    if inspect.iscoroutinefunction(page.screenshot):
        raise InputError("this page is asynchronous: use `await autosolver.play_async(page)`")
    return PageScreen(page)


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
