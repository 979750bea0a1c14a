"""Branch and bound over decision trees.

The *cost* of n words is the number of guesses that finding each of them takes, in all: n, plus the
least sum, over guesses, of the costs of the guess's buckets. It is at least 2n - 1. A guess's
*excess* is how far above that its own bound lies: one for each word that shares a bucket with an
earlier one, and one more if the guess cannot win.

One vectorised scan gives every guess's excess. Guesses are tried in that order, and each one's
buckets are raised from cheap bounds to exact costs until it is over budget. A large position first
gets a table of its own, without the guesses that another makes needless. Bounds are cached under a
128-bit hash of the words, the rows left and the legal guesses; a proof assumes that no two of those
hashes collide.

All that Numba compiles is in this one file, because its cache notices no change in any other. The
constants that it imports are covered by `Space.stamp`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

from autosolver.game.kernel import Patterns
from autosolver.strategy.search.caching import OPTIONS
from autosolver.strategy.search.features import NO_FEATURE, SET_BITS, WordSet
from autosolver.strategy.search.space import (
    BUCKET,
    LIMIT,
    MAX_ANSWERS,
    MOST_TO_NARROW,
    NO_GUESS,
    UNSOLVABLE,
    WORK,
    Integers,
    Numbers,
    Records,
    Space,
    Table,
    Tally,
)

Function = TypeVar("Function", bound=Callable[..., object])
Excesses = NDArray[np.uint16]

GLANCE, SCAN, PROVE = range(3)
"""Efforts: to look at a position's candidates, at every guess's excess, or to the end."""
BOUNDLESS = UNSOLVABLE // 2
"""A budget above this is passed only by words that cannot all be found."""
WORDS_A_RAISE = 12
"""A first proof tries to raise a bucket's bound by one for so many of its words."""
ILLEGAL = MAX_ANSWERS + 1
"""The least excess of a guess that may not be played."""
TILE = 1024
"""Guesses compared at a time, so that their patterns stay in the processor's cache."""
PLANE = 32
"""Patterns that one pass over the words looks for, with a bit for each."""
MOST_PAIRED = 12
"""Up to so many words, or so low a bound on the excess, comparing pairs is always the quickest."""
PAIR_TIME, PLANE_TIME, TALLY_TIME = 1, 5, 150
"""What a word and a guess take, in about 10 ps: for each other word, for each plane, or tallied."""
FIELD_BITS = 24
"""The bits of a guess's number, and of its count of pairs, in the key that ranks it."""

signed = cast("Callable[[Any], int]", np.int64)
"""Casts to one type, as Numba compiles a function again for each type and constant it is given."""
unsigned: Any = np.uint64
"""Casts an index, to spare the check for a negative value, which would stop vector code."""
narrow: Any = np.uint32
"""Casts a result back from Numba's 64 bits, so that twice as much fits in a vector."""

step: Callable[[Function], Function] = cast(Any, register_jitable)(error_model="numpy")
"""Marks a function that compiled code may call."""
recursive: Callable[[Function], Function] = cast(Any, njit)(**OPTIONS)
"""Marks a step that calls itself. Numba takes recursion only within one function."""
inlined: Callable[[Function], Function] = cast(Any, njit)(inline="always")
"""Marks a step that is part of its caller, and so may take part in its recursion."""


def count_shared(space: Space, table: Table, by_bucket: Numbers, buckets: Records) -> Excesses:
    """For each guess, how many of the words would still share a bucket with an earlier one."""
    shared = np.zeros(len(table.numbers), np.uint16)
    for bucket in buckets:
        words = by_bucket[bucket.start : bucket.start + bucket.length]
        for start in range(0, len(shared), TILE):
            _add_shared(space, table, words, start, shared[start : start + TILE], MAX_ANSWERS)
    return shared


def renumber(patterns: Patterns, tally: Tally) -> Numbers:
    """Numbers each guess's patterns from 0 up, so that few planes hold them, and counts them."""
    originals, spreads = np.empty(len(patterns), np.uint32), np.empty(patterns.shape[1], np.uint32)
    for guess in range(patterns.shape[1]):
        count = 0
        for word in range(len(patterns)):
            pattern = patterns[word, guess]
            if not tally[pattern]:
                originals[count] = pattern
                count = tally[pattern] = count + 1
            patterns[word, guess] = tally[pattern] - 1
        for at in range(count):
            tally[originals[at]] = 0
        spreads[guess] = count
    return spreads


