"""Plays a trial with one strategy, or with every pair of some strategies and openings."""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.sources import WordSource
from autosolver.lab.results import Result
from autosolver.lab.sweeps.journal import JsonFields, digest
from autosolver.lab.sweeps.sweep import Sweep, Task
from autosolver.lab.trial import Trial
from autosolver.strategy.registry import fingerprint, load_strategy
from autosolver.strategy.view import Strategy


def read_targets(
    source: WordSource, path: Path | None, length: int | None, note: Callable[[str], object]
) -> tuple[Lexicon, tuple[Word, ...]]:
    """The lexicon and the targets of one length: by default, the commonest among the targets."""
    if path is None:
        return source.lexicon(length), ()
    words = source.words_in(path)
    lexicon = source.lexicon(length or Counter(map(len, words)).most_common(1)[0][0])
    targets = tuple(word for word in words if len(word) == lexicon.length)
    if not targets:
        raise InputError(f"{path} has no words of {lexicon.length} letters")
    if len(targets) < len(words):
        note(f"{len(words) - len(targets):,} targets of another length are left out")
    if unlisted := [word for word in targets if word not in lexicon.dictionary]:
        if len(unlisted) == len(targets):
            raise InputError(f"no target in {path} is an allowed word: see --allowed and --lang")
        note(f"{len(unlisted):,} targets, such as {unlisted[0]!r}, are not allowed words")
    return lexicon, targets


def bench_one(
    trial: Trial,
    strategy: Strategy,
    name: str,
    opener: Word | None = None,
    on_game: Callable[[], object] | None = None,
) -> Result:
    started = time.process_time()
    games = trial.play(strategy, opener, on_game or (lambda: None))
    return Result.of(name, games, trial.settings(), round(time.process_time() - started, 3))


def bench_each(
    trials: Sequence[Trial],
    names: Sequence[str],
    openers: Sequence[Word],
    sweep: Sweep,
    keep_paths: bool = False,
) -> Iterator[Result]:
    """The results, by strategy, trial and opener. A single run shows its progress by games."""
    for name in names:
        load_strategy(name)  # a bad name is told before any work is done
    on_game = None
    if len(names) == len(trials) == 1 and len(openers) <= 1 and sweep.is_here(1):
        on_game = _counter(sweep.on_progress, len(trials[0].secrets()))
        sweep = replace(sweep, on_progress=lambda done, total: None)
    firsts: list[Word | None] = [*openers] or [None]
    keys = [digest("bench", trial.settings(), keep_paths) for trial in trials]
    tasks = [
        _task(f"{key} {mark} {opener}", partial(_run, trial, name, opener, keep_paths, on_game))
        for name, mark in zip(names, map(fingerprint, names), strict=True)
        for trial, key in zip(trials, keys, strict=True)
        for opener in firsts
    ]
    return map(Result.from_record, sweep.run(tasks))


def _counter(show: Callable[[int, int], object], total: int) -> Callable[[], object]:
    done = itertools.count(1)
    return lambda: show(next(done), total)


def _task(key: str, work: Callable[[], JsonFields]) -> Task:
    return Task(key, lambda: work)


def _run(
    trial: Trial,
    name: str,
    opener: Word | None,
    keep_paths: bool,
    on_game: Callable[[], object] | None,
) -> JsonFields:
    result = bench_one(trial, load_strategy(name), name, opener, on_game)
    return vars(result if keep_paths else replace(result, paths=()))
