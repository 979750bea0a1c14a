"""`autosolver play`."""

from typing import Annotated

from typer import Argument, Context, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.given import given_options
from autosolver.game.rules import Rule


def play(
    context: Context,
    urls: Annotated[
        list[str] | None, Argument(metavar="[URL]...", help="Default: the practice clone.")
    ] = None,
    games: Annotated[
        int, Option("--games", metavar="N", min=0, help="Games on each site. 0: until stopped.")
    ] = 1,
    saved: Annotated[
        bool, Option("--saved", help="Play every site that `sites add` has kept.")
    ] = False,
    time_limit: opt.TimeLimit = None,
    watch: Annotated[
        bool, Option("--watch", help="Serve a live page of the games, to this machine only.")
    ] = False,
    record: opt.Record = None,
    screen: opt.ScreenName = None,
    attach: Annotated[
        bool, Option("--attach", help="Play in a window that is already open on the desktop.")
    ] = False,
    browser: opt.Browser = None,
    browser_arg: opt.BrowserArguments = None,
    browser_profile: opt.BrowserProfile = None,
    click: opt.Clicks = None,
    step: opt.Steps = None,
    pixels_only: opt.PixelsOnly = False,
    profile: opt.ProfileName = None,
    no_learn: opt.NoLearn = False,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    exclude: opt.Exclude = None,
    lang: opt.AutoLang = "auto",
    length: opt.Length = None,
    rule: opt.ScoringRule = Rule.AUTO,
    hard: opt.Hard = False,
    ultra_hard: opt.UltraHard = False,
    strategy: opt.StrategyName = opt.DEFAULT_STRATEGY,
    opener: opt.Opener = None,
    opening: opt.Opening = None,
    seed: opt.Seed = None,
    as_json: opt.Json = False,
) -> None:
    """Open a browser and play, game after game, with nobody present.

    Example: autosolver play --games 3
    """
    from autosolver.api.run import run
    from autosolver.cli.commentary import Commentary

    commentary = Commentary(as_json, names_sites=saved or len(urls or ()) > 1)
    try:
        run(urls or None, given_options(context), commentary, saved)
    finally:
        commentary.summarise()
    raise Exit(0 if commentary.all_won else 1)
