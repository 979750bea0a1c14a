"""`autosolver replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from autosolver.cli import options as opt
from autosolver.errors import InputError


def replay(
    folders: Annotated[
        list[Path],
        Argument(metavar="DIR...", help="Recordings; or one game's screenshots, GIF or video."),
    ],
    report: opt.Report = None,
    profile: opt.ProfileName = None,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    lang: opt.Lang = "en",
    as_json: opt.Json = False,
) -> None:
    """Run the real vision, model and loop on recorded frames, with no browser.

    A recording brings its own options. The word and profile options are for plain screenshots.

    Example: autosolver replay games/ --report games.html
    """
    from autosolver.api.replay import replay
    from autosolver.cli.replay_commentary import ReplayCommentary

    commentary = ReplayCommentary(as_json)
    results = replay(
        folders, report=report, profile=profile, lang=lang, allowed=allowed, answers=answers,
        _audience=commentary,
    )  # fmt: skip
    commentary.summarise()
    is_alike = all(result.matches for result in results)
    raise Exit(InputError.exit_code if commentary.unusable_games else int(not is_alike))
