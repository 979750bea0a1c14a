"""`autosolver.play`."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from autosolver.api.listener import Listener
from autosolver.api.run import Run
from autosolver.api.setting import Folder, practice_url, setting, targets_of
from autosolver.bot.result import GameResult
from autosolver.errors import InputError, choice_of
from autosolver.game.rules import Rule, mode_of
from autosolver.game.words.builtin.languages import AUTO
from autosolver.game.words.given import Words
from autosolver.screen.base import ScreenKind
from autosolver.strategy.opening import one_opener, opening_of
from autosolver.strategy.registry import DEFAULT
from autosolver.trace.history import PRACTICE

if TYPE_CHECKING:
    from playwright import async_api, sync_api

    from autosolver.screen.playwright_page import PageScreen
    from autosolver.trace.live import LiveView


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
    opening: str | Sequence[str] | None = None,
    seed: int | None = None,
    _listener: Listener | None = None,
) -> list[GameResult]:
    """Play at a URL, at several, or on a Playwright page, which is left open. One result a game.

    With no URL it plays the practice clone. The options are those of `autosolver play`.
    """
    targets, listener = targets_of(url), _listener or Listener()
    if attach and (targets or screen not in (None, ScreenKind.DESKTOP)):
        raise InputError("--attach plays on the desktop, in a window that is open: give no URL")
    _check_limits(games, time_limit, len(targets))
    is_practice = not (targets or attach)
    with contextlib.ExitStack() as stack:
        options = setting(
            stack, is_practice, record=record, screen=screen, browser=browser,
            browser_arg=browser_arg, browser_profile=browser_profile, click=click, profile=profile,
            learn=learn, allowed=allowed, answers=answers, exclude=exclude, lang=lang,
            length=length,
        )  # fmt: skip
        fold = options.source.fold
        options = replace(
            options,
            rule=choice_of(Rule, rule),
            mode=mode_of(hard, ultra_hard),
            strategy=strategy,
            opener=fold(one_opener(opener)) if opener else None,
            opening=opening_of(opening, fold, options.source.lexicon(length), opener),
            seed=seed,
            games=games,
        )
        targets = [practice_url(stack, options)] if is_practice else targets
        run = Run(options, listener, _live_view(stack, listener) if watch else None)
        run.play(targets or [None], time_limit or math.inf, PRACTICE * is_practice)
    return run.results


async def play_async(page: "async_api.Page", games: int = 1, **options: Any) -> list[GameResult]:
    """`play`, on a page of Playwright's async API, which is the one that works in a notebook."""
    import asyncio

    from autosolver.screen.playwright_page import AsyncPageScreen

    screen = AsyncPageScreen(page)
    try:
        return await asyncio.to_thread(play, screen, games, **options)
    finally:
        screen.is_withdrawn = True


def _live_view(cleanup: contextlib.ExitStack, listener: Listener) -> "LiveView":
    from autosolver.trace.live import LiveView

    view = cleanup.enter_context(LiveView())
    listener.warn(f"watch at {view.url}")
    return view


def _check_limits(games: int, time_limit: float | None, sites: int) -> None:
    if games < 0:
        raise InputError(f"games must be 0 or more, not {games}")
    if time_limit is not None and not time_limit > 0:
        raise InputError(f"the time limit must be more than 0 seconds, not {time_limit}")
    if sites > 1 and not (games or time_limit):
        raise InputError("--games 0 would never leave the first URL: give a --time-limit to share")
