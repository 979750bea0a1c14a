import random
from functools import cache
from itertools import product

import numpy as np
import pytest

from autosolver.game.marks import Row
from autosolver.game.rules import Mode, Rule, broken_hint, score
from autosolver.strategy.search.branch_and_bound import needed_guesses
from autosolver.strategy.search.caching import compiled
from autosolver.strategy.search.features import word_set
from autosolver.strategy.search.space import make_space
from tests.lab.support import lexicon_of

LEXICON = lexicon_of(list(map("".join, product("abcdef", repeat=3))))
WORDS = LEXICON.words


def needed(answers, legal, rule, mode):
    arguments = (
        make_space(LEXICON.codes, np.ones(1, np.uint32), rule, mode, None),
        np.arange(len(WORDS), dtype=np.uint32),
        np.array([LEXICON.index[word] for word in answers], dtype=np.uint32),
        word_set(np.array([word in legal for word in WORDS])),
    )
    return [WORDS[number] for number in compiled(needed_guesses)(*arguments)]


@pytest.mark.parametrize("rule", [Rule.STANDARD, Rule.NAIVE])
@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("words", ["aab abc abd acc acd", "abc bad cab dab ded", "add bee cab ecd"])
def test_a_kept_guess_leaves_no_more_words_and_no_fewer_guesses_than_a_dropped_one(
    rule, mode, words
):
    answers = words.split()
    legal = {*answers, *random.Random(0).sample(WORDS, 120)}
    kept = needed(answers, legal, rule, mode)

    @cache
    def left(row):
        return (
            {word for word in answers if score(row.guess, word, rule) == row.marks},
            {word for word in legal if not broken_hint(word, (row,), mode, rule)},
        )

    @cache
    def outcomes(guess):
        return [left(Row(guess, score(guess, answer, rule))) for answer in answers]

    def is_as_good(guess, other):
        pairs = zip(outcomes(guess), outcomes(other), strict=True)
        return all(own[0] <= its[0] and own[1] >= its[1] for own, its in pairs)

    assert kept[: len(answers)] == answers
    assert set(kept) <= legal
    assert len(kept) < len(legal) or mode == Mode.ULTRA_HARD
    for dropped in legal - set(kept):
        splits = len(outcomes(dropped)[0][0]) < len(answers)
        assert not splits or any(is_as_good(guess, dropped) for guess in kept), dropped
