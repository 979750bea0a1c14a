"""Games in which so many marks of each row are false."""

import pytest
import z3

import autosolver
from autosolver.game.rules import lie_variants, score
from tests.lab.support import FAMILY, PROBES, lexicon_of, list_options, run, small_lexicon


def false_marks(guess, marks, word):
    return sum(shown != true for shown, true in zip(marks, score(guess, word), strict=True))


def test_each_row_has_just_so_many_false_marks(tmp_path):
    rows = [("crane", "BBBBY"), ("slump", "BBBBB")]
    ran = run("suggest", "--lies", 1, *map(":".join, rows), "--json", "--smtlib", tmp_path / "s")
    found = ran.lines[0]["candidates"]
    assert "pivot" in found
    assert {false_marks(*row, word) for word in found for row in rows} == {1}
    solver = z3.Solver()
    solver.from_file(str(tmp_path / "s"))
    assert solver.check() == z3.sat


def test_a_win_is_neither_false_nor_faked():
    assert lie_variants("GGGGG", 1) == ["GGGGG"]
    assert sorted(lie_variants("GGB", 1)) == ["BGB", "GBB", "GGY", "GYB", "YGB"]
    lexicon = lexicon_of(FAMILY, PROBES)
    assert "catch" not in autosolver.suggest("catch:YGGGG", lexicon, lies=1).candidates
    assert autosolver.suggest("catch:YGGGG watch:GGGGG", lexicon, lies=1).guess == "watch"
    with pytest.raises(autosolver.AutosolverError, match="with 1 false in each row"):
        autosolver.suggest("catch:BGGGG watch:GGGGG", lexicon, lies=1)


@pytest.mark.parametrize("strategy", ["weighted-entropy", "entropy", "z3", "optimal"])
def test_bench_lies_in_every_row_and_is_won_all_the_same(strategy):
    lexicon = small_lexicon(30, 30)
    honest, lying = (autosolver.bench(strategy, lexicon, lies=lies) for lies in (0, 1))
    assert (lying.failed, lying.settings["rows"], lying.settings["lies"]) == (0, 9, 1)
    assert lying.total > honest.total


def test_a_strategy_is_shown_rows_with_false_marks_and_the_secret_among_its_candidates():
    lexicon = small_lexicon(30, 30)
    secret, seen = lexicon.words[lexicon.answers[-1]], []

    def first(view):
        seen.append(view)
        return view.candidates[0]

    autosolver.bench(first, lexicon, targets=[secret], lies=2)
    assert {false_marks(*row, secret) for row in seen[-1].rows} == {2}
    assert all(secret in view.candidates for view in seen)


@pytest.mark.parametrize(
    "arguments",
    [
        "suggest --lies 6",
        "suggest --lies 1 --hard",
        "bench --lies 1 --rule auto",
        "bench --lies 1 --adversarial",
    ],
)
def test_what_cannot_go_with_lies_is_refused(arguments, tmp_path):
    ran = run(*arguments.split(), *list_options(tmp_path, lexicon_of(FAMILY)))
    assert (ran.code, "lies" in ran.err) == (2, True)
