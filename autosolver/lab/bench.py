"""Plays a trial with one strategy, or with every pair of some strategies and openings."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import msgspec

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.sources import WordSource
from autosolver.lab.results import Result
from autosolver.lab.sweeps.journal import JsonFields, digest
from autosolver.lab.sweeps.sweep import Sweep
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
    on_progress: Callable[[int, int], object] | None = None,
) -> Result:
    """Plays a trial's games with one strategy. `on_progress` hears of the games done and in all."""
    started, secrets, games = time.process_time(), trial.secrets(), {}
    for number, game in trial.play(secrets, strategy, opener):
        games[number] = game
        if on_progress:
            on_progress(len(games), len(secrets))
    in_order = [games[number] for number in range(len(secrets))]
    return Result.of(name, in_order, trial.settings(), round(time.process_time() - started, 3))


def bench_each(
    trials: Sequence[Trial],
    names: Sequence[str],
    openers: Sequence[Word],
    sweep: Sweep,
    keep_paths: bool = False,
) -> Iterator[Result]:
    """The results, by strategy, trial and opener. A single run shows its progress by games."""
    by_name = {name: fingerprint(name) for name in names}  # a bad name is told before any work
    by_key = {digest("bench", trial.settings(), keep_paths): trial for trial in trials}
    firsts: list[Word | None] = [*openers] or [None]
    runs = list(product(names, by_key, firsts))
    on_progress = None
    if len(runs) == 1 and not sweep.scheduler:
        on_progress, sweep = sweep.on_progress, replace(sweep, on_progress=lambda done, total: None)
    run = partial(_run, keep_paths=keep_paths, on_progress=on_progress)
    tasks = {
        f"{key} {by_name[name]} {opener}": partial(run, by_key[key], name, opener)
        for name, key, opener in runs
    }
    return (msgspec.convert(record, Result) for record in sweep.run(tasks))


def _run(
    trial: Trial,
    name: str,
    opener: Word | None,
    keep_paths: bool,
    on_progress: Callable[[int, int], object] | None,
) -> JsonFields:
    result = bench_one(trial, load_strategy(name), name, opener, on_progress)
    return vars(result if keep_paths else replace(result, paths=()))
