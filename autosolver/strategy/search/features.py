"""Words as sets of features, such as "has E in the second place" and "has at least two Es".

The marks of a guess tell just which of its features the answer has too. So hard mode asks that
later guesses have those features, and a guess tells at least as much as any other whose features
it has.
"""

import numpy as np
from numpy.typing import NDArray

from autosolver.game.rules import Rule
from autosolver.game.words.lexicon import Codes

Features = NDArray[np.uint16]
"""A row of numbers for each word: two for each of its letters."""
WordSet = NDArray[np.uint32]
"""A set of words, with one bit for each."""

SET_BITS = 32
"""Words in each number of a WordSet."""
NO_FEATURE = 0
"""A feature that every word has, and that tells nothing."""


def features_of(codes: Codes, rule: Rule) -> Features:
    """Each word's features. The naive rule counts no copies, so a repeat is NO_FEATURE there."""
    length = codes.shape[1]
    first = 1 + 2 * length * codes.astype(np.uint16)
    earlier = np.zeros_like(first)
    for gap in range(1, length):
        earlier[:, gap:] += codes[:, gap:] == codes[:, :-gap]
    copies = np.where((earlier > 0) & (rule == Rule.NAIVE), NO_FEATURE, first + length + earlier)
    return np.hstack([first + np.arange(length), copies]).astype(np.uint16, order="C")


def holders_of(features: Features) -> WordSet:
    """For each feature, the words that have it."""
    held = np.zeros((int(features.max()) + 1, len(features)), dtype=bool)
    held[features.T, np.arange(len(features))] = held[NO_FEATURE] = True
    return word_set(held)


def word_set(members: NDArray[np.bool_]) -> WordSet:
    """The set, or the rows of sets, that these flags stand for."""
    *rows, words = members.shape
    whole = np.zeros((*rows, words + -words % SET_BITS), dtype=bool)
    whole[..., :words] = members
    return np.packbits(whole, axis=-1, bitorder="little").view("<u4")
