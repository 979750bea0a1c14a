"""What a user asks of `play` or `audit`, and the same checked and turned into the bot's options."""

import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from autosolver.bot.options import PlayOptions
from autosolver.bot.steps import UserStep
from autosolver.errors import InputError, choice_of
from autosolver.game.rules import Rule, mode_of
from autosolver.game.words.builtin.arithmetic import DIGITS, EQUATIONS
from autosolver.game.words.builtin.languages import AUTO, ENGLISH
from autosolver.game.words.lists.reader import Words
from autosolver.game.words.sources import WordSource
from autosolver.screen.base import ScreenKind
from autosolver.screen.browser.options import BrowserOptions
from autosolver.strategy.opening import one_opener, opening_of
from autosolver.strategy.registry import DEFAULT, load_strategy

Folder = str | os.PathLike[str]
_WRITTEN = (str, int, float, os.PathLike)
"""The kinds of value that a command line can hold."""


class Request(Struct, kw_only=True):
    """The options of `play`, as they were given."""

    games: int = 1
    time_limit: float | None = None
    record: Folder | None = None
    watch: bool = False
    screen: str | None = None
    attach: bool = False
    browser: str | None = None
    browser_arg: Sequence[str] = ()
    browser_profile: Folder | None = None
    click: Sequence[str] = ()
    step: Sequence[str] = ()
    prepare: Callable[[Any], object] | None = None
    pixels_only: bool = False
    profile: str | None = None
    learn: bool = True
    allowed: Words | None = None
    answers: Words | None = None
    exclude: Words | None = None
    lang: str = AUTO
    length: int | None = None
    rule: str = "auto"
    hard: bool = False
    ultra_hard: bool = False
    strategy: str = DEFAULT
    opener: str | None = None
    opening: str | Sequence[str] | None = None
    seed: int | None = None

    def flags(self) -> Iterator[tuple[str, ...]]:
        """The options that are not as usual, as on a command line, less what a step types."""
        usual = Request()
        for name in self.__struct_fields__:
            flag, value = f"--{name.replace('_', '-')}", getattr(self, name)
            if name == "step":
                steps = map(UserStep.parse, _texts(value))
                yield from ((flag, str(step) + "=TEXT" * (step.verb == "type")) for step in steps)
            elif name in ("browser_arg", "click"):
                yield from ((flag, text) for text in _texts(value))
            elif not isinstance(value, _WRITTEN) or value == getattr(usual, name):
                continue
            elif isinstance(value, bool):
                yield (flag if value else f"--no-{name}",)
            else:
                yield flag, f"{value:g}" if isinstance(value, float) else str(value)


def options_of(request: Request, is_practice: bool = False) -> PlayOptions:
    """The bot's options. Whatever is wrong with them is said now, before a browser starts."""
    if request.time_limit is not None and not request.time_limit > 0:
        raise InputError(f"the time limit must be more than 0 seconds, not {request.time_limit}")
    lang = request.lang.lower()
    lists = request.allowed, request.answers, request.exclude
    source = WordSource(ENGLISH.code if lang == AUTO else lang, *lists)
    lexicon = source.lexicon(request.length)
    is_open = not (source.allowed or source.answers or is_practice)
    options = PlayOptions(
        source,
        request.length,
        rule=choice_of(Rule, request.rule),
        mode=mode_of(request.hard, request.ultra_hard),
        strategy=request.strategy,
        opener=source.fold(one_opener(request.opener)) if request.opener else None,
        opening=opening_of(request.opening, source.fold, lexicon, request.opener),
        seed=request.seed,
        games=request.games,
        screen=choice_of(ScreenKind, request.screen) if request.screen else None,
        browser=BrowserOptions(
            request.browser,
            _texts(request.browser_arg),
            _path(request.browser_profile),
            request.prepare,
        ),
        profile=request.profile,
        clicks=_texts(request.click),
        steps=tuple(map(UserStep.parse, _texts(request.step))),
        pixels_only=request.pixels_only,
        learn=request.learn and not is_practice,  # the practice clone has a new port each time
        record=_path(request.record),
        finds_lists=is_open and lang == AUTO and not request.pixels_only,
        finds_language=is_open and lang in (AUTO, EQUATIONS.base, DIGITS.base),
        flags=tuple(request.flags()),
    )
    _check(options)
    return options


def _check(options: PlayOptions) -> None:
    load_strategy(options.strategy)
    if options.games < 0:
        raise InputError(f"games must be 0 or more, not {options.games}")
    if options.profile:
        from autosolver.vision.colours.profile import load_profile

        load_profile(options.profile)
    if blank := [label for label in options.clicks if not any(map(str.isalnum, label))]:
        raise InputError(f"--click needs a label with letters or digits in it, not {blank[0]!r}")
    if options.opener and not set(options.opener) <= set(options.source.alphabet):
        raise InputError(f"the opener {options.opener!r} has letters outside the alphabet")
    if options.record:
        try:
            options.record.mkdir(parents=True, exist_ok=True)
            (probe := options.record / f".{secrets.token_hex(6)}.part").mkdir()
            probe.rmdir()
        except OSError as error:
            raise InputError(f"cannot record in {options.record}: {error.strerror}") from error


def _texts(texts: Sequence[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)


def _path(folder: Folder | None) -> Path | None:
    return None if folder is None else Path(folder)
