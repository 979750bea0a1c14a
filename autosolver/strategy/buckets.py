"""How guesses split the candidates: words that would get the same marks share a bucket."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from autosolver.game.kernel import Patterns, feedback
from autosolver.game.rules import Rule, reliable_rule
from autosolver.game.words.lexicon import Indexes, Lexicon, Weights

PAIRS_AT_A_TIME = 1 << 17
"""Pairs of guess and candidate held at a time: a list of any size takes little memory."""


class Buckets:
    """All the buckets of many guesses, in flat arrays with one entry a bucket.

    `patterns` has a row for each guess and a column for each candidate.
    """

    def __init__(self, patterns: Patterns) -> None:
        guesses, self.candidates = patterns.shape
        # A key is a pattern with the column in its low bits, so sorting a row groups its buckets.
        shift = (self.candidates - 1).bit_length()
        is_wide = int(patterns.max()).bit_length() + shift > 32
        keys = patterns.astype(np.uint64 if is_wide else np.uint32, order="C") << shift
        keys |= np.arange(self.candidates, dtype=keys.dtype)
        keys.sort(axis=1)
        self._keys, self._shift = keys.ravel(), shift
        marks = self._keys >> shift
        is_start = np.empty(len(marks), dtype=bool)
        np.not_equal(marks[1:], marks[:-1], out=is_start[1:])
        is_start[:: self.candidates] = True
        self._starts = np.flatnonzero(is_start)
        self._first_buckets = self._starts.searchsorted(np.arange(guesses) * self.candidates)
        self.counts: Indexes = np.diff(self._first_buckets, append=len(self._starts))
        """How many buckets each guess has."""
        self.sizes: Indexes = np.diff(self._starts, append=len(self._keys))
        """How many candidates each bucket has."""

    @cached_property
    def guess(self) -> Indexes:
        """The row that each bucket belongs to."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    @cached_property
    def first(self) -> Indexes:
        """The lowest column in each bucket."""
        return self._columns[self._starts]

    def patterns(self, buckets: Indexes) -> Indexes:
        """The pattern of each of some buckets."""
        return np.asarray(self._keys[self._starts[buckets]] >> self._shift, dtype=np.intp)

    def total(self, per_candidate: Weights) -> Weights:
        """For each bucket, the sum of its candidates' values."""
        return np.asarray(np.bincount(self._bucket, per_candidate.take(self._columns)), dtype=float)

    def sum(self, per_bucket: NDArray[np.number]) -> Weights:
        """For each guess, the sum of its buckets' values."""
        return np.add.reduceat(per_bucket, self._first_buckets, dtype=float)

    def largest(self) -> Weights:
        """For each guess, the size of its largest bucket."""
        return np.maximum.reduceat(self.sizes, self._first_buckets).astype(float)

    @cached_property
    def _columns(self) -> Indexes:
        return np.asarray(self._keys & ((1 << self._shift) - 1), dtype=np.intp)

    @cached_property
    def _bucket(self) -> Indexes:
        return np.repeat(np.arange(len(self._starts)), self.sizes)


def split(lexicon: Lexicon, guesses: Indexes, candidates: Indexes, rule: Rule) -> Iterator[Buckets]:
    """The buckets of the guesses, a block of guesses at a time."""
    step = max(1, PAIRS_AT_A_TIME // len(candidates))
    for start in range(0, len(guesses), step):
        yield Buckets(expected_patterns(lexicon, guesses[start : start + step], candidates, rule))


def expected_patterns(lexicon: Lexicon, guesses: Indexes, words: Indexes, rule: Rule) -> Patterns:
    """The pattern of each guess (a row) against each word, as far as the rule can be trusted."""
    codes = lexicon.codes
    return feedback(codes.take(guesses, axis=0), codes.take(words, axis=0), reliable_rule(rule))
