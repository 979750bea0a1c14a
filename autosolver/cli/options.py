"""Options that several commands share. The name of a command's parameter gives the flag."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option

from autosolver.errors import InputError
from autosolver.game.rules import Rule
from autosolver.screen.base import ScreenKind

if TYPE_CHECKING:
    from autosolver.game.words.sources import WordSource

DEFAULT_STRATEGY = "weighted-entropy"

Json = Annotated[bool, Option("--json", help="Print JSON Lines, and nothing else, to stdout.")]
Report = Annotated[Path | None, Option(metavar="FILE", help="Write a report, as one HTML page.")]
ProfileName = Annotated[
    str | None, Option(metavar="NAME", help="A profile from `calibrate`: its name or its file.")
]

# Words
Allowed = Annotated[
    Path | None, Option(metavar="FILE", help="The words that may be guessed. Sets the alphabet.")
]
Answers = Annotated[Path | None, Option(metavar="FILE", help="The words that may be the answer.")]
Exclude = Annotated[Path | None, Option(metavar="FILE", help="Past answers, not expected again.")]
Lang = Annotated[str, Option(metavar="CODE", help="Such as de, he, digits or equations.")]
AutoLang = Annotated[str, Option(metavar="CODE", help="Such as de or digits; auto finds it.")]
Length = Annotated[int | None, Option(metavar="N", help="Letters in a word.")]
TargetNumber = Annotated[
    int | None, Option(metavar="N", help="What each expression equals, or the digits add up to.")
]

# Rules and strategies
ScoringRule = Annotated[Rule, Option(help="How repeated letters are scored.")]
Hard = Annotated[bool, Option("--hard", help="Keep revealed hints in every guess.")]
UltraHard = Annotated[bool, Option("--ultra-hard", help="Guess only words that fit every hint.")]
RowCount = Annotated[int | None, Option(metavar="N", min=1, help="Guesses allowed in a game.")]
Lies = Annotated[int, Option(metavar="N", min=0, help="False marks in each row but a winning one.")]
Adversarial = Annotated[
    bool, Option("--adversarial", help="The host keeps as many words possible as it can.")
]
StrategyName = Annotated[
    str, Option(metavar="NAME", help="A name from `bench --help`, tree:FILE or file.py:name.")
]
Opener = Annotated[str | None, Option(metavar="WORD", help="The first guess.")]
Opening = Annotated[str | None, Option(metavar="WORD,WORD", help="The first guesses, in turn.")]
Seed = Annotated[int | None, Option(metavar="N", min=0, help="Make random choices repeatable.")]

# Browsers and sites
ScreenName = Annotated[
    ScreenKind | None,
    Option(help="Where the browser runs. Default: private on Linux, else desktop."),
]
Browser = Annotated[str | None, Option(metavar="PROGRAM", help="Chromium, Chrome or Edge.")]
BrowserArguments = Annotated[
    list[str] | None, Option(metavar="ARG", help="A flag for the browser. Repeatable.")
]
BrowserProfile = Annotated[
    Path | None, Option(metavar="DIR", help="Keep the site's streak and settings in this folder.")
]
Clicks = Annotated[
    list[str] | None,
    Option(metavar="LABEL", help="Let the bot press this control. Repeatable, and remembered."),
]
Steps = Annotated[
    list[str] | None,
    Option(
        "--step",
        metavar="STEP",
        help="Do this after each load: click LABEL, type LABEL=TEXT, choose LABEL=OPTION or "
        "press KEY. Repeatable.",
    ),
]
PixelsOnly = Annotated[
    bool, Option("--pixels-only", help="Go by screenshots alone, without the page's text or lists.")
]
NoLearn = Annotated[bool, Option("--no-learn", help="Neither use nor save the site's profile.")]
Record = Annotated[Path | None, Option(metavar="DIR", help="Save each game's frames and log.")]
TimeLimit = Annotated[float | None, Option(metavar="SECONDS", help="The time for the whole run.")]

# Sweeps
Openers = Annotated[
    list[str] | None, Option(metavar="WORD", help="The first guess. Give several to compare them.")
]
Openings = Annotated[
    list[str] | None, Option(metavar="WORD,WORD", help="The first guesses, in turn. Repeatable.")
]
OpenersFile = Annotated[Path | None, Option(metavar="FILE", help="Try each opener in a word list.")]
Top = Annotated[int | None, Option(metavar="N", min=1, help="Try the N most promising openers.")]
Paths = Annotated[Path | None, Option(metavar="FILE", help="Write each game's guesses on a line.")]
TreeFile = Annotated[Path | None, Option(metavar="FILE", help="Draw the tree, as .html or .dot.")]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Write the results as CSV.")]
Jobs = Annotated[int | None, Option(metavar="N", min=1, help="Processes. Default: one a core.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on a Dask cluster.")]
JournalFile = Annotated[
    Path | None, Option(metavar="FILE", help="Keep each result here, and skip those it holds.")
]


def given_options(context: Context) -> dict[str, Any]:
    """The options of `play` that are on the command line, as keywords of `autosolver.play`."""
    given = {}
    for name in context.params.keys() - {"url", "urls", "saved", "as_json"}:
        if (source := context.get_parameter_source(name)) and source.name == "COMMANDLINE":
            given[name] = context.params[name]
    return given | {"learn": False} if given.pop("no_learn", False) else given


def word_source(
    lang: str, target: int | None, allowed: Path | None, answers: Path | None, exclude: Path | None
) -> "WordSource":
    """The words that the options of these names choose."""
    from autosolver.game.words.builtin.arithmetic import with_target
    from autosolver.game.words.sources import WordSource

    return WordSource(with_target(lang, target), allowed, answers, exclude)


def check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    """Find out before the work, not after it, that its results could not be written."""
    from autosolver.game.words.lists.reader import list_file

    taken = [list_file(path)[0].resolve() for path in inputs if path]
    for path in filter(None, outputs):
        if path.resolve() in taken and path.resolve() != Path(os.devnull):
            raise InputError(f"{path} is named twice, and would be written over")
        taken.append(path.resolve())
        folder = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if not (folder.is_dir() and (path.exists() or os.access(folder, os.W_OK))):
            raise InputError(f"cannot write {path}: {folder} is not a writable folder")
