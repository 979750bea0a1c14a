"""`autosolver.play`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from autosolver.api.request import Folder, Request
from autosolver.api.run import run
from autosolver.bot.events import log
from autosolver.bot.result import GameResult
from autosolver.game.words.builtin.languages import AUTO
from autosolver.game.words.given import Words
from autosolver.strategy.registry import DEFAULT

if TYPE_CHECKING:
    from playwright import async_api, sync_api

    from autosolver.screen.page import CallersScreen


def play(
    url: "str | Sequence[str] | sync_api.Page | CallersScreen | None" = None,
    games: int = 1,
    *,
    saved: bool = False,
    time_limit: float | None = None,
    record: Folder | None = None,
    watch: bool = False,
    screen: str | None = None,
    attach: bool = False,
    browser: str | None = None,
    browser_arg: Sequence[str] = (),
    browser_profile: Folder | None = None,
    click: Sequence[str] = (),
    step: Sequence[str] = (),
    prepare: Callable[[Any], object] | None = None,
    pixels_only: bool = False,
    profile: str | None = None,
    learn: bool = True,
    allowed: Words | None = None,
    answers: Words | None = None,
    exclude: Words | None = None,
    lang: str = AUTO,
    length: int | None = None,
    rule: str = "auto",
    hard: bool = False,
    ultra_hard: bool = False,
    strategy: str = DEFAULT,
    opener: str | None = None,
    opening: str | Sequence[str] | None = None,
    seed: int | None = None,
) -> list[GameResult]:
    """Play at a URL, at several, or on a Playwright page, which is left open. One result a game.

    With no URL it plays the practice clone. The options are those of `autosolver play`, and
    `prepare` is called with the Playwright page after each load.
    """
    arguments, usual = dict(locals()), Request()
    given = {
        n: arguments[n] for n in Request.__struct_fields__ if arguments[n] is not getattr(usual, n)
    }
    return run(url, given, log, saved)


async def play_async(page: "async_api.Page", games: int = 1, **options: Any) -> list[GameResult]:
    """`play`, on a page of Playwright's async API, which is the one that works in a notebook."""
    import asyncio

    from autosolver.screen.page import AsyncCallersScreen

    screen = AsyncCallersScreen(page)
    try:
        return await asyncio.to_thread(play, screen, games, **options)
    finally:
        screen.is_withdrawn = True
