"""`autosolver.play`."""

import asyncio
import contextlib
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autosolver.api.listener import Listener
from autosolver.api.run import Run
from autosolver.api.visit import Target
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult
from autosolver.errors import InputError, choice_of
from autosolver.game.rules import Rule, mode_of
from autosolver.game.words.given import Words, given_words
from autosolver.game.words.languages import AUTO, ENGLISH
from autosolver.practice.server import PracticeServer
from autosolver.screen.address import normal_url
from autosolver.screen.base import ScreenKind
from autosolver.screen.browser import BrowserOptions
from autosolver.screen.playwright_page import AsyncPageScreen, PageScreen, is_async
from autosolver.strategy.registry import DEFAULT
from autosolver.trace.history import PRACTICE
from autosolver.trace.live import LiveView

if TYPE_CHECKING:
    from playwright import async_api, sync_api

Folder = str | os.PathLike[str]


def play(
    url: "str | Sequence[str] | sync_api.Page | PageScreen | None" = None,
    games: int = 1,
    *,
    time_limit: float | None = None,
    record: Folder | None = None,
    watch: bool = False,
    screen: str | None = None,
    attach: bool = False,
    browser: str | None = None,
    browser_arg: Sequence[str] = (),
    browser_profile: Folder | None = None,
    click: Sequence[str] = (),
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
    seed: int | None = None,
    _listener: Listener | None = None,
) -> list[GameResult]:
    """Play at a URL, at several, or on a Playwright page, which is left open. One result a game.

    With no URL it plays the practice clone. The options are those of `autosolver play`.
    """
    targets, listener = _targets(url), _listener or Listener()
    if attach and (targets or screen not in (None, ScreenKind.DESKTOP)):
        raise InputError("--attach plays on the desktop, in a window that is open: give no URL")
    _check_limits(games, time_limit, len(targets))
    is_practice, is_auto = not (targets or attach), lang.lower() == AUTO
    with contextlib.ExitStack() as stack:
        words = given_words(ENGLISH.code if is_auto else lang, allowed, answers, exclude)
        source = stack.enter_context(words)
        options = PlayOptions(
            source,
            length,
            choice_of(Rule, rule),
            mode_of(hard, ultra_hard),
            strategy,
            source.fold(opener) if opener else None,
            seed,
            games,
            choice_of(ScreenKind, screen) if screen else None,
            BrowserOptions(browser, _texts(browser_arg), _path(browser_profile)),
            profile,
            _texts(click),
            learn=learn and not is_practice,  # the practice clone has a new port each time
            record=_path(record),
            finds_language=is_auto and not (source.allowed or source.answers or is_practice),
        )
        if is_practice:
            server = stack.enter_context(PracticeServer(source))
            known = None if options.rule == Rule.AUTO else options.rule.value
            targets = [server.url(seed=seed, length=length, rule=known, mode=options.mode.value)]
        view = stack.enter_context(LiveView()) if watch else None
        if view:
            listener.warn(f"watch at {view.url}")
        run = Run(options, listener, view)
        run.play(targets or [None], time_limit or math.inf, PRACTICE * is_practice)
    return run.results


async def play_async(page: "async_api.Page", games: int = 1, **options: Any) -> list[GameResult]:
    """`play`, on a page of Playwright's async API, which is the one that works in a notebook."""
    screen = AsyncPageScreen(page)
    try:
        return await asyncio.to_thread(play, screen, games, **options)
    finally:
        screen.is_withdrawn = True


def _targets(url: object) -> list[Target]:
    if isinstance(url, PageScreen):
        return [url]
    if hasattr(url, "screenshot"):
        if is_async(url):
            raise InputError("this page is asynchronous: use `await autosolver.play_async(page)`")
        return [PageScreen(url)]
    urls = url if isinstance(url, list | tuple) else [] if url is None else [url]
    if not all(isinstance(each, str | os.PathLike) for each in urls):
        raise InputError(f"{url!r} is neither a URL, a list of them, nor a Playwright page")
    return [normal_url(str(each)) for each in urls]


def _check_limits(games: int, time_limit: float | None, sites: int) -> None:
    if games < 0:
        raise InputError(f"games must be 0 or more, not {games}")
    if time_limit is not None and not time_limit > 0:
        raise InputError(f"the time limit must be more than 0 seconds, not {time_limit}")
    if sites > 1 and not (games or time_limit):
        raise InputError("--games 0 would never leave the first URL: give a --time-limit to share")


def _texts(texts: Sequence[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)


def _path(folder: Folder | None) -> Path | None:
    return None if folder is None else Path(folder)
