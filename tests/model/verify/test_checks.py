"""`verify` must pass on the model as it is, and fail on each way of breaking it."""

import pytest

from autosolver.game.rules import Rule, score
from autosolver.model.constraints import encoding
from autosolver.model.verify import checks
from autosolver.model.verify.checks import rich_in_repeats, run_checks
from autosolver.model.verify.proof import Proof
from tests.lab.support import english
from tests.model.support import common, lexicon_of

SMALL = lexicon_of(*common().words[::10], "geese", "eerie", "abide", "those")
SHORT = lexicon_of(*english(3).words[::8], "eel", "eye", "see", "the")
"""Three letters show each way of breaking a rule, with a ninth of the patterns."""


@pytest.fixture(autouse=True)
def with_few_words_for_lies(monkeypatch):
    monkeypatch.setattr(checks, "WORDS_FOR_LIES", 15)


def failing():
    return {result.check for result in run_checks(SHORT, ["eel"]) if result.mismatches}


def without(monkeypatch, part, rule=Rule.STANDARD):
    monkeypatch.setitem(encoding.PARTS, rule, tuple(p for p in encoding.PARTS[rule] if p != part))


def test_the_model_passes():
    results = list(run_checks(SMALL, ["geese"]))
    assert [result for result in results if result.mismatches or not result.cases] == []
    assert {r.cases for r in results if r.check.startswith(("candidates", "impossible"))} == {
        243,
        486,
    }


@pytest.mark.parametrize(
    "part", [encoding.upper_count, encoding.no_grey_before_yellow, encoding.lower_count]
)
def test_proof_and_candidates_both_fail_on_a_broken_encoding(monkeypatch, part):
    without(monkeypatch, part)
    assert failing() >= {"proof-standard", "candidates-standard"}


def test_a_broken_naive_rule_fails(monkeypatch):
    without(monkeypatch, encoding.every_copy_marked, Rule.NAIVE)
    assert failing() == {"proof-naive", "candidates-naive", "impossible-naive"}


def test_an_encoding_that_is_too_strict_fails(monkeypatch):
    strict = (*encoding.PARTS[Rule.AUTO], encoding.every_copy_marked)
    monkeypatch.setitem(encoding.PARTS, Rule.AUTO, strict)
    assert failing() >= {"proof-standard", "candidates-standard", "candidates-auto"}


def test_a_broken_filter_fails(monkeypatch):
    right = checks.fitting_mask
    monkeypatch.setattr(
        checks, "fitting_mask", lambda words, rows, _, lies: right(words, rows, Rule.NAIVE, lies)
    )
    assert failing() == {"candidates-standard", "candidates-auto", "candidates-lies"}


def test_a_model_that_counts_lies_as_at_least_so_many_fails(monkeypatch):
    monkeypatch.setattr(encoding, "exactly", encoding.at_least)
    assert failing() == {"candidates-lies"}


def test_the_proof_gives_a_real_counterexample(monkeypatch):
    without(monkeypatch, encoding.upper_count)
    guess, answer, marks = Proof(Rule.STANDARD, 5).wrongly_allowed()
    assert score(guess, answer) != marks


def test_guesses_are_rich_in_repeats():
    assert rich_in_repeats(lexicon_of("crane", "geese", "reese", "mamma"), 2) == ["mamma", "geese"]
