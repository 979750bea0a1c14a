"""The steps of the exact search, compiled by Numba. `search_core.py` puts them together.

A set of n words costs at least 2n - 1 guesses. A guess's excess is how far above that its own bound
lies: one for each word that shares a bucket with an earlier one, and one more if it cannot win.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, cast

import numpy as np
from numba import njit

from autosolver.strategy.search_space import (
    NAIVE,
    NO_GUESS,
    TILE,
    ULTRA,
    WORK,
    Flags,
    Numbers,
    Space,
)

Function = TypeVar("Function", bound=Callable[..., object])

ILLEGAL = 0xFFFF
MOST_FOR_PAIRS = 250
"""Up to this many words, comparing each pair in vector code beats tallying, and fits a byte."""


def step(function: Function, inline: Literal["never", "always"] = "never") -> Function:
    """Compile without reference counting, checks for division by zero, or a way in from Python."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    compiled: Any = njit(error_model="numpy", inline=inline, **options)(function)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A step that is part of its caller. Numba takes recursion only within one function."""
    return step(function, inline="always")


@step
def shared_by(space: Space, words: Numbers, guess: int, enough: int) -> int:
    """How many words share a bucket with an earlier one. Counting stops at `enough`."""
    shared = seen = 0
    while seen < len(words) and shared < enough:
        pattern = space.patterns[words[seen], guess]
        shared += space.tally[pattern]
        space.tally[pattern] = 1
        seen += 1
    for at in range(seen):
        space.tally[space.patterns[words[at], guess]] = 0
    return shared


@step
def pairs_left(space: Space, words: Numbers, guess: int) -> int:
    """How many pairs of words the guess does not tell apart."""
    pairs = 0
    for word in words:
        pattern = space.patterns[word, guess]
        pairs += space.tally[pattern]
        space.tally[pattern] += 1
    for word in words:
        space.tally[space.patterns[word, guess]] = 0
    return pairs


@step
def best_candidate(space: Space, words: Numbers) -> tuple[int, int]:
    """A candidate with an excess of 0, or else of 1, and that excess. Otherwise no guess, and 2."""
    best, least = NO_GUESS, 2
    for word in words:
        shared = shared_by(space, words, word, least)
        if shared < least:
            best, least = word, shared
    return best, least


@step
def scan(space: Space, words: Numbers, level: int, legal: Flags) -> tuple[int, int]:
    """Fill in every guess's excess, for words that no candidate splits with an excess under 2.

    Gives the least excess. If that is 1, the guess that has it comes too, and the scan ends there.
    """
    excess, least = space.excess[level], ILLEGAL
    for start in range(0, len(excess), TILE):
        part, allowed = excess[start : start + TILE], legal[start : start + TILE]
        if len(words) <= MOST_FOR_PAIRS:
            _count_shared(space, words, start, len(part))
            shared = space.tile[0]
            for at in range(len(part)):
                part[at] = shared[at] + 1 if allowed[at] else ILLEGAL
        else:
            for at in range(len(part)):
                part[at] = (
                    shared_by(space, words, start + at, ILLEGAL) + 1 if allowed[at] else ILLEGAL
                )
        space.state[WORK] += len(words)
        lowest = np.uint16(ILLEGAL)
        for at in range(len(part)):
            lowest = min(lowest, part[at])
        least = min(least, int(lowest))
        for at in range(len(part) if least == 1 else 0):
            if part[at] == 1:
                return start + at, 1
    for word in words:
        if legal[word]:
            excess[word] -= 1
            least = min(least, excess[word])
    return NO_GUESS, least


@step
def _count_shared(space: Space, words: Numbers, start: int, size: int) -> None:
    """`shared_by` for a tile of guesses at once, into `space.tile[0]`."""
    shared, repeated, patterns = space.tile[0], space.tile[1], space.patterns
    for at in range(size):
        shared[at] = repeated[at] = 0
    for later in range(1, len(words)):
        own = patterns[words[later], start:]
        for first in range(0, later, 4):
            a = patterns[words[first], start:]
            b = patterns[words[min(first + 1, later - 1)], start:]
            c = patterns[words[min(first + 2, later - 1)], start:]
            d = patterns[words[min(first + 3, later - 1)], start:]
            for at in range(size):
                mine = own[at]
                repeated[at] |= (
                    (mine == a[at]) | (mine == b[at]) | (mine == c[at]) | (mine == d[at])
                )
        for at in range(size):
            shared[at] += repeated[at]
            repeated[at] = 0


