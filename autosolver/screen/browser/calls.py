"""Calls into Playwright, whose synchronous and asynchronous pages are driven by the same code."""

import contextlib
import inspect
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from playwright.sync_api import Error

Work = Callable[[], Any]
"""One call of Playwright's, which gives its result or, on an asynchronous page, an awaitable."""

TIMEOUT_MS = 8_000
"""The timeout of each call of Playwright's that takes one."""
HUNG_S = 10.0
"""A call's usual deadline: a page that has not answered for this long is frozen."""
PREPARE_S = 120.0
"""The deadline of the user's own `prepare`."""


class Caller(Protocol):
    """Does some work on Playwright's thread, or raises BrowserGoneError if that takes too long."""

    def __call__(self, work: Work, limit_s: float | None = None) -> Any: ...


def quietly(work: Work) -> Awaitable[None] | None:
    """Do some work in an event handler, where a page that has gone meanwhile is no failure."""
    with contextlib.suppress(Error):
        if inspect.isawaitable(result := work()):
            return _awaited(result)
    return None


async def _awaited(result: Awaitable[object]) -> None:
    with contextlib.suppress(Error):
        await result
