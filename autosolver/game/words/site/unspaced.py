"""Cuts a list that is one string with no separator into its words, which are of one length."""

import math

import numpy as np
from numpy.typing import NDArray

from autosolver.game.words.builtin.graded import LENGTHS
from autosolver.game.words.site.entries import LEAST_WORDS, Entries

LEAST_LETTERS = 4 * LEAST_WORDS
_LEAST_DEVIATIONS = 3.5
"""By so many standard deviations, letters must depend on their place in a word."""


def cut_into_words(letters: str) -> Entries:
    """The words of that length at which letters depend most on their place, if they do at all."""
    if len(letters) < LEAST_LETTERS:
        return []
    points = np.frombuffer(letters.lower().encode("utf-32-le"), dtype="<u4")
    codes = np.minimum(np.cumsum(np.bincount(points) > 0)[points], 255)
    lengths = (length for length in LENGTHS if length * LEAST_WORDS <= len(letters))
    scores = {length: _dependence(np.arange(len(codes)) % length, codes) for length in lengths}
    length = max(scores, key=scores.__getitem__)
    if scores[length] < _LEAST_DEVIATIONS:
        return []
    start = 0
    if len(letters) % length:  # other text clings to it: a word starts where letters tell least
        pairs = ((codes[at:-1:length], codes[at + 1 :: length]) for at in range(length))
        start = (int(np.argmin([_dependence(*pair) for pair in pairs])) + 1) % length
    return [letters[at : at + length] for at in range(start, len(letters) - length + 1, length)]


def _dependence(first: NDArray[np.intp], second: NDArray[np.intp]) -> float:
    """The chi-squared statistic of two columns of codes, in standard deviations above chance."""
    height, width = first.max() + 1, second.max() + 1
    counts = np.bincount(first * width + second, minlength=height * width).reshape(height, width)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    freedom = max((counts.shape[0] - 1) * (counts.shape[1] - 1), 1)
    return float(((counts - expected) ** 2 / expected).sum() - freedom) / math.sqrt(2 * freedom)
