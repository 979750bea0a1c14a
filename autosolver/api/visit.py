"""A visit to one site: the options checked, the screen opened, a session begun on it.

Vision and the model are imported only once the browser has been started, to load while it does.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from autosolver.api.listener import Listener
from autosolver.bot.options import PlayOptions
from autosolver.errors import InputError
from autosolver.screen.address import site_address, unreachable_because
from autosolver.screen.base import Screen
from autosolver.screen.launch import attach_screen, default_kind, open_screen
from autosolver.strategy.registry import load_strategy

if TYPE_CHECKING:
    from autosolver.bot.session import Session
    from autosolver.screen.playwright_page import PageScreen

Target: TypeAlias = "str | PageScreen | None"
"""A URL, the user's own Playwright page, or None for a window that the user has open."""


def url_of(target: Target) -> str:
    return target if isinstance(target, str) else target.url if target else ""


@contextlib.contextmanager
def open_session(target: Target, options: PlayOptions, listener: Listener) -> "Iterator[Session]":
    """A session on the target, until the block ends. A URL must be in its normal form."""
    url, length = url_of(target), _check(options)
    with _open(target, options, listener) as screen:
        from autosolver.api.keeper import Keeper
        from autosolver.bot.session import Session

        keeper = Keeper(url, options, listener)
        site = keeper.recalled_site(length)
        if site.source.alphabet != options.source.alphabet:
            screen.lay_out(site.source.alphabet)
        if target == url and (cause := unreachable_because(url, options.browser.arguments)):
            site = replace(site, unreachable=f"cannot reach {site_address(url)}: {cause}")
        yield Session(screen, site, options, keeper)


def _check(options: PlayOptions) -> int:
    """The length to start from. What is wrong with the options is said before a browser starts."""
    length = options.source.lexicon(options.length).length
    load_strategy(options.strategy)
    if options.profile:
        from autosolver.vision.colours.profile import load_profile

        load_profile(options.profile)
    if blank := [label for label in options.clicks if not any(map(str.isalnum, label))]:
        raise InputError(f"--click needs a label with letters or digits in it, not {blank[0]!r}")
    if options.opener and not set(options.opener) <= set(options.source.alphabet):
        raise InputError(f"the opener {options.opener!r} has letters outside the alphabet")
    return length


def _open(target: Target, options: PlayOptions, listener: Listener) -> Screen:
    alphabet = options.source.alphabet
    if isinstance(target, Screen):
        return target
    if target is None:
        from autosolver.vision.boards.grids import find_boards

        return attach_screen(alphabet, listener.tell, lambda frame: bool(find_boards(frame)))
    kind = options.screen or default_kind()
    return open_screen(kind, target, options.browser, alphabet, listener.tell)
