"""A visit to one site: the profile recalled, the screen opened, each game kept."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from autosolver.api.listener import Listener
from autosolver.bot.actions import Assume, Click
from autosolver.bot.loop import Step
from autosolver.bot.memory import as_profile, recall, site_of
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult
from autosolver.bot.session import Session, turns
from autosolver.bot.state import Site, State
from autosolver.errors import InputError
from autosolver.game.words.builtin.languages import language_of
from autosolver.screen.address import site_address, unreachable_because, without_login
from autosolver.screen.base import Screen
from autosolver.screen.launch import attach_screen, default_kind, open_screen
from autosolver.screen.playwright_page import PageScreen
from autosolver.strategy.registry import load_strategy
from autosolver.trace.history import now
from autosolver.trace.recorder import Recorder
from autosolver.vision.boards.grids import find_boards
from autosolver.vision.colours.profile import Profile, load_profile, save_profile
from autosolver.vision.text import engine
from autosolver.vision.text.intents import is_label

Target = str | PageScreen | None
"""A URL, the user's own Playwright page, or None for a window that the user has open."""


class Keeper:
    """Looks on at a session: records it, saves the profile and tells the listener."""

    def __init__(self, url: str, options: PlayOptions, listener: Listener, remember: bool) -> None:
        self._recorder = Recorder(options, url and site_address(url))
        self._listener, self._remember = listener, remember
        self._url, self._strategy = without_login(url), options.strategy
        self.tell = listener.tell
        self._has_told_of_engine = False

    def begin(self, state: State) -> None:
        self._state, self._started = state, now()
        self._recorder.begin(state)

    def step(self, step: Step) -> None:
        judged = list(turns(self._state, step))
        self._state = step.state
        self._recorder.trace.add(step.transition, is_telling=bool(judged))
        action = step.transition.action
        if isinstance(action, Click):
            self._listener.click(action)
        if isinstance(action, Assume):
            name = language_of(action.lang).name
            self.tell(f"{action.reason}, the site seems to be in {name} (--lang {action.lang})")
        if engine.failure() and not self._has_told_of_engine:
            self._has_told_of_engine = True
            self._listener.warn(
                f"the text engine does not work ({engine.failure()}): no button will be clicked"
            )
        for turn in judged:
            self._listener.turn(turn)
        self._listener.step(step)

    def end(self, result: GameResult, site: Site, is_cut_short: bool) -> None:
        """The game is reported even if its recording cannot be written."""
        result = replace(result, url=self._url, started=self._started, strategy=self._strategy)
        if self._remember and result.guesses:
            try:
                save_profile(as_profile(site))
            except InputError as error:
                self._listener.warn(f"{error}: what is learned will not be kept")
                self._remember = False
        try:
            result = self._recorder.keep(result, is_cut_short)
        finally:
            self._listener.game(result)


def url_of(target: Target) -> str:
    return target.url if isinstance(target, PageScreen) else target or ""


@contextlib.contextmanager
def open_session(target: Target, options: PlayOptions, listener: Listener) -> Iterator[Session]:
    """A URL must be in its normal form."""
    url, length = url_of(target), _check(options)
    remember = options.learn and "://" in url
    profile = recall(url, listener.warn) if remember else Profile("unsaved")
    if options.profile:
        given = load_profile(options.profile)
        profile = replace(profile, swatches=given.swatches, site={**given.site, **profile.site})
    keeper = Keeper(url, options, listener, remember)
    site = site_of(profile, options.source, length, options.clicks, options.finds_language)
    site.source.lengths()
    with _open(target, options, site.source.alphabet, listener) as screen:
        if target == url and (cause := unreachable_because(url, options.browser.arguments)):
            site = replace(site, unreachable=f"cannot reach {site_address(url)}: {cause}")
        yield Session(screen, site, options, keeper)


def _check(options: PlayOptions) -> int:
    """Whatever is wrong with the options is said before a browser starts. Returns the length."""
    length = options.source.lexicon(options.length).length
    load_strategy(options.strategy)
    if blank := [label for label in options.clicks if not is_label(label, label)]:
        raise InputError(f"--click needs a label with letters or digits in it, not {blank[0]!r}")
    if options.opener and not set(options.opener) <= set(options.source.alphabet):
        raise InputError(f"the opener {options.opener!r} has letters outside the alphabet")
    return length


def _open(target: Target, options: PlayOptions, alphabet: str, listener: Listener) -> Screen:
    if isinstance(target, PageScreen):
        return target
    if target is None:
        return attach_screen(alphabet, listener.tell, lambda frame: bool(find_boards(frame)))
    kind = options.screen or default_kind()
    return open_screen(kind, target, options.browser, alphabet, listener.tell)
