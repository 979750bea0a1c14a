"""Digits and equations: their lexicons, the model, and the commands that take them."""

import json
import re

import pytest
from typer.testing import CliRunner

import autosolver
from autosolver.cli.app import app
from autosolver.errors import InputError
from autosolver.game.rules import score
from autosolver.game.words.builtin.arithmetic import EQUATIONS, arithmetic_of
from autosolver.game.words.sources import built_in
from autosolver.model.constraints import equations
from autosolver.model.verify.number_checks import brute_force, compare_lexicon, compare_model
from autosolver.practice.terminal.codes import code_of, puzzle_of
from autosolver.practice.terminal.puzzle import Options, Puzzle


def run(*arguments, **options):
    return CliRunner().invoke(app, list(arguments), catch_exceptions=False, **options).stdout


def test_eight_tiles_have_the_equations_of_the_common_rules():
    lexicon = built_in("equations").lexicon(8)
    common = [
        word for word, share in zip(lexicon.words, lexicon.commonness, strict=True) if share == 1
    ]
    assert len(common) == 17_723
    assert not any(re.search(r"(?<!\d)0\d|(?<!\d)0.*=", word) for word in common)
    assert all(abs(eval(word.replace("=", "-"))) < 1e-9 for word in lexicon.words)


@pytest.mark.parametrize(
    ("code", "length"), [("equations", 6), ("equations:+*^_", 6), ("digits", 3)]
)
def test_the_lexicon_and_the_model_match_brute_force(code, length):
    lexicon = built_in(code).lexicon(length)
    expected = brute_force(lexicon.alphabet, length)
    assert not any(compare_lexicon(lexicon, expected))
    assert code == "digits" or not any(compare_model(lexicon, expected))
    assert all(word in arithmetic_of(code) for word in expected)


def test_a_model_with_no_arithmetic_fails_the_check(monkeypatch):
    lexicon = built_in("equations").lexicon(5)
    monkeypatch.setattr(equations, "arithmetic", equations.has_shape)
    assert any(compare_model(lexicon, brute_force(lexicon.alphabet, 5)))


@pytest.mark.parametrize("word", ["1+1=3", "01+1=2", "1/0=0", "7/2=3", "11=11", "2^2=4", "1++1=2"])
def test_what_is_no_true_equation_is_not_taken(word):
    assert word not in EQUATIONS


@pytest.mark.parametrize(
    ("lang", "guesses", "answer"),
    [
        ("equations", ["48-32=16", "9*8-7=65"], "56/7+1=9"),
        ("equations", ["12+345=357", "96/8-4*2=4", "70-9*7+1=8"], "8*95-760=0"),
        ("digits", ["01234567", "89012345", "67890123", "45678901"], "31415926"),
    ],
)
def test_suggest_gives_words_that_fit_whether_or_not_all_are_listed(lang, guesses, answer):
    rows = {guess: score(guess, answer) for guess in guesses}
    advice = json.loads(run("suggest", "--lang", lang, "--json", *map(":".join, rows.items())))
    assert advice["candidates"]
    for word in advice["candidates"]:
        assert word in arithmetic_of(lang)
        assert {guess: score(guess, word) for guess in guesses} == rows


def test_bench_wins_secrets_that_its_sample_does_not_list():
    lexicon = autosolver.load_lexicon(lang="digits", length=7)
    result = autosolver.bench(lexicon=lexicon, games=2, rows=9)
    assert result.failed == 0
    assert any(path[-1] not in lexicon for path in result.paths)


def test_review_takes_an_equation_for_no_file():
    assert json.loads(run("review", "--lang=equations", "56/7=8", "--json"))["marks"] == ["GGGGGG"]


def test_a_game_of_equations_is_played_and_resumed_in_the_terminal():
    code = code_of(Puzzle(Options("equations"), "48-32=16"))
    shown = run("practice", "terminal", "--resume", code, input="11+11=23\n9×8-7=65\n48-32=16\n")
    assert "not in the word list" in shown
    assert "Practice 2/6" in shown
    assert (code[:3], puzzle_of(code).options.lang) == ("w2-", "equations")


def test_unknown_signs_are_named():
    with pytest.raises(InputError, match="must end in"):
        arithmetic_of("equations:%")
