import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autosolver.game.marks import Row, is_solved, squares
from autosolver.game.rules import (
    Mode,
    Rule,
    broken_hint,
    fits,
    score,
    score_naive,
    score_one_pass,
    score_one_yellow,
    score_standard,
)
from tests.model.support import SCORING

SCORERS = [score_standard, score_naive, score_one_pass, score_one_yellow]
words = st.text("abcd", min_size=5, max_size=5)


@pytest.mark.parametrize(("guess", "answer", "standard", "naive"), SCORING)
def test_scoring(guess, answer, standard, naive):
    assert score(guess, answer) == standard
    assert score(guess, answer, Rule.NAIVE) == naive


def test_odd_rules():
    assert score_one_yellow("ditty", "taint") == "BYYBB"
    assert score_one_pass("swish", "close") == "YBBGB"


@settings(derandomize=True, database=None, deadline=None)
@given(words, words, st.sampled_from(SCORERS))
def test_every_rule_keeps_the_two_facts(guess, answer, scorer):
    assert fits(Row(guess, scorer(guess, answer)), answer, Rule.AUTO)


@pytest.mark.parametrize("marks", ["BBBBY", "BBGBY", "YBYBY"])
def test_marks_that_break_one_of_the_two_facts_do_not_fit(marks):
    assert not fits(Row("speed", marks), "abide", Rule.AUTO)


def test_hard_mode_counts_copies():
    board = (Row("cecum", "GBYBB"),)
    assert broken_hint("candy", board, Mode.HARD) == "it must hold C 2 times"
    assert broken_hint("catch", board, Mode.HARD) is None
    assert broken_hint("candy", board, Mode.HARD, Rule.NAIVE) is None
    assert broken_hint("cocoa", (Row("crane", "GGBBB"),), Mode.HARD) == "letter 2 must be R"


def test_a_played_word_is_legal_in_hard_mode_but_not_in_ultra_hard():
    board = (Row("serve", "BYBBG"),)
    assert broken_hint("serve", board, Mode.HARD) is None
    assert broken_hint("serve", board, Mode.ULTRA_HARD)


def test_marks():
    assert squares("GYB") == "🟩🟨⬛"
    assert is_solved((Row("ab", "GG"),))
    assert not is_solved((Row("ab", "GB"),))
