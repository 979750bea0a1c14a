"""`autosolver verify`."""

from itertools import chain
from typing import Annotated

from typer import Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.output import emit, say


def verify(
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    lang: opt.Lang = "en",
    target: opt.TargetNumber = None,
    length: Annotated[
        int | None, Option(metavar="N", help="The length of the digits or equations to check.")
    ] = None,
    as_json: opt.Json = False,
) -> None:
    """Check the Z3 model against the reference scorers.

    proof: for all guesses and answers, a rule allows the scorer's marks and no others.

    proof-scorer: the proof's symbolic scorer agrees with the reference on words rich in repeats.

    candidates: for such guesses and all 243 patterns, NumPy and Z3 have just the scorer's words.

    impossible: with no word list, the model allows just the patterns that some letters give.

    brute-force: the digits or equations of --length are just those that brute force finds.

    commuted: an equation's terms and factors, in any other order, make one of those too.

    Example: autosolver verify
    """
    from autosolver.game.words.builtin.arithmetic import Arithmetic
    from autosolver.model.verify.checks import LENGTH, run_checks, run_number_checks

    mismatches = 0
    source = opt.word_source(lang, target, allowed, answers, None)
    checks = run_checks(source.in_language(lang.partition("=")[0]).lexicon(LENGTH))
    if isinstance(game := source.language, Arithmetic) and not allowed:
        checks = chain(run_number_checks(game, source.lexicon(length)), checks)
    for result in checks:
        mismatches += (wrong := result.mismatches)
        if as_json:
            emit(result._asdict())
            continue
        verdict = (f"{wrong} wrong", "bold red") if wrong else ("ok", "green")
        example = f": {result.example}" if result.example else ""
        say(f"{result.check:<22}{result.cases:>6,} cases  ", verdict, example)
    if not as_json:
        say(f"{mismatches:,} mismatches." if mismatches else "No mismatch.")
    raise Exit(1 if mismatches else 0)
