"""A run: one site after another within a time limit, with every game put in the history."""

import contextlib
import math
import shlex
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from autosolver.api.request import Request, options_of
from autosolver.api.sites import KeptSite, kept_sites
from autosolver.api.visit import Destination, open_session, practice_url, targets_of, url_of
from autosolver.bot.events import Event, GameOver, Note, Subscriber, Visit, stream
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult, Outcome, now
from autosolver.errors import AutosolverError, InputError, MachineError
from autosolver.screen.address import site_address
from autosolver.screen.base import ScreenKind, ScreenWithdrawnError
from autosolver.trace import history


def run(
    url: object, given: Mapping[str, Any], read: Subscriber, saved: bool = False
) -> list[GameResult]:
    """Play with the options that were given, and for the rest each site's kept ones."""
    request, targets, kept = Request(**given), targets_of(url), kept_sites()
    if saved and not kept:
        raise InputError("no site has been added: see `autosolver sites add --help`")
    targets += [site.url for site in kept.values() if saved and site.url not in targets]
    _check(request, targets)
    is_practice = not (targets or request.attach)
    with contextlib.ExitStack() as stack:
        options = options_of(request, is_practice)
        turns = _Turns(stack, read, request.watch)
        targets = [practice_url(stack, options)] if is_practice else targets or [None]
        end_s = time.monotonic() + (request.time_limit or math.inf)
        for done, target in enumerate(targets):
            address = url_of(target) and site_address(url_of(target))
            turns.emit(Visit(history.PRACTICE if is_practice else address or history.WINDOW))
            site = kept.get(address)
            with turns.of_one_site(url_of(target), options, site, is_alone=len(targets) == 1):
                own = Request(**{**site.options, **given}) if site else request
                _check(own, targets)
                shares = 1 if own.games else len(targets) - done  # sites with no end share the time
                limit_s = min((end_s - time.monotonic()) / shares, own.time_limit or math.inf)
                turns.play(target, options_of(own) if site else options, limit_s)
    return turns.results


def _check(request: Request, targets: list[Destination]) -> None:
    if request.attach and (any(targets) or request.screen not in (None, ScreenKind.DESKTOP)):
        raise InputError("--attach plays on the desktop, in a window that is open: give no URL")
    if request.attach and request.prepare:
        raise InputError("`prepare` needs a Playwright page, and --attach has none")
    if len(targets) > 1 and not (request.games or request.time_limit):
        raise InputError("--games 0 would never leave the first URL: give a --time-limit to share")


class _Turns:
    """The sites' turns, whose events go to the history, to any live page, and then to a reader."""

    def __init__(self, stack: contextlib.ExitStack, read: Subscriber, is_watched: bool) -> None:
        self.results: list[GameResult] = []
        self._longest_s, self._began_s = 0.0, time.monotonic()
        writer = history.HistoryWriter(lambda text: self.emit(Note(text, is_warning=True)))
        readers: list[Subscriber] = [self._note, stack.enter_context(contextlib.closing(writer))]
        if is_watched:
            from autosolver.trace.live import LiveView

            readers.append(view := stack.enter_context(LiveView()))
            read(Note(f"watch at {view.url}", is_warning=True))
        self.emit: Callable[[Event], None] = stream(*readers, read)

    def _note(self, event: Event) -> None:
        if isinstance(event, GameOver):
            self.results.append(event.game)
            self._longest_s = max(self._longest_s, time.monotonic() - self._began_s)
            self._began_s = time.monotonic()

    def play(self, target: Destination, options: PlayOptions, limit_s: float) -> None:
        """Play one site. A further game is begun only if the longest so far would end in time."""
        deadline_s = time.monotonic() + limit_s
        if limit_s <= 0:
            raise AutosolverError("the time limit was reached before this site's turn")

        def is_short_of_time() -> bool:
            if is_short := 0 < self._longest_s > deadline_s - time.monotonic():
                self.emit(Note("stopping: the time limit leaves too little for another game"))
            return is_short

        with open_session(target, options, self.emit) as session:
            self._longest_s, self._began_s = 0.0, time.monotonic()
            session.play(is_short_of_time, deadline_s)

    @contextlib.contextmanager
    def of_one_site(
        self, url: str, options: PlayOptions, site: KeptSite | None, is_alone: bool
    ) -> Iterator[None]:
        """Turn what is wrong with one site into a failed game, so that the others are played."""
        first, started = len(self.results), now()
        try:
            yield
        except AutosolverError as error:
            is_of_setup = isinstance(error, InputError | MachineError)
            is_of_all = isinstance(error, MachineError) and not (site and site.has_own_browser)
            if is_of_all or isinstance(error, ScreenWithdrawnError) or (is_alone and is_of_setup):
                raise
            if any(game.reason.startswith(str(error)) for game in self.results[first:][-1:]):
                return
            if site and is_of_setup:
                advice = f"See what is kept for it: autosolver sites show {shlex.quote(url)}"
            else:
                advice = options.advice(url, "Play it by itself", ())
            failed = GameResult(Outcome.FAILED, reason=str(error), advice=advice)
            self.emit(
                GameOver(replace(failed, url=url, started=started, strategy=options.strategy))
            )
