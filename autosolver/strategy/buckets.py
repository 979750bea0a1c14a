"""How guesses split the candidates: words that would get the same marks share a bucket."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from autosolver.game.kernel import Patterns, feedback
from autosolver.game.rules import Rule, reliable_rule
from autosolver.game.words.lexicon import Indexes, Lexicon, Weights

BLOCK_PAIRS = 1 << 17
"""Pairs of guess and candidate held at a time: a list of any size takes little memory."""


class Buckets:
    """All the buckets of many guesses, in flat arrays with one entry a bucket.

    `patterns` has a row for each guess and a column for each candidate.
    """

    def __init__(self, patterns: Patterns) -> None:
        self.guesses, self.candidates = patterns.shape
        shift = (self.candidates - 1).bit_length()
        wide = int(patterns.max()).bit_length() + shift > 32
        keys = patterns.astype(np.uint64 if wide else np.uint32, order="C") << shift
        keys |= np.arange(self.candidates, dtype=keys.dtype)
        keys.sort(axis=1)
        self._keys, self._shift = keys.ravel(), shift
        marks = self._keys >> shift
        opens = np.empty(len(marks), dtype=bool)
        np.not_equal(marks[1:], marks[:-1], out=opens[1:])
        opens[:: self.candidates] = True
        self._starts = np.flatnonzero(opens)

    @cached_property
    def guess(self) -> Indexes:
        """The row that each bucket belongs to."""
        return np.repeat(np.arange(self.guesses), self.counts)

    @cached_property
    def first(self) -> Indexes:
        """The lowest column in each bucket."""
        return self._columns[self._starts]

    @cached_property
    def sizes(self) -> Indexes:
        return np.diff(self._starts, append=len(self._keys))

    def patterns(self, buckets: Indexes) -> Indexes:
        return np.asarray(self._keys[self._starts[buckets]] >> self._shift, dtype=np.intp)

    def total(self, per_candidate: Weights) -> Weights:
        """For each bucket, the sum of its candidates' values."""
        return np.bincount(self._bucket, per_candidate.take(self._columns)).astype(
            float, copy=False
        )

    def table(self) -> NDArray[np.int32]:
        """For each guess, a row with the sizes of its buckets, filled up with zeros."""
        is_bucket = np.arange(self.counts.max()) < self.counts[:, None]
        table = np.zeros(is_bucket.shape, dtype=np.int32)
        table[is_bucket] = self.sizes
        return table

    def sum(self, per_bucket: NDArray[np.number]) -> Weights:
        """For each guess, the sum of its buckets' values."""
        return np.add.reduceat(per_bucket, self._first_buckets, dtype=float)

    def max(self, per_bucket: NDArray[np.number]) -> Weights:
        return np.maximum.reduceat(per_bucket, self._first_buckets).astype(float)

    @cached_property
    def counts(self) -> Indexes:
        """How many buckets each guess has."""
        return np.diff(self._first_buckets, append=len(self._starts))

    @cached_property
    def _first_buckets(self) -> Indexes:
        return self._starts.searchsorted(np.arange(0, len(self._keys), self.candidates))

    @cached_property
    def _columns(self) -> Indexes:
        return np.asarray(self._keys & ((1 << self._shift) - 1), dtype=np.intp)

    @cached_property
    def _bucket(self) -> Indexes:
        return np.repeat(np.arange(len(self._starts)), self.sizes)


def split(lexicon: Lexicon, guesses: Indexes, candidates: Indexes, rule: Rule) -> Iterator[Buckets]:
    """The buckets of the guesses, a block of guesses at a time."""
    step = max(1, BLOCK_PAIRS // len(candidates))
    for start in range(0, len(guesses), step):
        yield Buckets(expected_patterns(lexicon, guesses[start : start + step], candidates, rule))


def expected_patterns(lexicon: Lexicon, guesses: Indexes, words: Indexes, rule: Rule) -> Patterns:
    codes = lexicon.codes
    return feedback(codes.take(guesses, axis=0), codes.take(words, axis=0), reliable_rule(rule))
