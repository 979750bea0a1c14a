"""`autosolver bench`."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from autosolver.cli import options as opt
from autosolver.cli.output import emit, say, warn
from autosolver.errors import InputError
from autosolver.game.rules import Rule, mode_of
from autosolver.lab.choices import DRAWN_GAMES, HostRule

if TYPE_CHECKING:
    from autosolver.lab.results import Result

MOST_RIVALS = 12
"""The most earlier results that a result is compared with."""
MOST_SHOWN_IN_PAIRS = 5
"""How many of the best results are shown against each other. The rest meet only the best."""
_LONGEST_BAR = 40

Strategies = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        help="random, z3, letter-frequency, minimax, expected-size, most-buckets, entropy, "
        "weighted-entropy (the default), lookahead, optimal, tree:FILE or file.py:name. "
        "Give several to compare them.",
    ),
]


def bench(
    more: Annotated[list[str] | None, Argument(metavar="NAME", help="More strategies.")] = None,
    strategy: Strategies = None,
    opener: opt.Openers = None,
    opening: opt.Openings = None,
    openers: opt.OpenersFile = None,
    top: opt.Top = None,
    targets: Annotated[
        Path | None, Option(metavar="FILE", help="The secrets to play. Default: the answers.")
    ] = None,
    games: Annotated[int | None, Option(metavar="N", min=1, help="Play N random secrets.")] = None,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    exclude: opt.Exclude = None,
    lang: opt.Lang = "en",
    target: opt.TargetNumber = None,
    length: opt.Length = None,
    rule: opt.ScoringRule = Rule.STANDARD,
    host_rule: Annotated[
        HostRule | None, Option(help="How the host scores, if not as --rule says.")
    ] = None,
    hard: opt.Hard = False,
    ultra_hard: opt.UltraHard = False,
    boards: Annotated[int, Option(metavar="N", min=1, help="Boards played at once.")] = 1,
    rows: opt.RowCount = None,
    adversarial: opt.Adversarial = False,
    lies: opt.Lies = 0,
    commutative: Annotated[
        bool, Option("--commutative", help="The host takes an equation in any order as a win.")
    ] = False,
    misreads: Annotated[
        float, Option(metavar="RATE", help="The chance that a tile is seen in a wrong colour.")
    ] = 0.0,
    one_misread: Annotated[
        bool, Option("--one-misread", help="Misread one tile of each game's first three rows.")
    ] = False,
    unknown_colours: Annotated[
        bool, Option("--unknown-colours", help="The player has to infer what the colours mean.")
    ] = False,
    seed: opt.Seed = 0,
    paths: opt.Paths = None,
    tree: opt.TreeFile = None,
    csv: opt.Csv = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw a chart: PNG, SVG or PDF.")
    ] = None,
    jobs: opt.Jobs = None,
    scheduler: opt.Scheduler = None,
    journal: opt.JournalFile = None,
    as_json: opt.Json = False,
) -> None:
    """Compare strategies or openers in simulated games.

    Example: autosolver bench --strategy entropy --strategy minimax --games 200
    """
    from autosolver.cli.sweeps import first_guesses, sweeping
    from autosolver.lab import export
    from autosolver.lab.bench import bench_each, read_targets
    from autosolver.lab.tree_views import tree_format, write_tree
    from autosolver.lab.trial import Trial
    from autosolver.strategy.view import GameView

    inputs = [allowed, answers, exclude, targets, openers]
    opt.check_outputs([paths, tree, csv, plot, journal], inputs)
    if plot:
        export.plot_format(plot)
    if tree:
        tree_format(tree)
    source = opt.word_source(lang, target, allowed, answers, exclude)
    lexicon, secrets = read_targets(source, targets, length, warn)
    if not (games or targets or allowed or answers or adversarial):
        games = DRAWN_GAMES
        warn(f"no word list was given, so {games:,} secrets are drawn from the lexicon")
    trial = Trial(
        lexicon, secrets, games, rule, host_rule, mode_of(hard, ultra_hard), boards, rows,
        adversarial, misreads, one_misread, unknown_colours, seed or 0,
        commutative=commutative, lies=lies,
    )  # fmt: skip
    if tree and not trial.is_a_tree:
        raise InputError("--tree needs one board, listed words, and marks known to be true")
    start = GameView.start(lexicon, rule, trial.mode)
    firsts, openings = first_guesses(source, start, opener, openers, top, opening)
    trials = [replace(trial, opening=words) for words in openings] or [trial]
    names = _names([*(strategy or ()), *(more or ())])
    results: list[Result] = []
    with sweeping(jobs, scheduler, journal) as sweep:
        for result in bench_each(trials, names, firsts, sweep, keep_paths=bool(paths or tree)):
            if as_json:
                emit(export.bench_fields(result, results[:MOST_RIVALS]))
            else:
                _print_result(result)
            results.append(result)
    ranked = sorted(results, key=lambda result: (result.failed, result.total))
    if not as_json:
        _summarise(ranked)
    if csv:
        export.write_csv(csv, [export.bench_fields(result) for result in results])
    if paths and len(written := export.write_all_paths(paths, results)) > 1:
        warn(f"the paths are in {', '.join(map(str, written))}")
    if tree:
        write_tree(tree, ranked[0].paths, rule)
    if plot:
        export.write_plot(plot, results)


def _names(given: list[str]) -> list[str]:
    """The strategies that were named. Commas divide them, except in the name of a file."""
    names = (n for text in given for n in ([text] if ":" in text else text.split(",")))
    return list(dict.fromkeys(names)) or [opt.DEFAULT_STRATEGY]


def _print_result(result: "Result") -> None:
    totals = f", total {result.total:,}, games {result.games:,}, worst {result.worst}, "
    failed = f"failed {result.failed:,}", "red" if result.failed else "green"
    say((result.label, "bold"), ": mean ", (f"{result.mean:.4f}", "bold"), totals, failed)


def _summarise(ranked: Sequence["Result"]) -> None:
    """Print the best result's distribution, and then the differences between the results."""
    from autosolver.lab.results import compare

    best = ranked[0]
    say(f"\nBest: {best.label}" if len(ranked) > 1 else "")
    for count, games in best.distribution.items():
        bar = "#" * math.ceil(_LONGEST_BAR * games / max(best.distribution.values()))
        say(f"{count:>3} ", (bar, "green"), f" {games:,}")
    say("Hardest: ", ", ".join(f"{word} ({count})" for word, count in best.hardest))
    interval = ", with its 95% confidence interval" if best.games > 1 else ""
    if len(ranked) > 1:
        say(f"\nDifference in guesses a game{interval}:")
    others = ((best, other) for other in ranked[MOST_SHOWN_IN_PAIRS:])
    for first, second in (*combinations(ranked[:MOST_SHOWN_IN_PAIRS], 2), *others):
        gap = compare(first, second)
        line = f"  {first.label} - {second.label}: {gap.difference:+.4f}"
        if interval:
            line += f" [{gap.low:+.4f}, {gap.high:+.4f}]{'' if gap.is_clear else ', not clear'}"
        say(line)
