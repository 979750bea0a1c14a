"""Screens on which Playwright takes the screenshots and sends the keys."""

import asyncio
import contextlib
import inspect
from collections.abc import Callable
from typing import Any, Self, cast

import cv2
import numpy as np

from autosolver.errors import InputError
from autosolver.screen.base import (
    CLICK_HOLD_S,
    BrowserGoneError,
    Clock,
    Key,
    Point,
    Screen,
    ScreenWithdrawnError,
)
from autosolver.screen.browser import calls
from autosolver.screen.browser.calls import TIMEOUT_MS, Work
from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.browser.own import OwnBrowser
from autosolver.screen.browser.tab import PageTab
from autosolver.screen.processes import scratch_folder
from autosolver.vision.geometry import Frame

_SCREENSHOT_TIMEOUTS_MS = (1_500, 3_000)
"""For the first tries, as a screenshot that is asked for as the page is left may never come."""
_NOTCH_PX = 100
_ZOOM_STEP = 1.15


class PageScreen(Screen):
    """A Playwright page as a screen."""

    tab: PageTab

    @property
    def _page(self) -> Any:
        return self.tab.page

    def capture(self) -> Frame:
        def shot(timeout_ms: int) -> Work:
            return lambda: self._page.screenshot(caret="initial", scale="css", timeout=timeout_ms)

        quick = (self.tab.attempt(shot(timeout_ms)) for timeout_ms in _SCREENSHOT_TIMEOUTS_MS)
        png = next(filter(None, quick), None) or self.tab.do(shot(TIMEOUT_MS))
        return cast("Frame", cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB))

    def title(self) -> str:
        return self.tab.attempt(self._page.title) or ""

    def press(self, key: str) -> None:
        if isinstance(key, Key) or key.isascii():
            name = key.value.capitalize() if isinstance(key, Key) else key
            self.tab.do(lambda: self._page.keyboard.press(name))
        elif devtools := self.tab.devtools:  # Playwright would insert the text with no key event
            down, up = {"type": "keyDown", "key": key, "text": key}, {"type": "keyUp", "key": key}
            self.tab.do(lambda: devtools.send("Input.dispatchKeyEvent", down))
            self.tab.do(lambda: devtools.send("Input.dispatchKeyEvent", up))
        else:
            self.tab.do(lambda: self._page.keyboard.type(key))

    def click(self, point: Point) -> None:
        self.tab.do(lambda: self._page.mouse.click(*point, delay=1000 * CLICK_HOLD_S))

    def scroll(self, point: Point, notches: int) -> None:
        self.tab.do(lambda: self._page.mouse.move(*point))
        self.tab.do(lambda: self._page.mouse.wheel(0, notches * _NOTCH_PX))

    def zoom_out(self) -> None:
        if size := self._page.viewport_size:
            larger = {side: round(size[side] * _ZOOM_STEP) for side in size}
            self.tab.do(lambda: self._page.set_viewport_size(larger))


class HeadlessScreen(PageScreen):
    """The headless screen: the bot's own browser, with no window."""

    def __init__(self, url: str, options: BrowserOptions) -> None:
        super().__init__()
        with self._opening():
            self._browser = OwnBrowser(url, options, scratch_folder(self._cleanup))
            self._cleanup.callback(self._browser.close)

    @property
    def tab(self) -> PageTab:  # type: ignore[override]  # it is waited for
        return self._browser.tab

    def reopen(self) -> None:
        self._browser.restart()


class _ServingClock(Clock):
    """A clock that sleeps inside Playwright, which serves the page's requests only then."""

    def __init__(self, tab: PageTab) -> None:
        super().__init__()
        self._tab = tab

    def sleep(self, seconds: float) -> None:
        if seconds:
            self._tab.do(lambda: self._tab.page.wait_for_timeout(1000 * seconds))


class CallersScreen(PageScreen):
    """A page that the caller has opened, and that stays open. It is played on their thread."""

    def __init__(self, page: Any) -> None:
        self._own_page, self._size, self.url = page, page.viewport_size, str(page.url)

    def open(self, prepare: Callable[[Any], object] | None) -> Self:
        """Begin to watch the page. `prepare` is called with it now, and after each load."""
        self.tab = PageTab(self._own_page, self._call, self.url, prepare)
        self.clock = _ServingClock(self.tab)
        self.tab.watch()
        return self

    def _call(self, work: Work, limit_s: float | None = None) -> Any:
        """Do some work, and cancel it in Playwright's loop if it is late: keys take no timeout."""
        older = asyncio.all_tasks()

        def cancel() -> None:
            for task in asyncio.all_tasks() - older:
                task.cancel()

        timer = asyncio.get_running_loop().call_later(limit_s or calls.HUNG_S, cancel)
        try:
            return work()
        except asyncio.CancelledError as error:
            raise BrowserGoneError("the page does not answer") from error
        finally:
            timer.cancel()

    def reopen(self) -> None:
        raise ScreenWithdrawnError("the page is closed or frozen, and is not the bot's own")

    def close(self) -> None:
        with contextlib.suppress(BrowserGoneError):
            self.tab.close()
            if self._size != self._page.viewport_size:
                self.tab.attempt(lambda: self._page.set_viewport_size(self._size))


class AsyncCallersScreen(CallersScreen):
    """A page of Playwright's async API. It is made in its event loop, and played from a thread."""

    def __init__(self, page: Any) -> None:
        super().__init__(page)
        self._loop = asyncio.get_running_loop()
        self.is_withdrawn = False

    def _call(self, work: Work, limit_s: float | None = None) -> Any:
        async def in_loop() -> Any:
            result = work()
            return await result if inspect.isawaitable(result) else result

        bounded = asyncio.wait_for(in_loop(), limit_s or calls.HUNG_S)
        try:
            return asyncio.run_coroutine_threadsafe(bounded, self._loop).result(calls.PREPARE_S)
        except TimeoutError as error:
            raise BrowserGoneError("the page does not answer") from error

    def capture(self) -> Frame:
        if self.is_withdrawn:
            raise ScreenWithdrawnError("the call was cancelled")
        return super().capture()


def screen_of(page: Any) -> CallersScreen:
    """A synchronous Playwright page as a screen. One that is a screen already stays as it is."""
    if isinstance(page, CallersScreen):
        return page
    if inspect.iscoroutinefunction(page.screenshot):
        raise InputError("this page is asynchronous: use `await autosolver.play_async(page)`")
    return CallersScreen(page)
