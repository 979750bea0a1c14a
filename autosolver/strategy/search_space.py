"""The arrays that the exact search works in. The compiled code allocates nothing itself.

Words are numbered with the answers first, so an answer has the same number as a guess.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autosolver.game.kernel import Patterns, feedback, pattern_type, winning_pattern
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Codes

Numbers = NDArray[np.int32]
Flags = NDArray[np.uint8]

IMPOSSIBLE = 1 << 28
"""The cost of words that cannot all be found in the rows left."""
NO_GUESS = -1
MAX_ANSWERS = 60_000
MAX_ROWS = 32
TILE = 1024
"""Guesses compared at a time, so that their patterns stay in the first-level cache."""
CACHE_ENTRY_BYTES = 24

# Places in `Space.state`. The search stops when WORK passes LIMIT.
WIDTH, HARD, ULTRA, NAIVE, WORK, LIMIT = range(6)


class Space(NamedTuple):
    patterns: Patterns
    """By answer, then guess."""
    letters: Codes
    """By position, then word."""
    copies: Flags
    """By letter, then word."""
    salts: NDArray[np.uint64]
    """Two rows of random numbers: a set's key is the sum of its members' numbers."""
    keys: NDArray[np.uint64]
    known: Numbers
    """The cache, beside its `keys`: a bound, and the best guess if the bound is exact."""
    state: NDArray[np.int64]

    # One row for each level of the search.
    words: Numbers
    """The candidates, with each bucket's side by side."""
    buckets: Numbers
    """For each bucket still in doubt: its start in `words`, its size and its bound."""
    legal: Flags
    excess: NDArray[np.uint16]
    queue: NDArray[np.int64]

    # Scratch, good until the next call.
    tally: Numbers
    """By pattern. All zero between calls."""
    tile: Flags


def make_space(codes: Codes, answers: int, rule: Rule, mode: Mode, cache_bits: int) -> Space:
    """For words whose first `answers` are the answers."""
    guesses, length = codes.shape
    levels, letters = MAX_ROWS + 2, np.ascontiguousarray(codes.T)
    copies = [(letters == code).sum(axis=0, dtype=np.uint8) for code in range(int(codes.max()) + 1)]
    hard, ultra, naive = mode != Mode.NORMAL, mode == Mode.ULTRA_HARD, rule == Rule.NAIVE
    return Space(
        patterns=np.ascontiguousarray(feedback(codes, codes[:answers], rule).T),
        letters=letters,
        copies=np.array(copies),
        salts=np.random.default_rng(0).integers(2**64, size=(2, guesses + levels), dtype=np.uint64),
        keys=np.zeros((1 << cache_bits, 2), dtype=np.uint64),
        known=np.zeros((1 << cache_bits, 2), dtype=np.int32),
        state=np.array([0, hard, ultra, naive, 0, 0], dtype=np.int64),
        words=np.zeros((levels, answers), dtype=np.int32),
        buckets=np.zeros((levels, answers // 3 + 1, 3), dtype=np.int32),
        legal=np.zeros((levels, guesses + -guesses % 4), dtype=np.uint8),
        excess=np.zeros((levels, guesses), dtype=np.uint16),
        queue=np.zeros((levels, guesses), dtype=np.int64),
        tally=np.zeros(winning_pattern(length) + 1, dtype=np.int32),
        tile=np.zeros((2, TILE), dtype=np.uint8),
    )


def space_bytes(guesses: int, answers: int, length: int, cache_bits: int) -> int:
    """What `make_space` needs, at most."""
    matrix = guesses * answers * pattern_type(length).itemsize
    return matrix + (CACHE_ENTRY_BYTES << cache_bits) + (MAX_ROWS + 2) * 20 * guesses
