from itertools import product

import numpy as np
import pytest

from autosolver.game.rules import Rule, score
from autosolver.game.words.lexicon import Lexicon
from autosolver.strategy.search.features import NO_FEATURE, features_of, holders_of

LEXICON = Lexicon.of(dict.fromkeys(map("".join, product("abc", repeat=4)), 1.0))

pytestmark = pytest.mark.parametrize("rule", [Rule.STANDARD, Rule.NAIVE])


def test_marks_tell_just_which_features_the_answer_shares(rule):
    features = dict(
        zip(LEXICON.words, map(frozenset, features_of(LEXICON.codes, rule)), strict=True)
    )
    for guess, own in features.items():
        told = {
            (score(guess, word, rule), own & (its | {NO_FEATURE})) for word, its in features.items()
        }
        marks, shared = map(set, zip(*told, strict=True))
        assert len(marks) == len(shared) == len(told)


def test_holders_are_the_words_with_each_feature(rule):
    features = features_of(LEXICON.codes, rule)
    for feature, holders in enumerate(holders_of(features)):
        words = [word for word, own in enumerate(features) if feature in (NO_FEATURE, *own)]
        bits = np.unpackbits(holders.view(np.uint8), bitorder="little")
        assert np.flatnonzero(bits).tolist() == words
