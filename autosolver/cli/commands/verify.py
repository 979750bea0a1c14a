"""`autosolver verify`."""

from itertools import chain
from typing import Annotated

import typer

from autosolver.cli import lab_parts, options
from autosolver.cli.output import console, emit


def verify(
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    lang: options.Lang = "en",
    target: lab_parts.TargetNumber = None,
    length: Annotated[
        int | None, typer.Option(metavar="N", help="Of the digits or equations to try in full.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check the Z3 model against the reference scorers, by proof and on five-letter words.

    proof: for all guesses and answers, a rule allows the scorer's marks and no others.

    proof-scorer: the proof's symbolic scorer agrees with the reference on words rich in repeats.

    candidates: for such guesses and all 243 patterns, NumPy and Z3 have just the scorer's words.

    impossible: with no word list, the model allows just the patterns that some letters give.

    brute-force: the digits or equations of --length are just those that brute force finds.

    commuted: an equation's terms and factors, in any other order, make one of those too.

    Example: autosolver verify
    """
    from rich.text import Text

    from autosolver.game.words.builtin.arithmetic import Arithmetic
    from autosolver.model.verify.checks import LENGTH, run_checks, run_number_checks

    mismatches = 0
    source = lab_parts.word_source(lang, target, allowed, answers, None)
    checks = run_checks(source.in_language(lang.partition("=")[0]).lexicon(LENGTH))
    if isinstance(game := source.language, Arithmetic) and not allowed:
        checks = chain(run_number_checks(game, source.lexicon(length)), checks)
    for result in checks:
        mismatches += result.mismatches
        if as_json:
            emit(result._asdict())
            continue
        verdict = (
            (f"{result.mismatches} wrong", "bold red") if result.mismatches else ("ok", "green")
        )
        line = Text.assemble(f"{result.check:<22}{result.cases:>6,} cases  ", verdict)
        console().print(line.append(f": {result.example}") if result.example else line)
    if not as_json:
        console().print(f"{mismatches:,} mismatches." if mismatches else "No mismatch.")
    raise typer.Exit(1 if mismatches else 0)
