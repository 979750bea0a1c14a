"""The arrays and the Z3 model that a user's own strategy is given."""

import re
from collections import Counter
from pathlib import Path

import pytest
import z3

import autosolver
from autosolver.game.kernel import pattern_of
from tests.lab.support import small_lexicon

LEXICON = small_lexicon(120, 200)


def test_patterns_and_buckets_are_in_the_order_of_guesses_and_candidates():
    view = autosolver.View.of("crane:BBBBB", hard=True, lexicon=LEXICON)
    marks = [[autosolver.score(guess, word) for word in view.candidates] for guess in view.guesses]
    assert view.patterns.tolist() == [[*map(pattern_of, row)] for row in marks]
    sizes = [sorted(filter(None, row)) for row in view.buckets.tolist()]
    assert sizes == [sorted(Counter(row).values()) for row in marks]
    assert [g for g, chance in zip(view.guesses, view.wins, strict=True) if chance] == sorted(
        view.candidates
    )


def test_the_manuals_entropy_strategy_plays_as_well_as_the_built_in_one():
    page = (Path(__file__).parents[2] / "docs/strategies.md").read_text("utf-8")
    code, names = re.search(r"```python\n(import numpy.*?)```", page, re.DOTALL)[1], {}
    exec(code, names)
    assert len(code.splitlines()) <= 10
    assert (
        autosolver.bench(names["entropy"], LEXICON).total
        == autosolver.bench("entropy", LEXICON).total
    )


@pytest.mark.parametrize("lies", [0, 1])
def test_the_constraints_are_a_whole_model_for_the_users_own_solver(lies):
    view = autosolver.View.of("crane:BBBBY", LEXICON, lies=lies)
    solver, found = z3.Optimize(), []
    solver.add(view.secret.constraints)
    while solver.check() == z3.sat:
        model = solver.model()
        true = [(c, b) for place in view.secret.letters for c, b in place.items() if model[b]]
        found.append("".join(letter for letter, _ in true))
        solver.add(z3.Not(z3.And([boolean for _, boolean in true])))
    assert sorted(found) == sorted(view.candidates)
