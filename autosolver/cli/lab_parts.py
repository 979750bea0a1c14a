"""What `bench` and `optimize` share: the options of a sweep, its progress bar, and file checks."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from autosolver.cli.output import console, warn
from autosolver.errors import InputError
from autosolver.game.marks import Word

if TYPE_CHECKING:
    from autosolver.game.words.lexicon import Lexicon
    from autosolver.game.words.sources import WordSource
    from autosolver.lab.sweeps.sweep import Sweep
    from autosolver.strategy.view import View

Openers = Annotated[
    list[str] | None,
    Option("--opener", metavar="WORD", help="The first guess. Repeat it, or use commas, to sweep."),
]
OpenersFile = Annotated[
    Path | None, Option("--openers", metavar="FILE", help="Sweep over the openers in a word list.")
]
Openings = Annotated[
    list[str] | None,
    Option(
        "--opening", metavar="WORD,WORD", help="The first guesses, in turn. Repeat it to sweep."
    ),
]
Top = Annotated[
    int | None,
    Option("--top", metavar="N", min=1, help="Sweep over the N openers that split the best."),
]
RowCount = Annotated[
    int | None, Option("--rows", metavar="N", min=1, help="Guesses allowed a game.")
]
Lies = Annotated[
    int, Option("--lies", metavar="N", min=0, help="False marks in each row but a winning one.")
]
Adversarial = Annotated[
    bool, Option("--adversarial", help="The host keeps as many words possible as it can.")
]
TargetNumber = Annotated[
    int | None,
    Option("--target", metavar="N", help="What each expression equals, or the digits add up to."),
]
Paths = Annotated[
    Path | None, Option("--paths", metavar="FILE", help="Write each game's guesses on a line.")
]
TreeFile = Annotated[
    Path | None, Option("--tree", metavar="FILE", help="Draw the tree, as .html or as .dot.")
]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Write the results as CSV.")]
Jobs = Annotated[
    int | None,
    Option("--jobs", metavar="N", min=1, help="Processes for a sweep. Default: one for each core."),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run the sweep on a Dask cluster.")
]
JournalFile = Annotated[
    Path | None,
    Option("--journal", metavar="FILE", help="Keep each result here, and skip those it holds."),
]


def split_commas(values: list[str] | None) -> list[str]:
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]


def word_source(
    lang: str, target: int | None, allowed: Path | None, answers: Path | None, exclude: Path | None
) -> "WordSource":
    from autosolver.game.words.builtin.arithmetic import with_target
    from autosolver.game.words.sources import WordSource

    return WordSource(with_target(lang, target), allowed, answers, exclude)


def chosen_openers(
    source: "WordSource", view: "View", named: tuple[list[str] | None, Path | None, int | None]
) -> list[Word]:
    """The words of `--opener`, `--openers` and `--top`, in that order."""
    from autosolver.lab.sweeps.openers import ranked_openers
    from autosolver.strategy.opening import allowed_words

    words, file, top = named
    if words and not split_commas(words):
        raise InputError("the opener is empty")
    given = [*map(source.fold, split_commas(words)), *(source.words_in(file) if file else ())]
    given += ranked_openers(view)[:top] if top else []
    return list(dict.fromkeys(allowed_words(view.lexicon, given)))


def chosen_openings(
    source: "WordSource", lexicon: "Lexicon", given: list[str] | None, opener: object
) -> list[tuple[Word, ...]]:
    """The words of each `--opening`. It cannot go with an `opener`."""
    from autosolver.strategy.opening import opening_of

    return list(
        dict.fromkeys(opening_of(text, source.fold, lexicon, opener) for text in given or ())
    )


def check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    """Find out before the work, not after it, that its results could not be written."""
    from autosolver.game.words.lists.reader import list_file

    taken = [list_file(path)[0].resolve() for path in inputs if path]
    for path in filter(None, outputs):
        if path.resolve() in taken and path.resolve() != Path(os.devnull):
            raise InputError(f"{path} is named twice, and would be written over")
        taken.append(path.resolve())
        folder = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
        usable = folder.is_dir() and (path.exists() or os.access(folder, os.W_OK))
        if path.is_dir() or not usable:
            cause = "it is a folder" if path.is_dir() else f"{folder} is no folder to write in"
            raise InputError(f"cannot write {path}: {cause}")


@contextmanager
def sweeping(jobs: int | None, scheduler: str | None, journal: Path | None) -> Iterator["Sweep"]:
    """Progress goes to standard error: as a bar on a terminal, and otherwise as a line at times."""
    from autosolver.lab.sweeps.sweep import Sweep

    if not sys.stderr.isatty():
        yield Sweep(jobs, scheduler, journal, _ProgressLines(), warn)
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    shared = sys.stdout.isatty()
    with Progress(*columns, console=console(True), transient=True, redirect_stdout=shared) as bar:
        task = bar.add_task("working", total=None)

        def show(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)

        yield Sweep(jobs, scheduler, journal, show, warn)


class _ProgressLines:
    EVERY_SECONDS = 2

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        if total > 1 and time.monotonic() - self._last >= self.EVERY_SECONDS:
            self._last = time.monotonic()
            print(f"{done:,} of {total:,} done", file=sys.stderr, flush=True)