@recursive
def _solve(
    space: Space,
    table: Table,
    words: Numbers,
    legal: WordSet,
    rows: int,
    budget: int,
    effort: int,
    last: int,
) -> tuple[int, int]:
    """The cost of some rows of the table and the best word, or else a lower bound and no guess.

    With full effort, it is a bound only if it is at least `budget`. `legal` is as it was before
    the `last` word was played.
    """
    floor = 2 * len(words) - 1
    if rows < min(len(words), 2):
        return UNSOLVABLE, NO_GUESS
    guess, least = _best_candidate(table.patterns, space.tally, words)
    if least == 0 or (least == 1 and rows > 2):
        return floor + least, signed(table.numbers[guess])
    if space.hard and last != NO_GUESS:
        legal = keeping_hints(space, legal, last, signed(table.numbers[words[0]]))
    low, high = _key(space.salts, table.numbers, words, rows, legal[: len(legal) * space.hard])
    entry = space.cache[signed(high >> unsigned(32)) & (len(space.cache) - 1)]
    if entry.low == low and entry.high == high:
        if entry.guess != NO_GUESS or entry.bound >= budget or entry.effort >= effort:
            return signed(entry.bound), signed(entry.guess)
    elif effort == GLANCE or (effort == SCAN and rows > 2 and budget > BOUNDLESS):
        return floor + 1, NO_GUESS
    if effort == PROVE and space.fewest_to_narrow <= len(words) <= MOST_TO_NARROW:
        table, words = _narrowed(table, needed_guesses(space, table.numbers, words, legal), words)
    enough = max(2, min(budget - floor, len(words))) if rows > 2 else 2
    excess, guess, least = _scan(space, table, words, legal, enough, effort == PROVE)
    cost = floor + least if guess != NO_GUESS or rows > 2 else UNSOLVABLE
    if guess == NO_GUESS and effort == PROVE and cost < budget:
        cost, guess = _branch(space, table, words, legal, rows, budget, excess, least)
        cost = UNSOLVABLE if cost > BOUNDLESS else cost
    word = guess if guess == NO_GUESS else signed(table.numbers[guess])
    if space.meter[WORK] <= space.meter[LIMIT]:
        entry.low, entry.high, entry.bound, entry.guess = low, high, cost, word
        entry.effort = SCAN if least < enough else GLANCE
    return cost, word


@inlined
def _branch(
    space: Space,
    table: Table,
    words: Numbers,
    legal: WordSet,
    rows: int,
    budget: int,
    excess: Excesses,
    least: int,
) -> tuple[int, int]:
    """The least cost under the budget, and its column. Otherwise the budget, and no guess.

    Guesses are ranked in ever wider bands, as the first ones usually rule out most of the others.
    """
    floor, best, best_guess = 2 * len(words) - 1, budget, signed(NO_GUESS)
    low, band, tries = least, 1, space.width
    while low < min(best - floor, len(words)) and tries > 0:
        high = min(low + band, best - floor, len(words))
        for guess in _ranked(table.patterns, space.tally, words, excess, low, high)[:tries]:
            if floor + excess[guess] >= best or space.meter[WORK] > space.meter[LIMIT]:
                return best, best_guess
            by_bucket, buckets, cost = _partition(table.patterns, space.tally, words, guess)
            space.meter[WORK] += 1 + len(words) // 8
            played = signed(table.numbers[guess])
            cost += _settle(space, table, by_bucket, buckets, legal, rows - 1, best - cost, played)
            if cost < best:
                best, best_guess = cost, guess
            tries -= 1
        low, band = high, band * 4
    return best, best_guess


