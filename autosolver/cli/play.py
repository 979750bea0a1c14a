"""`autosolver play`."""

import contextlib
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from autosolver.cli import options as opt
from autosolver.errors import InputError
from autosolver.game.rules import Rule
from autosolver.screen.base import ScreenKind


def play(
    url: Annotated[
        str | None, Argument(metavar="[URL]", help="The game. Default: the practice clone.")
    ] = None,
    games: Annotated[
        int, Option("--games", metavar="N", min=0, help="Games to play. 0: until stopped.")
    ] = 1,
    record: Annotated[
        Path | None, Option("--record", metavar="DIR", help="Save each game's frames and log.")
    ] = None,
    screen: opt.ScreenName = None,
    attach: Annotated[
        bool, Option("--attach", help="Play in a window that is already open on the desktop.")
    ] = False,
    browser: opt.Browser = None,
    browser_arg: opt.BrowserArguments = None,
    browser_profile: Annotated[
        Path | None,
        Option("--browser-profile", metavar="DIR", help="Keep the site's streak and settings."),
    ] = None,
    click: Annotated[
        list[str] | None,
        Option(
            "--click", metavar="LABEL", help="Allow a control by its label. Repeatable; remembered."
        ),
    ] = None,
    profile: opt.ProfileName = None,
    no_learn: Annotated[
        bool, Option("--no-learn", help="Neither use nor save the site's learned profile.")
    ] = False,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    exclude: opt.Exclude = None,
    lang: Annotated[
        str,
        Option("--lang", metavar="CODE", help="A language, digits or equations; auto finds it."),
    ] = "auto",
    length: opt.Length = None,
    rule: opt.ScoringRule = Rule.AUTO,
    hard: opt.Hard = False,
    ultra_hard: opt.UltraHard = False,
    strategy: opt.StrategyName = opt.DEFAULT_STRATEGY,
    opener: opt.Opener = None,
    seed: opt.Seed = None,
    as_json: opt.Json = False,
) -> None:
    """Open a browser and play, game after game, with nobody present.

    Example: autosolver play --games 3
    """
    from autosolver.api.play import play_site
    from autosolver.bot.options import PlayOptions
    from autosolver.cli.commentary import Commentary
    from autosolver.game.words.languages import AUTO, ENGLISH
    from autosolver.game.words.sources import WordSource
    from autosolver.practice.server import PracticeServer
    from autosolver.screen.browser import BrowserOptions

    if attach and (url or screen not in (None, ScreenKind.DESKTOP)):
        raise InputError("--attach plays on the desktop, in a window that is open: give no URL")
    is_practice = url is None and not attach
    is_auto = lang.lower() == AUTO
    source = WordSource(ENGLISH.code if is_auto else lang, allowed, answers, exclude)
    options = PlayOptions(
        source,
        length,
        rule,
        opt.mode_of(hard, ultra_hard),
        strategy,
        source.fold(opener) if opener else None,
        seed,
        games,
        screen,
        BrowserOptions(browser, tuple(browser_arg or ()), browser_profile),
        profile,
        tuple(click or ()),
        learn=not (no_learn or is_practice),  # the practice clone has a new port each time
        record=record,
        finds_language=is_auto and not (allowed or answers or is_practice),
    )
    commentary = Commentary(as_json)
    with contextlib.ExitStack() as stack:
        if is_practice:
            rule_name = None if rule == Rule.AUTO else rule.value
            server = stack.enter_context(PracticeServer(source))
            url = server.url(seed=seed, length=length, rule=rule_name, mode=options.mode.value)
        stack.callback(commentary.summarise)
        play_site(url, options, commentary)
    raise Exit(0 if commentary.all_won else 1)