@step
def enqueue(space: Space, words: Numbers, level: int, low: int, high: int) -> int:
    """Queue the guesses with an excess in `range(low, high)`, best first, and count them."""
    excess, queue, count = space.excess[level], space.queue[level], 0
    for guess in range(len(excess)):
        if low <= excess[guess] < high:
            pairs = min(pairs_left(space, words, guess), (1 << 23) - 1)
            queue[count] = (np.int64(excess[guess]) << 47) | (pairs << 24) | guess
            count += 1
    gap = count
    while gap > 1:  # Shell's sort: Numba's own takes seconds to compile
        gap = max(1, gap * 4 // 9)
        for unsorted in range(gap, count):
            key, at = queue[unsorted], unsorted
            while at >= gap and queue[at - gap] > key:
                queue[at] = queue[at - gap]
                at -= gap
            queue[at] = key
    for at in range(count):
        queue[at] &= (1 << 24) - 1
    return count


@step
def partition(space: Space, words: Numbers, level: int, guess: int) -> tuple[int, int]:
    """List the guess's buckets of three words or more, largest first, with their simplest bounds.

    Gives their number, and the cost of the guess if every bucket meets that bound.
    """
    tally, buckets, sorted_words = space.tally, space.buckets[level], space.words[level + 1]
    count, end, cost = 0, 0, 3 * len(words)
    for word in words:
        tally[space.patterns[word, guess]] += 1
    for word in words:
        pattern = space.patterns[word, guess]
        size = tally[pattern]
        if size > 0:  # the bucket's first word: from here on the tally holds ~(its next place)
            tally[pattern] = ~end
            cost -= 2 if word == guess else 1
            if size > 2:
                _insert(buckets, count, end, size)
                count += 1
            end += size
        sorted_words[~tally[pattern]] = word
        tally[pattern] -= 1
    for word in words:
        tally[space.patterns[word, guess]] = 0
    space.state[WORK] += 1 + len(words) // 8
    return count, cost


@step
def _insert(buckets: Numbers, count: int, start: int, size: int) -> None:
    at = count
    while at > 0 and buckets[at - 1, 1] < size:
        for field in range(3):
            buckets[at, field] = buckets[at - 1, field]
        at -= 1
    buckets[at, 0], buckets[at, 1], buckets[at, 2] = start, size, 2 * size - 1


@step
def keep_hints(space: Space, level: int, guess: int, answer: int) -> None:
    """The legal words of this level: those of the level above that keep the guess's hints."""
    before, legal = space.legal[level - 1], space.legal[level]
    ultra, naive = space.state[ULTRA] != 0, space.state[NAIVE] != 0
    for word in range(len(legal)):
        legal[word] = before[word]
    for position in range(len(space.letters)):
        column = space.letters[position]
        letter, green = column[guess], column[guess] == column[answer]
        for word in range(len(column) if green or ultra else 0):
            legal[word] &= (column[word] == letter) == green
        copies = space.copies[letter]
        tried = 1 if naive else copies[guess]
        fewest = np.uint8(min(tried, copies[answer]))
        most = np.uint8(fewest if ultra and fewest < tried else 255)
        for word in range(len(copies) if fewest or ultra else 0):
            legal[word] &= (copies[word] >= fewest) & (copies[word] <= most)


@step
def key_of(space: Space, words: Numbers, rows: int, legal: Flags, half: int) -> int:
    """One half of the 128-bit key of a position. `legal` is empty where the mode is normal."""
    salts = space.salts[half]
    key = salts[len(salts) - 1 - rows]
    for word in words:
        key += salts[word]
    packed, others = legal.view(np.uint32), space.salts[1 - half]
    for at in range(len(packed)):
        key += np.uint64(packed[at]) * (others[at] * others[at] + salts[at])
    return key  # type: ignore[no-any-return]