def settle(
    space: Space,
    table: Table,
    by_bucket: Numbers,
    buckets: Records,
    legal: WordSet,
    rows: int,
    budget: int,
    last: int,
) -> int:
    """The sum of the buckets' costs, or the budget if that is less. They get each effort in turn.

    Raising all bounds a little often passes the budget, for far less work than one exact cost. So
    proofs take two turns, and the smallest buckets go first in both.
    """
    total = 0
    for bucket in buckets:
        total += bucket.bound
    for turn in range(PROVE + 2):
        effort = min(turn, PROVE)
        for place in range(len(buckets)):
            if total >= budget:
                return budget
            bucket = buckets[place if effort < PROVE else len(buckets) - 1 - place]
            if bucket.guess == NO_GUESS:
                words, bound = by_bucket[bucket.start : bucket.start + bucket.length], bucket.bound
                spare = budget - total + bound
                if turn == PROVE and budget < BOUNDLESS:
                    spare = min(spare, bound + 1 + len(words) // WORDS_A_RAISE)
                cost, reply = _solve(space, table, words, legal, rows, spare, effort, last)
                bucket.bound, bucket.guess = max(cost, bound), reply
                total += bucket.bound - bound
    return min(total, budget)


_settle = inlined(settle)


# One guess


@step
def _shared_by(patterns: Patterns, tally: Tally, words: Numbers, guess: int, enough: int) -> int:
    """How many words share a bucket with an earlier one. Counting stops at `enough`."""
    column, shared, seen = unsigned(guess), 0, 0
    while seen < len(words) and shared < enough:
        pattern = patterns[words[seen], column]
        shared += tally[pattern]
        tally[pattern] = 1
        seen += 1
    for at in range(seen):
        tally[patterns[words[at], column]] = 0
    return shared


@step
def _partition(
    patterns: Patterns, tally: Tally, words: Numbers, guess: int
) -> tuple[Numbers, Records, int]:
    """The words by bucket, the buckets in doubt, and the cost of all else.

    A bucket of three words or more is in doubt. The largest comes first.
    """
    by_bucket, buckets = np.empty(len(words), np.uint32), np.empty(len(words) // 3, BUCKET)
    column, count, end, cost = unsigned(guess), 0, 0, 3 * len(words)
    for word in words:
        tally[patterns[word, column]] += 1
    for word in words:
        pattern = patterns[word, column]
        size = tally[pattern]
        if size > 0:  # the bucket's first word: from here on the tally holds ~(its next place)
            tally[pattern] = ~end
            cost -= 2 if word == guess else 1
            if size > 2:
                at = count
                while at > 0 and buckets[at - 1].length < size:
                    buckets[at] = buckets[at - 1]
                    at -= 1
                bucket = buckets[at]
                bucket.start, bucket.length = end, size
                bucket.bound, bucket.guess = 2 * size - 1, NO_GUESS
                count, cost = count + 1, cost - bucket.bound
            end += size
        by_bucket[~tally[pattern]] = word
        tally[pattern] -= 1
    for word in words:
        tally[patterns[word, column]] = 0
    return by_bucket, buckets[:count], cost


# Every guess


@step
def _best_candidate(patterns: Patterns, tally: Tally, words: Numbers) -> tuple[int, int]:
    """A candidate with an excess of 0, or else of 1, and that excess. Otherwise no guess, and 2."""
    best, least = NO_GUESS, signed(2)
    for word in words:
        shared = _shared_by(patterns, tally, words, signed(word), least)
        if shared < least:
            best, least = signed(word), shared
    return best, least


@step
def _scan(
    space: Space, table: Table, words: Numbers, legal: WordSet, enough: int, each: bool
) -> tuple[Excesses, int, int]:
    """The guesses' excesses, a guess that tells all the words apart, and the least excess.

    The scan ends at such a guess. Counting stops at `enough` and, unless `each` excess is wanted,
    at the least so far: most guesses get there after a few of the words.
    """
    numbers = table.numbers
    excess, least = np.empty(len(numbers), np.uint16), enough
    for guess in range(len(excess)):
        excess[guess] = 1 if not space.hard or _holds(legal, signed(numbers[guess])) else ILLEGAL
    for start in range(0, len(excess), TILE):
        tile, most = excess[start : start + TILE], enough if each else least
        least = min(least, _add_shared(space, table, words, start, tile, most))
        space.meter[WORK] += len(words)
        for at in range(len(tile) if least == 1 else 0):
            if tile[at] == 1:
                return excess, start + at, least
    for word in words:
        excess[word] -= 1
        least = min(least, signed(excess[word]))
    return excess, NO_GUESS, least


@step
def _add_shared(
    space: Space, table: Table, words: Numbers, start: int, tile: Excesses, enough: int
) -> int:
    """Adds `_shared_by` to a tile of excesses, in the quickest of three ways. Gives the lowest."""
    if min(len(words), enough) <= MOST_PAIRED:
        return _compare_pairs(table.patterns, words, start, tile, enough)
    spread = legal = 0
    for at in range(len(tile)):
        spread = max(spread, signed(space.spreads[table.numbers[unsigned(start) + unsigned(at)]]))
        legal += tile[at] < ILLEGAL
    by_pairs, by_planes = PAIR_TIME * len(words), PLANE_TIME * (spread // PLANE + 1)
    if len(words) - spread >= enough:  # no guess here has patterns enough
        for at in range(len(tile)):
            tile[at] = min(tile[at] + enough, ILLEGAL)
    elif TALLY_TIME * legal < min(by_pairs, by_planes) * len(tile):
        for at in range(len(tile)):
            if tile[at] < ILLEGAL:
                tile[at] += _shared_by(table.patterns, space.tally, words, start + at, enough)
    elif by_pairs < by_planes:
        return _compare_pairs(table.patterns, words, start, tile, enough)
    else:
        _count_planes(table.patterns, words, start, tile, spread)
    lowest = np.uint16(ILLEGAL)
    for at in range(len(tile)):
        lowest = min(lowest, tile[at])
    return signed(lowest)


@step
def _count_planes(
    patterns: Patterns, words: Numbers, start: int, tile: Excesses, spread: int
) -> None:
    """Counts each guess's patterns as the bits of a set, a plane at a time, in vector code."""
    seen, counts = np.zeros(len(tile), np.uint32), np.zeros(len(tile), np.uint32)
    last = len(words) - 1
    for plane in range(0, spread, PLANE):
        for first in range(0, len(words), 4):
            a, b = words[first], words[min(first + 1, last)]
            c, d = words[min(first + 2, last)], words[min(first + 3, last)]
            for at in range(len(tile)):
                guess = unsigned(start) + unsigned(at)
                seen[at] |= (
                    _bit(patterns[a, guess], plane)
                    | _bit(patterns[b, guess], plane)
                    | _bit(patterns[c, guess], plane)
                    | _bit(patterns[d, guess], plane)
                )
        for at in range(len(tile)):
            bits = narrow(seen[at] - (seen[at] >> 1 & 0x55555555))  # count them in parallel
            bits = narrow((bits & 0x33333333) + (bits >> 2 & 0x33333333))
            counts[at] += narrow((bits + (bits >> 4) & 0x0F0F0F0F) * 0x01010101) >> 24
            seen[at] = 0
    for at in range(len(tile)):
        tile[at] = min(tile[at] + len(words) - counts[at], ILLEGAL)


@step
def _bit(pattern: int, plane: int) -> Any:
    """A pattern's bit in the plane that starts at `plane`, or 0 if it is in another."""
    place = np.subtract(narrow(pattern), narrow(plane))  # a function keeps to 32 bits
    return np.left_shift(narrow(1), place) if place < narrow(PLANE) else narrow(0)


@step
def _compare_pairs(
    patterns: Patterns, words: Numbers, start: int, tile: Excesses, enough: int
) -> int:
    """Compares each word with the earlier ones, in vector code, and gives the lowest excess."""
    repeated, lowest = np.zeros(len(tile), np.uint8), np.uint16(ILLEGAL)
    for later in range(1, len(words)):
        word = words[later]
        for first in range(0, later, 4):
            a, b = words[first], words[min(first + 1, later - 1)]
            c, d = words[min(first + 2, later - 1)], words[min(first + 3, later - 1)]
            for at in range(len(tile)):
                guess = unsigned(start) + unsigned(at)
                own = patterns[word, guess]
                repeated[at] |= (
                    (own == patterns[a, guess])
                    | (own == patterns[b, guess])
                    | (own == patterns[c, guess])
                    | (own == patterns[d, guess])
                )
        lowest = np.uint16(ILLEGAL)
        for at in range(len(tile)):
            tile[at] += repeated[at]
            lowest, repeated[at] = min(lowest, tile[at]), 0
        if lowest > enough:
            break
    return signed(lowest)


@step
def _ranked(
    patterns: Patterns, tally: Tally, words: Numbers, excess: Excesses, low: int, high: int
) -> Integers:
    """The guesses with an excess in `range(low, high)`: by that, then by the pairs left."""
    keys, count, field = np.empty(len(excess), np.int64), 0, (1 << FIELD_BITS) - 1
    for guess in range(len(excess)):
        if low <= excess[guess] < high:
            pairs = 0
            for word in words:
                pairs += tally[patterns[word, guess]]
                tally[patterns[word, guess]] += 1
            for word in words:
                tally[patterns[word, guess]] = 0
            rank = (signed(excess[guess]) - low) << FIELD_BITS | min(pairs, field)
            keys[count] = rank << FIELD_BITS | guess
            count += 1
    gap = count
    while gap > 1:  # Shell's sort: Numba's own takes seconds to compile
        gap = max(1, gap * 4 // 9)
        for unsorted in range(gap, count):
            key, at = keys[unsorted], unsorted
            while at >= gap and keys[at - gap] > key:
                keys[at] = keys[at - gap]
                at -= gap
            keys[at] = key
    for at in range(count):
        keys[at] &= field
    return keys[:count]


# Narrowing


@step
def _telling_features(space: Space, numbers: Numbers, words: Numbers) -> Integers:
    """1 for each feature that matters in a guess at the words, and 0 for the others.

    A feature matters if only some of the words have it. In hard mode it binds later guesses if
    all have it, and in ultra-hard mode even if none has.
    """
    telling = np.zeros(len(space.holders), np.int64)
    for word in words:
        for feature in space.features[numbers[word]]:
            telling[feature] += 1
    fewest, most = 0 if space.ultra_hard else 1, len(words) if space.hard else len(words) - 1
    for at in range(len(telling)):
        telling[at] = at != NO_FEATURE and fewest <= telling[at] <= most
    return telling


@step
def needed_guesses(space: Space, numbers: Numbers, words: Numbers, legal: WordSet) -> Numbers:
    """The columns of the words, and of each legal guess that no other makes needless.

    One guess makes another needless if it has all its telling features, as it then splits any of
    the words at least as finely. In the hard modes it must have no more, as they would bind.
    """
    features, telling = space.features, _telling_features(space, numbers, words)
    sizes, slots = np.zeros(len(numbers), np.int64), features.shape[1]
    for guess in range(len(numbers)):
        for at in range(slots if _holds(legal, signed(numbers[guess])) else 0):
            sizes[guess] += telling[features[numbers[guess], at]]
    needed, count = np.empty(len(numbers), np.uint32), len(words)
    for at in range(count):
        needed[at], sizes[words[at]] = words[at], 0
    # For each feature, one bit for each needed guess that has it. Larger guesses come first.
    holders = np.zeros((len(telling), len(numbers) // 64 + slots + 1), np.int64)
    own, first, bit = np.empty(slots, np.uint32), 0, 0
    for size in range(slots, 0, -1):
        if space.hard:
            first = (bit + 63) // 64
            bit = first * 64
        for guess in range(len(numbers)):
            if sizes[guess] != size:
                continue
            found = 0
            for at in range(slots):
                own[found] = features[numbers[guess], at]
                found += telling[own[found]]
            block, common = first, 0
            while block * 64 < bit and not common:
                common = -1
                for at in range(size):
                    common &= holders[own[at], unsigned(block)]
                block += 1
            if not common:
                for at in range(size):
                    holders[own[at], bit // 64] |= 1 << bit % 64
                needed[count] = guess
                bit, count = bit + 1, count + 1
    return needed[:count]


@step
def _narrowed(table: Table, guesses: Numbers, words: Numbers) -> tuple[Table, Numbers]:
    """The table of just these guesses and words, and the words' rows in it."""
    patterns = np.empty((len(words), len(guesses)), table.patterns.dtype)
    numbers, rows = np.empty(len(guesses), np.uint32), np.empty(len(words), np.uint32)
    for column in range(len(guesses)):
        numbers[column] = table.numbers[guesses[column]]
    for row in range(len(words)):
        rows[row], whole = row, table.patterns[words[row]]
        for column in range(len(guesses)):
            patterns[row, column] = whole[guesses[column]]
    return Table(patterns, numbers), rows


# Sets of words


@step
def _holds(members: WordSet, word: int) -> bool:
    return bool(members[word // SET_BITS] >> word % SET_BITS & 1)


@step
def keeping_hints(space: Space, legal: WordSet, guess: int, answer: int) -> WordSet:
    """Those of the legal words that may follow the marks that the answer gives the guess."""
    kept = legal.copy()
    for feature in space.features[guess]:
        holders = space.holders[feature]
        shown = _holds(holders, answer)
        for at in range(len(kept) if shown or space.ultra_hard else 0):
            kept[at] &= holders[at] if shown else ~holders[at]
    return kept


@step
def _key(
    salts: NDArray[np.uint64], numbers: Numbers, words: Numbers, rows: int, legal: WordSet
) -> tuple[np.uint64, np.uint64]:
    """The halves of a position's hash. `legal` is empty in normal mode, where it never changes."""
    low, high = salts[0, rows, 0], salts[0, rows, 1]
    for word in words:
        low += salts[1, numbers[word], 0]
        high += salts[1, numbers[word], 1]
    for at in range(len(legal)):
        low += salts[2, at, 0] * legal[at]
        high += salts[2, at, 1] * legal[at]
    return low, high
