"""`autosolver play`."""

from typing import Annotated

from typer import Argument, Context, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.output import say
from autosolver.game.rules import Rule


def play(
    context: Context,
    urls: Annotated[
        list[str] | None, Argument(metavar="URL", help="The sites. Default: the practice clone.")
    ] = None,
    games: Annotated[int, Option(metavar="N", min=0, help="Games on each site. 0: no end.")] = 1,
    saved: Annotated[bool, Option("--saved", help="Play every site from `sites add`.")] = False,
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
    """Open a browser and play, game after game, unattended.

    Example: autosolver play --games 3
    """
    from autosolver.api.play import play_sites
    from autosolver.cli.commentary import Commentary

    commentary = Commentary(as_json, names_sites=saved or len(urls or ()) > 1)
    standing = commentary.standing
    try:
        play_sites(urls, opt.given_options(context), commentary, saved)
    finally:
        if not as_json and (standing.wins or standing.games > 1):
            say((str(standing), "bold"))
    raise Exit(int(standing.wins < standing.games))
