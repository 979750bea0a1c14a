"""`autosolver replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.output import console, warn
from autosolver.errors import InputError

if TYPE_CHECKING:
    from autosolver.bot.game import Turn
    from autosolver.bot.report import Chapter
    from autosolver.cli.commentary import Commentary
    from autosolver.game.sources import WordSource


def replay(
    folders: Annotated[
        list[Path],
        Argument(metavar="DIR...", help="Recordings, or plain folders of one game's screenshots."),
    ],
    report: Annotated[
        Path | None, Option("--report", metavar="FILE", help="Write one HTML page of it all.")
    ] = None,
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
    from autosolver.bot.recording import recorded_games
    from autosolver.bot.report import write_report
    from autosolver.cli.commentary import Commentary
    from autosolver.game.sources import WordSource

    commentary, source = Commentary(as_json), WordSource(lang, allowed, answers)
    games = [game for folder in folders for game in recorded_games(folder) or [folder]]
    chapters, unusable = [], 0
    for game in games:
        if not as_json:
            console().print(str(game), style="bold")
        try:
            chapter = _replay(game, source, profile, commentary, with_pages=report is not None)
        except InputError as error:
            warn(str(error), label="error")
            unusable += 1
            continue
        fields = {"matches": not chapter.difference, "difference": chapter.difference}
        commentary.game(chapter.result, folder=str(game), **fields)
        if chapter.difference:
            warn(f"{game}: {chapter.difference}", label="differs")
        chapters.append(chapter)
    if report and chapters:
        write_report(report, chapters)
    matching = sum(not chapter.difference for chapter in chapters)
    if not as_json and chapters:
        console().print(f"{matching} of {len(games)} replayed with no difference", style="bold")
    raise Exit(InputError.exit_code if unusable else int(matching < len(games)))


def _replay(
    folder: Path,
    source: "WordSource",
    profile: str | None,
    commentary: "Commentary",
    with_pages: bool,
) -> "Chapter":
    from autosolver.bot.album import replay_screenshots, screenshots_in
    from autosolver.bot.recording import LOG, load_recording
    from autosolver.bot.replay import first_difference, replay_game
    from autosolver.bot.report import Chapter, Page
    from autosolver.vision.colours.profile import load_profile

    pages: list[Page] = []
    if not (folder / LOG).exists():
        if not (paths := screenshots_in(folder)):
            raise InputError(f"{folder} holds neither a recording's {LOG} nor any screenshots")
        colours = load_profile(profile) if profile else None
        on_page = pages.append if with_pages else None
        return Chapter(str(folder), *replay_screenshots(paths, source, colours, on_page), pages)

    def on_turn(turn: "Turn") -> None:
        commentary.turn(turn)
        if with_pages:
            pages.append(Page.of_turn(turn))

    recording = load_recording(folder)
    result = replay_game(recording, on_turn)
    if with_pages and not pages and recording.first_frame:
        pages.append(Page.of("The page", recording.frame(recording.first_frame), None, ""))
    return Chapter(str(folder), result, first_difference(recording.result, result), pages)
