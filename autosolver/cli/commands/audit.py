"""`autosolver audit`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.given import given_options
from autosolver.cli.output import console, emit, printable, tiles

if TYPE_CHECKING:
    from autosolver.api.audit import Audit

_HEADLINES = {
    "standard": ("Repeated letters are scored correctly.", "bold green"),
    "naive": ("Wrong: every copy of a letter that is in the answer is marked (naive).", "bold red"),
    "other": ("Wrong: repeated letters are scored by a rule of the site's own.", "bold red"),
    "unknown": ("The rule is unknown.", "bold yellow"),
}


def audit(
    context: Context,
    url: Annotated[
        list[str] | None,
        Argument(
            metavar="[URL | PATH...]",
            help="The game, or screenshots and recordings. Default: the practice clone.",
        ),
    ] = None,
    games: Annotated[
        int, Option("--games", metavar="N", min=0, help="The most to play. 0: as many as it takes.")
    ] = 0,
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
    """Find out whether a clone scores repeated letters correctly, by playing it or from pictures.

    Example: autosolver audit http://127.0.0.1:8000/
    """
    from autosolver.api.audit import TIME_LIMIT_S, audit_site
    from autosolver.api.request import Request
    from autosolver.cli.commentary import Commentary

    request = Request(**{"games": 0, "time_limit": TIME_LIMIT_S, **given_options(context)})
    found = audit_site(url, request, Commentary(as_json, emits_games=False))
    if as_json:
        emit(found.to_json())
    else:
        _print(found)
    raise Exit(int(found.rule != "standard"))


def _print(found: "Audit") -> None:
    from rich.text import Text

    screen = console()
    screen.print(Text(*_HEADLINES[found.rule]))
    for sample in found.mismatches:
        rows = tiles(sample.guess, sample.expected), tiles(sample.guess, sample.seen)
        screen.print(Text.assemble(f"{sample}\n  expected ", rows[0], "\n  got      ", rows[1]))
    for guess, answer, _, seen in () if found.mismatches else found.evidence:
        screen.print(Text.assemble(tiles(guess, seen), f"  is right against {answer.upper()}"))
    if found.reason:
        screen.print(printable(found.reason[0].upper() + found.reason[1:]))
