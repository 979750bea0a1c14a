import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autosolver.game import kernel
from autosolver.game.marks import Row
from autosolver.game.rules import Mode, Rule, broken_hint, score
from autosolver.game.words.lexicon import Lexicon

each_rule = pytest.mark.parametrize("rule", [Rule.STANDARD, Rule.NAIVE])


def repetitive(count, length):
    rng = random.Random(length)
    words = ("".join(rng.choices("abcdeж+", k=length)) for _ in range(count))
    return Lexicon.of(dict.fromkeys(words, 1.0))


@each_rule
@pytest.mark.parametrize("length", [1, 4, 5, 6, 10, 11, 14])
@pytest.mark.parametrize("shape", [(7, 40), (40, 7), (450, 460), (460, 450)])
def test_feedback_agrees_with_the_reference_scorer(rule, length, shape):
    lexicon, rng = repetitive(900, length), np.random.default_rng(0)
    guesses, answers = (rng.integers(len(lexicon.words), size=size) for size in shape)
    patterns = kernel.feedback(lexicon.codes[guesses], lexicon.codes[answers], rule)
    assert patterns.shape == shape
    for row, column in rng.integers(shape, size=(600, 2)):
        right = score(lexicon.words[guesses[row]], lexicon.words[answers[column]], rule)
        assert kernel.marks_of(patterns[row, column], length) == right


def test_a_guess_may_hold_letters_that_no_word_has():
    lexicon = Lexicon.of(dict.fromkeys(["abide", "those"], 1.0))
    patterns = kernel.patterns_for(lexicon, "zéée?", lexicon.answers, Rule.STANDARD)
    assert [kernel.marks_of(pattern, 5) for pattern in patterns] == ["BBBYB", "BBBYB"]


def test_no_words_give_no_patterns():
    lexicon = repetitive(10, 5)
    assert kernel.feedback(lexicon.codes, lexicon.codes[:0]).shape == (len(lexicon.words), 0)


@settings(derandomize=True, database=None)
@given(st.text("GYB", min_size=1, max_size=11))
def test_marks_survive_being_a_pattern(marks):
    assert kernel.marks_of(kernel.pattern_of(marks), len(marks)) == marks


@each_rule
@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("count", [15, 200])
def test_still_legal_agrees_with_broken_hint(rule, mode, count):
    lexicon, rng = repetitive(count, 5), random.Random(0)
    for _ in range(25):
        guess, answer = rng.sample(lexicon.words, 2)
        row = Row(guess, score(guess, answer, rule))
        kept = kernel.still_legal(lexicon, lexicon.answers, row, mode, rule)
        right = [word for word in lexicon.words if not broken_hint(word, (row,), mode, rule)]
        assert [lexicon.words[index] for index in kept] == right
