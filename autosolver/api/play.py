"""`autosolver.play`: one site after another within a time limit, with every game in the history."""

import contextlib
import math
import shlex
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from autosolver.api.request import Request, options_of
from autosolver.api.sites import AddedSite, added_sites
from autosolver.api.visit import Destination, destinations, open_session, practice_url, url_of
from autosolver.bot.events import Event, GameOver, Note, Subscriber, Visit, log, stream
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult, Outcome, now
from autosolver.errors import AutosolverError, InputError, MachineError
from autosolver.screen.address import site_address
from autosolver.screen.base import ScreenKind, ScreenWithdrawnError
from autosolver.trace import history

if TYPE_CHECKING:
    from playwright import async_api, sync_api

    from autosolver.screen.page import CallersScreen


def play(
    url: "str | Sequence[str] | sync_api.Page | CallersScreen | None" = None,
    games: int | None = None,
    *,
    saved: bool = False,
    **options: Any,
) -> list[GameResult]:
    """Play at a URL, at several, or on a Playwright page, which is left open. One result a game.

    With no URL it plays the practice clone. The options are those of `autosolver play`, as in
    `time_limit=60` or `learn=False`, and `prepare`, a function that gets the page after each load.
    """
    return play_sites(url, options if games is None else {"games": games, **options}, log, saved)


async def play_async(page: "async_api.Page", games: int = 1, **options: Any) -> list[GameResult]:
    """`play`, on a page of Playwright's async API, which is the one that works in a notebook."""
    import asyncio

    from autosolver.screen.page import AsyncCallersScreen

    screen = AsyncCallersScreen(page)
    try:
        return await asyncio.to_thread(play, screen, games, **options)
    finally:
        screen.is_withdrawn = True


def play_sites(
    url: object, given: Mapping[str, Any], subscriber: Subscriber, saved: bool = False
) -> list[GameResult]:
    """Play each site with the options that were given, and for the rest with its kept ones.

    What is wrong with one site becomes a failed game, so that the others are still played.
    """
    request, targets, added = Request(**given), destinations(url), added_sites()
    if saved and not added:
        raise InputError("no site has been added: see `autosolver sites add --help`")
    targets += [site.url for site in added.values() if saved and site.url not in targets]
    _check(request, targets)
    is_practice = not (targets or request.attach)
    options = options_of(request, is_practice)
    results: list[GameResult] = []
    with contextlib.ExitStack() as cleanup:
        emit = _event_stream(cleanup, results, subscriber, request.watch)
        targets = [practice_url(cleanup, options)] if is_practice else targets or [None]
        end_s = time.monotonic() + (request.time_limit or math.inf)
        for done, target in enumerate(targets):
            address = url_of(target) and site_address(url_of(target))
            emit(Visit(history.PRACTICE if is_practice else address or history.WINDOW))
            site, earlier, started = added.get(address), len(results), now()
            try:
                own = Request(**{**asdict(site.options), **given}) if site else request
                _check(own, targets)
                shares = 1 if own.games else len(targets) - done  # sites with no end share the time
                limit_s = min((end_s - time.monotonic()) / shares, own.time_limit or math.inf)
                _play_site(target, options_of(own) if site else options, limit_s, emit)
            except AutosolverError as error:
                if _ends_the_run(error, site, is_alone=len(targets) == 1):
                    raise
                if not (results[earlier:] and results[-1].reason.startswith(str(error))):
                    failure = _failure(error, url_of(target), site, options)
                    emit(GameOver(replace(failure, started=started)))
    return results


def _check(request: Request, targets: list[Destination]) -> None:
    if request.attach and (any(targets) or request.screen not in (None, ScreenKind.DESKTOP)):
        raise InputError("--attach plays on the desktop, in a window that is open: give no URL")
    if request.attach and request.prepare:
        raise InputError("`prepare` needs a Playwright page, and --attach has none")
    if len(targets) > 1 and not (request.games or request.time_limit):
        raise InputError("--games 0 would never leave the first URL: give a --time-limit to share")


def _event_stream(
    cleanup: contextlib.ExitStack, results: list[GameResult], subscriber: Subscriber, watch: bool
) -> Callable[[Event], None]:
    """A function that hands events to the results, the history, any live page and a subscriber."""

    def collect(event: Event) -> None:
        if isinstance(event, GameOver):
            results.append(event.game)

    writer = cleanup.enter_context(contextlib.closing(history.HistoryWriter(subscriber)))
    if not watch:
        return stream(collect, writer, subscriber)
    from autosolver.trace.live import LiveView

    view = cleanup.enter_context(LiveView())
    subscriber(Note(f"watch at {view.url}", is_warning=True))
    return stream(collect, writer, view, subscriber)


def _play_site(target: Destination, options: PlayOptions, limit_s: float, emit: Subscriber) -> None:
    """Play one site. A further game is begun only if the longest so far would end in time."""
    if limit_s <= 0:
        raise AutosolverError("the time limit was reached before this site's turn")
    deadline_s, began_s, longest_s = time.monotonic() + limit_s, math.inf, 0.0

    def is_short_of_time() -> bool:
        nonlocal began_s, longest_s
        now_s = time.monotonic()
        began_s, longest_s = now_s, max(longest_s, now_s - began_s)
        if is_short := longest_s > max(deadline_s - now_s, 0):
            emit(Note("stopping: the time limit leaves too little for another game"))
        return is_short

    with open_session(target, options, emit) as session:
        session.play(is_short_of_time, deadline_s)


def _ends_the_run(error: AutosolverError, site: AddedSite | None, is_alone: bool) -> bool:
    """Whether an error would hit every site, or is a fault in the set-up of the only one."""
    if isinstance(error, MachineError):
        own = site.options if site else Request()
        return is_alone or not (own.screen or own.browser or own.browser_arg or own.browser_profile)
    return isinstance(error, ScreenWithdrawnError) or (is_alone and isinstance(error, InputError))


def _failure(
    error: AutosolverError, url: str, site: AddedSite | None, options: PlayOptions
) -> GameResult:
    """The result for a site that could not be played."""
    if site and isinstance(error, InputError | MachineError):
        advice = f"See what is kept for it: autosolver sites show {shlex.quote(url)}"
    else:
        advice = options.advice(url, "Play it by itself", ())
    return GameResult(
        Outcome.FAILED, reason=str(error), advice=advice, url=url, strategy=options.strategy
    )
