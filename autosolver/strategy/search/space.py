"""The arrays that the exact search works in, and the memory that they take.

Words are numbered with the answers first, so an answer has the same number as a guess. The largest
array has a pattern for each pair of answer and guess: one byte, two above five letters, and four at
eleven.
"""

import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autosolver.game.kernel import Patterns, pattern_type
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Codes
from autosolver.strategy.search import features
from autosolver.strategy.search.features import Features, WordSet, features_of, holders_of

Numbers = NDArray[np.uint32]
"""Words, by their rows or columns in a table."""
Integers = NDArray[np.int64]
Records = NDArray[np.void]
Tally = NDArray[np.int32]
"""Scratch with a place for each pattern. It is all zero between calls."""

UNSOLVABLE = 1 << 28
"""The cost of words that cannot all be found in the rows left."""
UNLIMITED = 1 << 62
NO_GUESS = -1
MAX_ANSWERS = 60_000
"""A count of answers must fit in 16 bits."""
MAX_DEPTH = 32
"""The most rows that a tree may have."""
FEWEST_TO_NARROW = 50
"""The fewest words that get a table of their own. Fewer are solved sooner without one."""
MOST_TO_NARROW = 2000
"""The most words that get one. More leave hardly a guess to drop, and would take much memory."""

CACHE_ENTRIES = 1 << 20
"""A power of two."""
ENTRY = np.dtype(
    [("low", "u8"), ("high", "u8"), ("bound", "i4"), ("guess", "i4"), ("effort", "i8")]
)
"""A cached position: the halves of its key, a lower bound on its cost, the best guess if that bound
is the cost, and the effort up to which the bound cannot be raised."""

BUCKET = np.dtype([("start", "i8"), ("length", "i8"), ("bound", "i8"), ("guess", "i8")])
"""A bucket: its slice of an array of words, a lower bound on its cost, and its best guess once that
bound is known to be the cost."""

WORK, LIMIT = range(2)
"""Places in `Space.meter`. The search stops when its work passes the limit."""

_CONSTANTS = {**vars(features), **globals()}.items()
_STAMP = f"v{zlib.crc32(str([item for item in _CONSTANTS if type(item[1]) is int]).encode())}"


class Table(NamedTuple):
    """Answers in rows, and guesses in columns. The first columns are those same answers."""

    patterns: Patterns
    """Numbered from 0 up in each column."""
    numbers: Numbers
    """The word of each column."""


class Space(NamedTuple):
    """What all the positions of a search share."""

    features: Features
    holders: WordSet
    """For each feature, the words that have it."""
    spreads: Numbers
    """For each word, how many different patterns the answers give it."""
    salts: NDArray[np.uint64]
    """Pairs of random numbers that add up to a key: for words, rows left and legal guesses."""
    cache: Records
    meter: Integers
    tally: Tally
    hard: bool
    ultra_hard: bool
    width: int
    """The most guesses to try in a position."""
    fewest_to_narrow: int
    stamp: Records
    """An empty array whose type names the constants compiled in, as Numba's cache is by types."""


def make_space(codes: Codes, spreads: Numbers, rule: Rule, mode: Mode, width: int | None) -> Space:
    """An empty space. With a `width`, too few guesses are tried for narrowing to pay."""
    own = features_of(codes, rule)
    salts = 3, max(len(codes), MAX_DEPTH + 1), 2
    return Space(
        features=own,
        holders=holders_of(own),
        spreads=spreads,
        salts=np.random.default_rng(0).integers(2**64, size=salts, dtype=np.uint64),
        cache=np.zeros(CACHE_ENTRIES, dtype=ENTRY),
        meter=np.zeros(2, dtype=np.int64),
        tally=np.zeros(spreads.max(), dtype=np.int32),
        hard=mode != Mode.NORMAL,
        ultra_hard=mode == Mode.ULTRA_HARD,
        width=min(width or UNLIMITED, UNLIMITED),
        fewest_to_narrow=UNLIMITED if width else FEWEST_TO_NARROW,
        stamp=np.zeros(0, dtype=[(_STAMP, "u1")]),
    )


def space_bytes(guesses: int, answers: int, length: int) -> int:
    """About what a search needs: the whole table, the largest narrowed one, and the cache."""
    pairs = guesses * (answers + min(answers, MOST_TO_NARROW))
    return pairs * pattern_type(length).itemsize + ENTRY.itemsize * CACHE_ENTRIES
