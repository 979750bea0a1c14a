"""Digits and equations: their lexicons, the model, and the commands that take them."""

import contextlib
import itertools
import json
import re

import pytest
from typer.testing import CliRunner

import autosolver
from autosolver.cli.app import app
from autosolver.errors import InputError
from autosolver.game.marks import Row
from autosolver.game.rules import score
from autosolver.game.words.builtin import arithmetic
from autosolver.game.words.builtin.arithmetic import EQUATIONS, Arithmetic, arithmetic_of
from autosolver.game.words.builtin.expressions import commuted
from autosolver.game.words.sources import built_in
from autosolver.model.constraints import equations
from autosolver.model.constraints.solver import EQUATION, LetterModel
from autosolver.model.evidence import PLAIN_COSTS, sighting_of
from autosolver.model.verify.brute_force import brute_force
from autosolver.model.verify.checks import (
    compare_lexicon,
    compare_model,
    compare_orders,
)
from autosolver.practice.terminal.codes import code_of, puzzle_of
from autosolver.practice.terminal.puzzle import Options, Puzzle
from autosolver.strategy.player import Player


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
    ("code", "length"),
    [
        ("equations", 6),
        ("equations:+*^_", 6),
        ("digits", 3),
        ("digits=7", 4),
        ("equations=12", 5),
        ("equations:-^_=-1", 5),
    ],
)
def test_the_lexicon_and_the_model_match_brute_force(code, length):
    game, lexicon = arithmetic_of(code), built_in(code).lexicon(length)
    expected = brute_force(game, length)
    assert not any(compare_lexicon(lexicon, expected))
    assert code == "digits" or not any(compare_model(game, length, expected))
    assert not any(compare_orders(expected))
    assert all(word in game for word in expected)


def test_a_model_with_no_arithmetic_fails_the_check(monkeypatch):
    monkeypatch.setattr(equations, "arithmetic", lambda game, shape: equations.has_shape(shape))
    assert any(compare_model(EQUATIONS, 5, brute_force(EQUATIONS, 5)))


def test_brackets_match_brute_force():
    game = arithmetic_of("equations:-/()=2")
    expected = {side for side, value in _bracketed() if value == 2}
    listed = {word for word in game.lexicon(7).words if "(" in word}
    assert listed == expected > {"8/(9-5)", "(9-1)/4", "1/(1/2)"}
    assert all(word in game for word in listed)
    model = LetterModel(game.alphabet, 7, game)
    for opening in ("8/(", "(9-", "0/("):
        with model.supposing():
            model.require([model.spells(opening)])
            assert set(model.words([EQUATION])) == {w for w in listed if w.startswith(opening)}


def _bracketed():
    for a, b, c, first, second in itertools.product(*[range(10)] * 3, "-/", "-/"):
        for form in ("({}{}{}){}{}", "{}{}({}{}{})"):
            side = form.format(a, first, b, second, c)
            with contextlib.suppress(ZeroDivisionError):
                yield side, round(eval(side), 9)


@pytest.mark.parametrize(
    "word", ["(40+2)", "((6*7))", "(6)*7", "6*(7", "42", "42+0/(1/0)", "042+0"]
)
def test_what_is_no_expression_for_the_target_is_not_taken(word):
    assert word not in arithmetic_of("equations:+-*/()=42")


def test_keys_name_the_game():
    assert Arithmetic.of_keys([*"0123456789+−×÷()", "Enter"], 42).code == "equations:+-*/()=42"
    assert Arithmetic.of_keys("0123456789+-*/=").code == "equations"
    assert Arithmetic.of_keys("0123456789", 0) == arithmetic_of("digits=0")


def test_suggest_gives_an_expression_for_the_target():
    advice = json.loads(
        run(*["suggest", "--lang", "equations", "--length", "6", "--target", "42", "--json"])
    )
    assert "6*9-12" in advice["candidates"]
    assert (len(advice["guess"]), eval(advice["guess"])) == (6, pytest.approx(42))


def test_z3_spells_digits_with_a_sum_where_there_are_too_many_to_list():
    rows = [(guess, score(guess, "31415926")) for guess in ("01234567", "89012344", "90127543")]
    found = autosolver.suggest(rows, lang="digits", target=31).candidates
    assert len(found) > 20
    assert {sum(map(int, word)) for word in found} == {31}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": 5}, "a target is for"),
        ({"lang": "digits", "target": 46}, "no 5 digits make 46"),
        ({"lang": "equations", "target": 10**20}, "must be within"),
    ],
)
def test_a_target_that_cannot_be_played_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        autosolver.suggest(**options)


def test_terms_and_factors_commute_inside_brackets_too():
    assert sorted(commuted("2*(3+4)-1=13")) == [
        "(3+4)*2-1=13", "(4+3)*2-1=13", "2*(3+4)-1=13", "2*(4+3)-1=13",
    ]  # fmt: skip
    assert commuted("8/2-1") == ["8/2-1"]


def test_a_commuted_win_is_a_win_and_no_misread():
    lexicon = autosolver.load_lexicon(lang="equations=76")
    rows = Row("80-8/2", score("80-8/2", "15*5+1")), Row("5*15+1", score("5*15+1", "15*5+1"))
    rows += (Row("1+5*15", "GGGGGG"),)
    seen = Player(lexicon, None).assess([tuple(map(sighting_of, rows))], PLAIN_COSTS)
    assert (seen.solved, seen.suspects, seen.boards[0][-1].guess) == (True, (), "15*5+1")
    assert autosolver.suggest(rows, lexicon).guess == "15*5+1"
    assert autosolver.review(rows, lexicon)[-1].words_left == 0


def test_a_host_that_takes_commuted_answers_is_beaten_sooner():
    options = {"lang": "equations", "target": 42, "length": 5, "games": 12}
    strict, lax = (autosolver.bench(commutative=each, **options) for each in (False, True))
    assert (strict.failed, lax.failed) == (0, 0)
    assert lax.total < strict.total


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
def test_suggest_gives_words_that_fit_whether_or_not_all_are_listed(
    monkeypatch, lang, guesses, answer
):
    monkeypatch.setattr(arithmetic, "MOST_CHOICES", 300_000)  # still all of eight tiles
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
