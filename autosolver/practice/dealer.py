"""Choosing secrets: common words, in an order that a seed fixes."""

import itertools
import random
from collections.abc import Iterator, Sequence

import numpy as np

from autosolver.game.lexicon import Lexicon
from autosolver.game.marks import Word

LEAST_COMMON_WORDS = 300


def common_words(lexicon: Lexicon) -> list[Word]:
    """The answers at least half as likely as the likeliest, or more if those are too few."""
    ranked = np.sort(lexicon.weights[lexicon.answers])[::-1]
    least = min(ranked[0] / 2, ranked[:LEAST_COMMON_WORDS][-1])
    return [lexicon.words[index] for index in np.flatnonzero(lexicon.weights >= least)]


def shuffled_forever(words: Sequence[Word], seed: int | None) -> Iterator[Word]:
    """No word comes again until all have come."""
    chance = random.Random(seed)
    return itertools.chain.from_iterable(
        chance.sample(words, len(words)) for _ in itertools.count()
    )
