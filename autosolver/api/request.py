"""What a user asks of `play` or `audit`, and the same checked and turned into the bot's options."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from autosolver.bot.options import PlayOptions
from autosolver.bot.steps import UserStep
from autosolver.errors import InputError, choice_of
from autosolver.game.rules import Rule, mode_of
from autosolver.game.words.builtin.arithmetic import DIGITS, EQUATIONS
from autosolver.game.words.builtin.languages import AUTO, ENGLISH
from autosolver.game.words.sources import WordSource
from autosolver.screen.base import ScreenKind
from autosolver.screen.browser.options import BrowserOptions
from autosolver.storage import require_writable
from autosolver.strategy.opening import one_opener, opening_of
from autosolver.strategy.registry import DEFAULT, load_strategy

_REPEATABLE = ("browser_arg", "click", "step")


class Request(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The options of `play`, as they were given and as `sites.json` stores them.

    From Python, a file may also be a path object, and a repeatable option one string.
    """

    games: int = 1
    time_limit: float | None = None
    record: str | None = None
    watch: bool = False
    screen: str | None = None
    attach: bool = False
    browser: str | None = None
    browser_arg: Sequence[str] = ()
    browser_profile: str | None = None
    click: Sequence[str] = ()
    step: Sequence[str] = ()
    prepare: Callable[[Any], object] | None = None
    pixels_only: bool = False
    profile: str | None = None
    learn: bool = True
    allowed: str | Sequence[str] | None = None
    answers: str | Sequence[str] | None = None
    exclude: str | Sequence[str] | None = None
    lang: str = AUTO
    length: int | None = None
    rule: str = "auto"
    hard: bool = False
    ultra_hard: bool = False
    strategy: str = DEFAULT
    opener: str | None = None
    opening: str | Sequence[str] | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        for name in _REPEATABLE:
            if isinstance(text := getattr(self, name), str):
                setattr(self, name, (text,))

    def flags(self) -> Iterator[tuple[str, ...]]:
        """Each option that is not at its default, as on a command line, less what a step types."""
        defaults = asdict(Request())
        for name, value in asdict(self).items():
            flag = f"--{name.replace('_', '-')}"
            if name == "step":
                steps = map(UserStep.parse, value)
                yield from ((flag, str(step) + "=TEXT" * (step.verb == "type")) for step in steps)
            elif name in _REPEATABLE:
                yield from ((flag, text) for text in value)
            elif not isinstance(value, str | int | float | Path) or value == defaults[name]:
                continue  # a command line cannot hold a function, or the words of a list
            elif isinstance(value, bool):
                yield (flag if value else f"--no-{name}",)
            else:
                yield flag, f"{value:g}" if isinstance(value, float) else str(value)


def options_of(request: Request, is_practice: bool = False) -> PlayOptions:
    """The bot's options. Whatever is wrong with them is said now, before a browser starts."""
    _check(request)
    lang = request.lang.lower()
    lists = request.allowed, request.answers, request.exclude
    source = WordSource(ENGLISH.code if lang == AUTO else lang, *lists)
    lexicon = source.lexicon(request.length)
    opener = source.fold(one_opener(request.opener)) if request.opener else None
    if opener and not set(opener) <= set(source.alphabet):
        raise InputError(f"the opener {opener!r} has letters outside the alphabet")
    is_open = not (source.allowed or source.answers or is_practice)
    folder = Path(request.browser_profile) if request.browser_profile else None
    return PlayOptions(
        source,
        request.length,
        rule=choice_of(Rule, request.rule),
        mode=mode_of(request.hard, request.ultra_hard),
        strategy=request.strategy,
        opener=opener,
        opening=opening_of(request.opening, source.fold, lexicon, request.opener),
        seed=request.seed,
        games=request.games,
        screen=choice_of(ScreenKind, request.screen) if request.screen else None,
        browser=BrowserOptions(request.browser, (*request.browser_arg,), folder, request.prepare),
        profile=request.profile,
        clicks=tuple(request.click),
        steps=tuple(map(UserStep.parse, request.step)),
        pixels_only=request.pixels_only,
        learn=request.learn and not is_practice,  # the practice clone has a new port each time
        record=Path(request.record) if request.record else None,
        finds_lists=is_open and lang == AUTO and not request.pixels_only,
        finds_language=is_open and lang in (AUTO, EQUATIONS.base, DIGITS.base),
        flags=tuple(request.flags()),
    )


def _check(request: Request) -> None:
    if request.time_limit is not None and not request.time_limit > 0:
        raise InputError(f"the time limit must be more than 0 seconds, not {request.time_limit}")
    if request.games < 0:
        raise InputError(f"games must be 0 or more, not {request.games}")
    if blank := [label for label in request.click if not any(map(str.isalnum, label))]:
        raise InputError(f"--click needs a label with letters or digits in it, not {blank[0]!r}")
    load_strategy(request.strategy)
    if request.profile:
        from autosolver.vision.colours.profile import load_profile

        load_profile(request.profile)
    if request.record:
        require_writable(Path(request.record))
