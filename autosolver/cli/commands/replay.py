"""`autosolver replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from autosolver.cli import options as opt
from autosolver.cli.output import say, warn
from autosolver.errors import InputError


def replay(
    folders: Annotated[
        list[Path], Argument(metavar="DIR", help="Recordings, or one game's screenshots or video.")
    ],
    report: opt.Report = None,
    profile: opt.ProfileName = None,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    lang: opt.Lang = "en",
    as_json: opt.Json = False,
) -> None:
    """Replay recorded games with no browser, and report on them.

    A recording brings its own options. The word and profile options are for plain screenshots.

    Example: autosolver replay games/ --report games.html
    """
    from autosolver.api.replay import replay_all
    from autosolver.cli.commentary import ReplayCommentary
    from autosolver.game.words.sources import WordSource

    source = WordSource(lang, allowed, answers)
    results, errors = replay_all(folders, report, source, profile, ReplayCommentary(as_json))
    for error in errors:
        warn(str(error), label="error")
    matching = sum(result.matches for result in results)
    if results and not as_json:
        say((f"{matching} of {len(results) + len(errors)} replayed with no difference", "bold"))
    raise Exit(InputError.exit_code if errors else int(matching < len(results)))
