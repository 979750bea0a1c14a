"""`autosolver audit`."""

from typing import Annotated

from typer import Argument, Context, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.output import emit, say, tiles

_HEADLINES = {
    "standard": ("Repeated letters are scored correctly.", "bold green"),
    "naive": ("Wrong: every copy of a letter that is in the answer is marked (naive).", "bold red"),
    "other": ("Wrong: repeated letters are scored by a rule of the site's own.", "bold red"),
    "unknown": ("The rule is unknown.", "bold yellow"),
}


def audit(
    context: Context,
    urls: Annotated[
        list[str] | None,
        Argument(metavar="URL|PATH", help="A site, or stored games. Default: the practice clone."),
    ] = None,
    games: Annotated[int, Option(metavar="N", min=0, help="The most to play. 0: no limit.")] = 0,
    time_limit: opt.TimeLimit = None,
    record: opt.Record = None,
    screen: opt.ScreenName = None,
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
    as_json: opt.Json = False,
) -> None:
    """Check how a clone scores repeated letters.

    It plays the site, for 165 seconds at most by default, or reads screenshots and recordings.

    Example: autosolver audit http://127.0.0.1:8000/
    """
    from autosolver.api.audit import run_audit
    from autosolver.cli.commentary import Commentary

    found = run_audit(urls, opt.given_options(context), Commentary(as_json, emits_games=False))
    if as_json:
        emit(found.to_json())
    else:
        say(_HEADLINES[found.rule])
        for sample in found.mismatches:
            say(f"{sample}\n  expected ", *tiles(sample.guess, sample.expected))
            say("  got      ", *tiles(sample.guess, sample.seen))
        for guess, answer, _, seen in () if found.mismatches else found.evidence:
            say(*tiles(guess, seen), f"  is right against {answer.upper()}")
        if found.reason:
            say(found.reason[0].upper() + found.reason[1:])
    raise Exit(int(found.rule != "standard"))
