"""`autosolver bench`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from autosolver.cli import lab_parts, options
from autosolver.cli.output import console, emit, warn
from autosolver.errors import InputError
from autosolver.game.rules import Rule, mode_of
from autosolver.lab.choices import DRAWN_GAMES, HostRule

if TYPE_CHECKING:
    from autosolver.lab.results import Result

MOST_RIVALS = 12
"""The most earlier results that a result is compared with."""
MOST_PAIRED = 5
"""How many of the best results are shown against each other. The rest meet only the best."""

Strategies = Annotated[
    list[str] | None,
    Option(
        "--strategy",
        metavar="NAME",
        help="random, z3, letter-frequency, minimax, expected-size, most-buckets, entropy, "
        "weighted-entropy (the default), lookahead, optimal, tree:FILE or file.py:name. "
        "Give several to compare them.",
    ),
]


def bench(
    more: Annotated[list[str] | None, Argument(metavar="NAME", help="More strategies.")] = None,
    strategy: Strategies = None,
    opener: lab_parts.Openers = None,
    opening: lab_parts.Openings = None,
    openers: lab_parts.OpenersFile = None,
    top: lab_parts.Top = None,
    targets: Annotated[
        Path | None, Option(metavar="FILE", help="Secrets to play. Default: the answers.")
    ] = None,
    games: Annotated[
        int | None, Option(metavar="N", min=1, help="Draw so many secrets, by the seed.")
    ] = None,
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    exclude: options.Exclude = None,
    lang: options.Lang = "en",
    target: lab_parts.TargetNumber = None,
    length: options.Length = None,
    rule: options.ScoringRule = Rule.STANDARD,
    host_rule: Annotated[
        HostRule | None, Option(help="How the host scores, if not as --rule says.")
    ] = None,
    hard: options.Hard = False,
    ultra_hard: options.UltraHard = False,
    boards: Annotated[int, Option(metavar="N", min=1, help="Boards played at once.")] = 1,
    rows: lab_parts.RowCount = None,
    adversarial: lab_parts.Adversarial = False,
    lies: lab_parts.Lies = 0,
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
    seed: options.Seed = 0,
    paths: lab_parts.Paths = None,
    drawing: lab_parts.TreeFile = None,
    csv: lab_parts.Csv = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the distributions, as PNG, SVG or PDF.")
    ] = None,
    jobs: lab_parts.Jobs = None,
    scheduler: lab_parts.Scheduler = None,
    journal: lab_parts.JournalFile = None,
    as_json: options.Json = False,
) -> None:
    """Play every target in simulation, and compare strategies or openers.

    Example: autosolver bench --strategy entropy --strategy minimax --games 200
    """
    from autosolver.lab import export
    from autosolver.lab.bench import bench_each, read_targets
    from autosolver.lab.tree_views import tree_format, write_tree
    from autosolver.lab.trial import Trial
    from autosolver.strategy.position import Position

    lab_parts.check_outputs(
        [paths, drawing, csv, plot, journal], [allowed, answers, exclude, targets, openers]
    )
    if plot:
        export.plot_format(plot)
    if drawing:
        tree_format(drawing)
    source = lab_parts.word_source(lang, target, allowed, answers, exclude)
    lexicon, secrets = read_targets(source, targets, length, warn)
    if not (games or targets or allowed or answers or adversarial):
        games = DRAWN_GAMES
        warn(f"no word list was given, so {games:,} secrets are drawn from the lexicon")
    trial = Trial(
        lexicon, secrets, games, rule, host_rule, mode_of(hard, ultra_hard), boards, rows,
        adversarial, misreads, one_misread, unknown_colours, seed or 0,
        commutative=commutative, lies=lies,
    )  # fmt: skip
    if drawing and not trial.is_a_tree:
        raise InputError(
            "--tree needs one board, listed words, and marks that are known to be true"
        )
    openings = lab_parts.chosen_openings(source, lexicon, opening, opener or openers or top)
    trials = [replace(trial, opening=words) for words in openings] or [trial]
    names = _names([*(strategy or ()), *(more or ())])
    start = Position.start(lexicon, rule, trial.mode).view()
    firsts = lab_parts.chosen_openers(source, start, (opener, openers, top))
    with lab_parts.sweeping(jobs, scheduler, journal) as sweep:
        results = _gather(
            bench_each(trials, names, firsts, sweep, keep_paths=bool(paths or drawing)), as_json
        )
    if not as_json:
        _summarise(results)
    if csv:
        export.write_csv(csv, [export.bench_fields(result) for result in results])
    if paths and len(written := export.write_all_paths(paths, results)) > 1:
        warn(f"the paths are in {', '.join(map(str, written))}")
    if drawing:
        best = min(results, key=lambda result: (result.failed, result.total))
        write_tree(drawing, best.paths, rule)
    if plot:
        export.write_plot(plot, results)


def _names(given: list[str]) -> list[str]:
    """Commas divide names, except in the name of a file."""
    names = (n for text in given for n in ([text] if ":" in text else text.split(",")))
    return list(dict.fromkeys(names)) or [options.DEFAULT_STRATEGY]


def _gather(coming: Iterable["Result"], as_json: bool) -> list["Result"]:
    from autosolver.lab.export import bench_fields

    results: list[Result] = []
    for result in coming:
        if as_json:
            emit(bench_fields(result, results[:MOST_RIVALS]))
        else:
            _print_result(result)
        results.append(result)
    return results


def _print_result(result: "Result") -> None:
    from rich.text import Text

    line = Text.assemble(
        (result.label, "bold"),
        ": mean ",
        (f"{result.mean:.4f}", "bold"),
        f", total {result.total:,}, games {result.games:,}, worst {result.worst}, ",
        (f"failed {result.failed:,}", "red" if result.failed else "green"),
    )
    console().print(line)


def _summarise(results: Sequence["Result"]) -> None:
    from rich.text import Text

    ranked = sorted(results, key=lambda result: (result.failed, result.total))
    best, screen = ranked[0], console()
    screen.print(f"\nBest: {best.label}" if len(results) > 1 else "")
    tallest = max(best.distribution.values())
    for count, games in best.distribution.items():
        bar = "#" * -(-40 * games // tallest)
        screen.print(Text.assemble(f"{count:>3} ", (bar, "green"), f" {games:,}"))
    screen.print("Hardest: " + ", ".join(f"{word} ({count})" for word, count in best.hardest))
    if len(results) > 1:
        _print_pairs(ranked)


def _print_pairs(ranked: Sequence["Result"]) -> None:
    from itertools import combinations

    from autosolver.lab.results import compare

    interval = ", with its 95% confidence interval" * (ranked[0].games > 1)
    console().print(f"\nDifference in guesses a game{interval}:")
    others = ((ranked[0], other) for other in ranked[MOST_PAIRED:])
    for first, second in (*combinations(ranked[:MOST_PAIRED], 2), *others):
        gap = compare(first, second)
        line = f"  {first.label} - {second.label}: {gap.difference:+.4f}"
        if interval:
            line += f" [{gap.low:+.4f}, {gap.high:+.4f}]{'' if gap.is_clear else ', not clear'}"
        console().print(line)
