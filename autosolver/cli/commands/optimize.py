"""`autosolver optimize`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from autosolver.cli import lab_parts, options
from autosolver.cli.output import console, emit, warn
from autosolver.game.rules import Rule, mode_of
from autosolver.lab.choices import LIKELY_ANSWERS, Objective

if TYPE_CHECKING:
    from autosolver.lab.trees import Problem, Tree

OBJECTS_BETWEEN_COLLECTIONS = 500_000
"""How many new objects start the garbage collector: more than the imports make."""


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Spares the garbage collector, now and at exit, the many objects that imports make."""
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
        list[str] | None,
        typer.Argument(metavar="[WORD:MARKS...]", help="Rows that have been played already."),
    ] = None,
    opener: lab_parts.Openers = None,
    opening: lab_parts.Openings = None,
    best_opening: Annotated[
        int, Option(metavar="N", min=1, help="Find the best N words to begin every game with.")
    ] = 1,
    openers: lab_parts.OpenersFile = None,
    top: lab_parts.Top = None,
    objective: Annotated[
        Objective, Option(help="Make the mean least, or the worst case and then the mean.")
    ] = Objective.MEAN,
    width: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Try only N guesses a position: quick, but no proof."),
    ] = None,
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    exclude: options.Exclude = None,
    lang: options.Lang = "en",
    target: lab_parts.TargetNumber = None,
    length: options.Length = None,
    rule: options.ScoringRule = Rule.STANDARD,
    hard: options.Hard = False,
    ultra_hard: options.UltraHard = False,
    rows: lab_parts.RowCount = None,
    adversarial: lab_parts.Adversarial = False,
    paths: lab_parts.Paths = None,
    drawing: lab_parts.TreeFile = None,
    csv: lab_parts.Csv = None,
    jobs: lab_parts.Jobs = None,
    scheduler: lab_parts.Scheduler = None,
    journal: lab_parts.JournalFile = None,
    as_json: options.Json = False,
) -> None:
    """Find the best decision tree for each opener or opening, or the best of all if none is named.

    Example: autosolver optimize --opener crane --paths crane.txt
    """
    from autosolver.lab.proofs import best_tree, each_opening
    from autosolver.lab.trees import Problem
    from autosolver.strategy.advice.asking import length_in, one_board
    from autosolver.strategy.trees.paths import write_paths

    lab_parts.check_outputs([paths, drawing, csv, journal], [allowed, answers, exclude, openers])
    if drawing:
        from autosolver.lab.tree_views import tree_format, write_tree

        tree_format(drawing)
    source = lab_parts.word_source(lang, target, allowed, answers, exclude)
    lexicon = source.lexicon(length or length_in(game or ()))
    if not (allowed or answers):
        lexicon = lexicon.with_likeliest(LIKELY_ANSWERS)
        warn(f"no word list was given, so the answers are the {LIKELY_ANSWERS:,} likeliest words")
    mode, board = mode_of(hard, ultra_hard), one_board(game or (), lexicon)
    problem = Problem(lexicon, rule, mode, objective, rows, width, board, adversarial, best_opening)
    firsts = lab_parts.chosen_openers(source, problem.view, (opener, openers, top))
    openings = lab_parts.chosen_openings(source, lexicon, opening, firsts)
    openings += [(word,) for word in firsts]
    trees = []
    with lab_parts.sweeping(jobs, scheduler, journal) as sweep:
        for tree in (
            each_opening(problem, openings, sweep) if openings else [best_tree(problem, sweep)]
        ):
            _report(problem, tree, as_json)
            trees.append(tree)
    best = min(trees, key=problem.rank)
    if len(trees) > 1 and best.total and not as_json:
        console().print(f"Best: {','.join(best.opening)}", style="bold")
    if csv:
        from autosolver.lab.export import write_csv

        write_csv(csv, [problem.fields(tree) for tree in trees])
    if best.total is None:
        raise typer.Exit(1)
    if paths:
        write_paths(paths, problem.games(best))
    if drawing:
        write_tree(drawing, problem.games(best), rule)


def _report(problem: "Problem", tree: "Tree", as_json: bool) -> None:
    if as_json:
        emit(problem.fields(tree))
        return
    from rich.text import Text

    if tree.total is None:
        found = f"no tree wins every game in {problem.most_rows} rows; see --rows"
    elif tree.adversarial:
        found = f"a sure win in {tree.worst}"
    else:
        found = f"total {tree.total:,}, mean {tree.mean:.4f}, worst {tree.worst}"
    verdict = ("proven", "green") if tree.proven else ("not proven", "yellow")
    console().print(
        Text.assemble(
            (",".join(tree.opening) or "any opener", "bold"), f": {found} (", verdict, ")"
        )
    )
