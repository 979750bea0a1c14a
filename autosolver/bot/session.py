"""Setting a run up: the options checked, the profile recalled, the screen opened and closed."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from autosolver.bot.memory import recall, site_address
from autosolver.bot.options import PlayOptions
from autosolver.bot.recorder import Recorder
from autosolver.bot.run import Listener, Run
from autosolver.errors import InputError
from autosolver.screen.address import normal_url, unreachable_because
from autosolver.screen.base import Screen
from autosolver.screen.launch import attach_screen, default_kind, open_screen
from autosolver.strategy.registry import load_strategy
from autosolver.vision.boards.grids import find_boards
from autosolver.vision.colours.profile import Profile, load_profile


def play_site(url: str | None, options: PlayOptions, listener: Listener) -> None:
    """Play at `url`, or with None in a window that the user has open."""
    with open_run(url, options, listener) as run:
        run.play()


@contextlib.contextmanager
def open_run(url: str | None, options: PlayOptions, listener: Listener) -> Iterator[Run]:
    url = None if url is None else normal_url(url)
    _check(options)
    remember = options.learn and url is not None
    profile = recall(url, listener.tell) if url and remember else Profile("unsaved")
    if options.profile:
        given = load_profile(options.profile)
        profile = replace(profile, swatches=given.swatches, site={**given.site, **profile.site})
    recorder = Recorder(options, site_address(url) if url else "")
    with _open(url, options, listener) as screen:
        run = Run(screen, options, profile, recorder, listener, remember)
        if url and (cause := unreachable_because(url, options.browser.arguments)):
            run.unreachable = f"cannot reach {site_address(url)}: {cause}"
        yield run


def _check(options: PlayOptions) -> None:
    """Whatever is wrong with the options is said before a browser starts."""
    options.source.lexicon(options.length)
    load_strategy(options.strategy)
    if options.opener and not set(options.opener) <= set(options.source.alphabet):
        raise InputError(f"the opener {options.opener!r} has letters outside the alphabet")


def _open(url: str | None, options: PlayOptions, listener: Listener) -> Screen:
    alphabet = options.source.alphabet
    if url is None:
        return attach_screen(alphabet, listener.tell, lambda frame: bool(find_boards(frame)))
    kind = options.screen or default_kind()
    return open_screen(kind, url, options.browser, alphabet, listener.tell)
