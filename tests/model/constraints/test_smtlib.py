"""The model in a user's hands: exported scripts, wishes, and a view's Z3 terms."""

import subprocess
import sys
from pathlib import Path

import pytest
import z3

from autosolver import View
from autosolver.game.marks import Row
from autosolver.game.rules import Rule, fits, score
from autosolver.model.constraints.smtlib import script
from autosolver.model.constraints.wishes import Wishes
from tests.lab.support import run
from tests.model.support import common, lexicon_of

LEXICON = lexicon_of(*common().words[::6], "geese", "those", "label")


def models(text):
    solver, found = z3.Solver(), set()
    solver.from_string(text)
    while solver.check() == z3.sat:
        model = solver.model()
        true = sorted((each for each in model.decls() if model[each]), key=str)
        found.add("".join(chr(int(str(each).split("_")[1])) for each in true))
        solver.add(z3.Not(z3.And([each() for each in true])))
    return found


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize(("guess", "answer"), [("geese", "those"), ("allee", "label")])
def test_a_scripts_models_are_the_scorers_candidates(guess, answer, rule):
    row = Row(guess, score(guess, answer, rule))
    expected = {word for word in LEXICON.words if fits(row, word, rule)}
    assert answer in expected == models(script(LEXICON, [(row,)], rule, Wishes()))


def test_wishes_mean_the_same_to_z3_and_to_numpy():
    wishes = Wishes("????e", "ee", "r", ("geese",))
    expected = {w for w in LEXICON.words if w[4] == "e" and w.count("e") > 1 and "r" not in w}
    listed = {LEXICON.words[at] for at in wishes.mask(LEXICON).nonzero()[0]}
    assert listed == expected - {"geese"} == models(script(LEXICON, [()], Rule.STANDARD, wishes))


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("crane:BYGBB", "sat"),
        ("speed:BBBYB", "unsat"),
        ("crane:GGGGB --avoid ks", "unsat"),
        ("crane:BYGBB/GBBBB", "sat"),
        ("crane:BYGBB/GBBBB cloud:BBBBB/BBBBB", "unsat"),
    ],
)
def test_the_z3_program_runs_the_script(rows, said, tmp_path):
    run("suggest", *rows.split(), "--smtlib", tmp_path / "position.smt2")
    program = Path(sys.prefix, "bin", "z3")  # on Windows too
    assert subprocess.check_output([program, tmp_path / "position.smt2"], text=True).split() == [
        said
    ]


def test_a_view_has_letters_and_constraints_and_tries_more():
    view = View.of("crane:BBBBB moist:BYYBG")
    secret = view.secret
    assert set(secret.solutions()) == set(view.candidates)
    assert secret.solve(secret.letters[0]["p"], z3.Not(secret.has("l"))) == "pivot"
    assert secret.solve(secret.has("c")) is None
    assert secret.solve() in view.candidates
    own = z3.Solver()
    own.add(secret.constraints)
    assert (own.check(), own.check(z3.Not(secret.letters[4]["t"]))) == (z3.sat, z3.unsat)
