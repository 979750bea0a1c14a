"""A visit to one site: the screen opened, and a session begun on it.

Vision and the model are imported only once the browser has been started, to load while it does.
"""

import contextlib
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from autosolver.bot.events import Note, Subscriber, stream
from autosolver.bot.options import PlayOptions
from autosolver.errors import InputError
from autosolver.game.rules import Rule
from autosolver.screen.address import normal_url, without_login
from autosolver.screen.base import Screen
from autosolver.screen.launch import attach_screen, default_kind, open_screen

if TYPE_CHECKING:
    from autosolver.bot.session import Session
    from autosolver.screen.page import CallersScreen

Destination: TypeAlias = "str | CallersScreen | None"
"""A URL in its normal form, the user's own Playwright page, or None for a window that is open."""


def destinations(url: object) -> list[Destination]:
    """Where to play, from what a caller gave."""
    if isinstance(url, Screen) or hasattr(url, "screenshot"):
        from autosolver.screen.page import screen_of

        return [screen_of(url)]
    urls = url if isinstance(url, list | tuple) else [] if url is None else [url]
    if not all(isinstance(each, str | os.PathLike) for each in urls):
        raise InputError(f"{url!r} is neither a URL, a list of them, nor a Playwright page")
    return [normal_url(str(each)) for each in urls]


def url_of(target: Destination) -> str:
    """A destination's URL without any log-in name, or nothing for a window."""
    return without_login(target if isinstance(target, str) else target.url) if target else ""


def practice_url(cleanup: contextlib.ExitStack, options: PlayOptions) -> str:
    """The address of a practice clone that is served until `cleanup` ends."""
    from autosolver.practice.server import PracticeServer

    server = cleanup.enter_context(PracticeServer(options.source))
    rule = None if options.rule == Rule.AUTO else options.rule.value
    return server.url(seed=options.seed, length=options.length, rule=rule, mode=options.mode.value)


@contextlib.contextmanager
def open_session(
    target: Destination, options: PlayOptions, subscriber: Subscriber
) -> "Iterator[Session]":
    """Open a session. Its events are learned from and recorded, and then go to a subscriber."""
    url, emit = url_of(target), stream(subscriber)
    with _open_screen(target, options, lambda text: emit(Note(text))) as screen:
        from autosolver.bot.memory import Memory
        from autosolver.bot.session import Session
        from autosolver.trace.recorder import Recorder

        memory = Memory(url, options, emit)
        site = replace(memory.site(), url=url)
        yield Session(screen, site, options, stream(memory, Recorder(options, emit), subscriber))


def _open_screen(target: Destination, options: PlayOptions, tell: Callable[[str], None]) -> Screen:
    alphabet, kind = options.source.alphabet, options.screen or default_kind()
    if isinstance(target, str):
        return open_screen(kind, target, options.browser, alphabet, tell)
    if target:
        return target.open(options.browser.prepare)
    from autosolver.vision.boards.grids import find_boards

    return attach_screen(alphabet, tell, lambda frame: bool(find_boards(frame)))
