"""What `bench` and `optimize` share: the first guesses to try, and a sweep that shows progress."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from autosolver.cli.output import console, say, warn
from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.sources import WordSource
from autosolver.lab.sweeps.openers import ranked_openers
from autosolver.lab.sweeps.sweep import Sweep
from autosolver.strategy.opening import allowed_words, opening_of
from autosolver.strategy.view import GameView

_PROGRESS_EVERY_S = 2


def first_guesses(
    source: WordSource,
    start: GameView,
    opener: list[str] | None,
    openers: Path | None,
    top: int | None,
    opening: list[str] | None,
) -> tuple[list[Word], list[tuple[Word, ...]]]:
    """The openers and the openings that the options of these names choose, once each."""
    is_taken = opener or openers or top
    fixed = [opening_of(text, source.fold, start.lexicon, is_taken) for text in opening or ()]
    words = [source.fold(word) for word in " ".join(opener or ()).replace(",", " ").split()]
    if opener and not words:
        raise InputError("the opener is empty")
    words += source.words_in(openers) if openers else []
    words += ranked_openers(start)[:top] if top else []
    return list(dict.fromkeys(allowed_words(start.lexicon, words))), list(dict.fromkeys(fixed))


@contextmanager
def sweeping(jobs: int | None, scheduler: str | None, journal: Path | None) -> Iterator[Sweep]:
    """A sweep that shows its progress on standard error: as a bar on a terminal, else in lines."""
    last_s = time.monotonic()

    def print_line(done: int, total: int) -> None:
        nonlocal last_s
        if total > 1 and time.monotonic() - last_s >= _PROGRESS_EVERY_S:
            last_s = time.monotonic()
            say(f"{done:,} of {total:,} done", stderr=True)

    if not sys.stderr.isatty():
        yield Sweep(jobs, scheduler, journal, print_line, warn)
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns, shared = (*Progress.get_default_columns(), MofNCompleteColumn()), sys.stdout.isatty()
    with Progress(*columns, console=console(True), transient=True, redirect_stdout=shared) as bar:
        task = bar.add_task("working", total=None)

        def move_bar(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)

        yield Sweep(jobs, scheduler, journal, move_bar, warn)
