"""`autosolver optimize`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.output import emit, say, warn
from autosolver.game.rules import Rule, mode_of
from autosolver.lab.choices import LIKELY_ANSWERS, Objective

if TYPE_CHECKING:
    from autosolver.lab.trees import Problem, Tree

OBJECTS_BETWEEN_COLLECTIONS = 500_000
"""How many new objects start the garbage collector: more than the imports make."""


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Keep the garbage collector from going through the many objects that imports make."""
    before = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*before)


@_collecting_rarely()
def optimize(
    game: Annotated[
        list[str] | None, Argument(metavar="WORD:MARKS", help="Rows played so far.")
    ] = None,
    opener: opt.Openers = None,
    opening: opt.Openings = None,
    best_opening: Annotated[
        int, Option(metavar="N", min=1, help="Find the best N words to begin every game with.")
    ] = 1,
    openers: opt.OpenersFile = None,
    top: opt.Top = None,
    objective: Annotated[
        Objective, Option(help="Minimise the mean, or the worst case and then the mean.")
    ] = Objective.MEAN,
    width: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Try only N guesses a position: quick, but no proof."),
    ] = None,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    exclude: opt.Exclude = None,
    lang: opt.Lang = "en",
    target: opt.TargetNumber = None,
    length: opt.Length = None,
    rule: opt.ScoringRule = Rule.STANDARD,
    hard: opt.Hard = False,
    ultra_hard: opt.UltraHard = False,
    rows: opt.RowCount = None,
    adversarial: opt.Adversarial = False,
    paths: opt.Paths = None,
    tree: opt.TreeFile = None,
    csv: opt.Csv = None,
    jobs: opt.Jobs = None,
    scheduler: opt.Scheduler = None,
    journal: opt.JournalFile = None,
    as_json: opt.Json = False,
) -> None:
    """Find the best decision tree, by exact search.

    With openers or openings, it finds the best tree for each.

    Example: autosolver optimize --opener crane --paths crane.txt
    """
    from autosolver.cli.sweeps import first_guesses, sweeping
    from autosolver.lab.proofs import best_tree, each_opening
    from autosolver.lab.trees import Problem
    from autosolver.strategy.advice.asking import length_in, one_board
    from autosolver.strategy.trees.paths import write_paths

    opt.check_outputs([paths, tree, csv, journal], [allowed, answers, exclude, openers])
    if tree:
        from autosolver.lab.tree_views import tree_format, write_tree

        tree_format(tree)
    source = opt.word_source(lang, target, allowed, answers, exclude)
    lexicon = source.lexicon(length or length_in(game or ()))
    if not (allowed or answers):
        lexicon = lexicon.with_likeliest(LIKELY_ANSWERS)
        warn(f"no word list was given, so the answers are the {LIKELY_ANSWERS:,} likeliest words")
    mode, board = mode_of(hard, ultra_hard), one_board(game or (), lexicon)
    problem = Problem(lexicon, rule, mode, objective, rows, width, board, adversarial, best_opening)
    firsts, openings = first_guesses(source, problem.view, opener, openers, top, opening)
    openings += [(word,) for word in firsts]
    trees = []
    with sweeping(jobs, scheduler, journal) as sweep:
        found = each_opening(problem, openings, sweep) if openings else [best_tree(problem, sweep)]
        for each in found:
            if as_json:
                emit(problem.fields(each))
            else:
                _print_tree(problem, each)
            trees.append(each)
    best = min(trees, key=problem.rank)
    if len(trees) > 1 and best.total and not as_json:
        say((f"Best: {','.join(best.opening)}", "bold"))
    if csv:
        from autosolver.lab.export import write_csv

        write_csv(csv, [problem.fields(each) for each in trees])
    if best.total is None:
        raise Exit(1)
    if paths:
        write_paths(paths, problem.games(best))
    if tree:
        write_tree(tree, problem.games(best), rule)


def _print_tree(problem: "Problem", tree: "Tree") -> None:
    if tree.total is None:
        found = f"no tree wins every game in {problem.most_rows} rows; see --rows"
    elif tree.adversarial:
        found = f"a sure win in {tree.worst}"
    else:
        found = f"total {tree.total:,}, mean {tree.mean:.4f}, worst {tree.worst}"
    verdict = ("proven", "green") if tree.proven else ("not proven", "yellow")
    say((",".join(tree.opening) or "any opener", "bold"), f": {found} (", verdict, ")")
