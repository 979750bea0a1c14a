"""Calls into Playwright, whose synchronous and asynchronous pages are driven by the same code."""

import contextlib
import inspect
from collections.abc import Awaitable, Callable
from typing import Any

from playwright.sync_api import Error

Work = Callable[[], Any]
"""One call of Playwright's, which gives its result or, on an asynchronous page, an awaitable."""

Caller = Callable[[Work], Any]
"""Does some work on the thread that Playwright needs, within a deadline, and gives its result."""

TIMEOUT_MS = 8_000
"""For any one call of Playwright's that takes a timeout."""
HUNG_S = 10.0
"""A page that has not answered for this long is frozen."""


def quietly(work: Work) -> Awaitable[None] | None:
    """Do some work in an event handler, where a page that has gone meanwhile is no failure."""
    with contextlib.suppress(Error):
        if inspect.isawaitable(result := work()):
            return _awaited(result)
    return None


async def _awaited(result: Awaitable[object]) -> None:
    with contextlib.suppress(Error):
        await result


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
