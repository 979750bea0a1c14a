"""`autosolver replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.output import console, warn
from autosolver.errors import InputError

if TYPE_CHECKING:
    from autosolver.bot.session import Turn
    from autosolver.cli.commentary import Commentary
    from autosolver.game.words.sources import WordSource
    from autosolver.trace.report import Chapter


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
    from autosolver.cli.commentary import Commentary
    from autosolver.game.words.sources import WordSource
    from autosolver.trace.recording import recorded_games
    from autosolver.trace.report import write_report

    commentary, source = Commentary(as_json), WordSource(lang, allowed, answers)
    games = [game for folder in folders for game in recorded_games(folder) or [folder]]
    chapters, unusable = [], 0
    for game in games:
        if not as_json:
            console().print(str(game), style="bold")
        try:
            chapter = _replay(game, source, profile, commentary, with_figures=report is not None)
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
    with_figures: bool,
) -> "Chapter":
    from autosolver.trace.events import LOG
    from autosolver.trace.recording import load_recording
    from autosolver.trace.replay import Replay, first_difference
    from autosolver.trace.report import Chapter, Figure
    from autosolver.trace.screenshots import replay_screenshots, screenshots_in
    from autosolver.vision.colours.profile import load_profile

    figures: list[Figure] = []
    if not (folder / LOG).exists():
        if not (paths := screenshots_in(folder)):
            raise InputError(f"{folder} holds neither a recording's {LOG} nor any screenshots")
        colours = load_profile(profile) if profile else None
        on_figure = figures.append if with_figures else None
        return Chapter(str(folder), *replay_screenshots(paths, source, colours, on_figure), figures)

    def on_turn(turn: "Turn") -> None:
        commentary.turn(turn)
        if with_figures:
            figures.append(Figure.of_turn(turn))

    recording = load_recording(folder)
    replay = Replay(recording)
    result = replay.run(on_turn)
    if with_figures and result.reason:
        figures.append(Figure.of("The last frame", replay.state.page.frame, None, result.reason))
    return Chapter(str(folder), result, first_difference(recording, result), figures)
