"""What `play` and `audit` share: where to play, in which browser, and with which words."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from autosolver.api.visit import Target
from autosolver.bot.options import PlayOptions
from autosolver.errors import InputError, choice_of
from autosolver.game.rules import Rule
from autosolver.game.words.builtin.arithmetic import EQUATIONS
from autosolver.game.words.builtin.languages import AUTO, ENGLISH
from autosolver.game.words.given import Words, given_words
from autosolver.screen.address import normal_url
from autosolver.screen.base import Screen, ScreenKind
from autosolver.screen.browser import BrowserOptions

Folder = str | os.PathLike[str]


def targets_of(url: object) -> list[Target]:
    if isinstance(url, Screen) or hasattr(url, "screenshot"):
        from autosolver.screen.playwright_page import screen_of

        return [screen_of(url)]
    urls = url if isinstance(url, list | tuple) else [] if url is None else [url]
    if not all(isinstance(each, str | os.PathLike) for each in urls):
        raise InputError(f"{url!r} is neither a URL, a list of them, nor a Playwright page")
    return [normal_url(str(each)) for each in urls]


def setting(
    cleanup: contextlib.ExitStack,
    is_practice: bool,
    *,
    record: Folder | None = None,
    screen: str | None = None,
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
) -> PlayOptions:
    is_auto = lang.lower() == AUTO
    is_open = is_auto or lang.lower() == EQUATIONS.base  # the site shows which signs it has
    words = given_words(ENGLISH.code if is_auto else lang, allowed, answers, exclude)
    source = cleanup.enter_context(words)
    return PlayOptions(
        source,
        length,
        screen=choice_of(ScreenKind, screen) if screen else None,
        browser=BrowserOptions(browser, _texts(browser_arg), _path(browser_profile)),
        profile=profile,
        clicks=_texts(click),
        learn=learn and not is_practice,  # the practice clone has a new port each time
        record=_path(record),
        finds_language=is_open and not (source.allowed or source.answers or is_practice),
    )


def practice_url(cleanup: contextlib.ExitStack, options: PlayOptions) -> str:
    from autosolver.practice.server import PracticeServer

    server = cleanup.enter_context(PracticeServer(options.source))
    rule = None if options.rule == Rule.AUTO else options.rule.value
    return server.url(seed=options.seed, length=options.length, rule=rule, mode=options.mode.value)


def _texts(texts: Sequence[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)


def _path(folder: Folder | None) -> Path | None:
    return None if folder is None else Path(folder)
