"""The exact search: branch and bound over decision trees, compiled by Numba.

The cost of a set of words is the number of guesses that finding each of them takes, in all: its
size, plus the least sum, over guesses, of the costs of the guess's buckets.
"""

from typing import Any

import numpy as np

from autosolver.strategy.search_space import (
    HARD,
    IMPOSSIBLE,
    LIMIT,
    NO_GUESS,
    WIDTH,
    WORK,
    Numbers,
    Space,
)
from autosolver.strategy.search_steps import (
    best_candidate,
    enqueue,
    inlined,
    keep_hints,
    key_of,
    partition,
    scan,
    shared_by,
    step,
)

plain: Any = np.int64
"""Numba compiles a function again for each type and each constant that it is called with."""

# How hard to look at a bucket: at its candidates, at every guess's bound, or to the end.
GLANCE, SCAN, PROVE = range(3)
SETTLED = -1
"""In place of a bucket's bound, once its exact cost has been counted."""


@step
def search(space: Space, size: int, rows: int, budget: int, forced: int) -> tuple[int, int]:
    """`solve` for the first `size` of `space.words[0]`, or the cost of a `forced` first guess."""
    words, top = space.words[0, :size], plain(0)
    if forced == NO_GUESS:
        return solve(space, words, top, rows, budget, plain(PROVE), forced)
    needed = 3 if shared_by(space, words, forced, plain(1)) else 2
    if rows < (1 if size == 1 and words[0] == forced else needed):
        return IMPOSSIBLE, NO_GUESS
    cost = _cost_of(space, words, top, rows, budget, forced)
    return cost, forced if cost < budget else NO_GUESS


@step
def solve(
    space: Space, words: Numbers, level: int, rows: int, budget: int, effort: int, last: int
) -> tuple[int, int]:
    """The cost of the words and the best guess, or else a lower bound and no guess.

    With full effort, it is a bound only if it is at least `budget`. `last` is the guess before.
    """
    size = len(words)
    floor = 2 * size - 1
    if rows < min(size, 2):
        return IMPOSSIBLE, NO_GUESS
    guess, excess = best_candidate(space, words)
    if excess == 0 or (excess == 1 and rows > 2):
        return floor + excess, guess
    hard = space.state[HARD] != 0
    if hard and effort == GLANCE:
        return floor + 1, NO_GUESS
    if hard and level > 0:
        keep_hints(space, level, last, words[0])
    legal = space.legal[level if hard else 0]
    low = key_of(space, words, rows, legal[: len(legal) * hard], plain(0))
    high = key_of(space, words, rows, legal[: len(legal) * hard], plain(1))
    slot = plain(np.uint64(high) >> np.uint64(32)) & (len(space.keys) - 1)
    if space.keys[slot, 0] == low and space.keys[slot, 1] == high:
        bound, guess = plain(space.known[slot, 0]), plain(space.known[slot, 1])
        if guess != NO_GUESS or bound >= budget or effort < PROVE:
            return bound, guess
    elif effort == GLANCE:
        return floor + 1, NO_GUESS
    guess, excess = scan(space, words, level, legal)
    cost = floor + excess if guess != NO_GUESS or rows > 2 else IMPOSSIBLE
    if guess == NO_GUESS and effort == PROVE and cost < budget:
        cost, guess = _branch(space, words, level, rows, budget, excess)
        cost = IMPOSSIBLE if cost > IMPOSSIBLE // 2 else cost  # no budget was to blame
    if space.state[WORK] <= space.state[LIMIT]:
        space.keys[slot, 0], space.keys[slot, 1] = low, high
        space.known[slot, 0], space.known[slot, 1] = cost, guess
    return cost, guess


@inlined
def _branch(
    space: Space, words: Numbers, level: int, rows: int, budget: int, least: int
) -> tuple[int, int]:
    """Try guesses in the order of their bounds, until the bounds pass the best cost so far.

    They are queued in ever wider bands, as the first ones usually rule out most of the others.
    """
    floor, best, best_guess = 2 * len(words) - 1, budget, plain(NO_GUESS)
    low, band, tries = least, 1, space.state[WIDTH]
    while low < min(best - floor, len(words)) and tries > 0:
        high = min(low + band, best - floor, len(words))
        for place in range(min(enqueue(space, words, level, low, high), tries)):
            guess = space.queue[level, place]
            if floor + space.excess[level, guess] >= best or space.state[WORK] > space.state[LIMIT]:
                return best, best_guess
            cost = _cost_of(space, words, level, rows, best, guess)
            if cost < best:
                best, best_guess = cost, guess
            tries -= 1
        low, band = high, band * 4
    return best, best_guess


@inlined
def _cost_of(space: Space, words: Numbers, level: int, rows: int, budget: int, guess: int) -> int:
    """Exact if under the budget. The buckets' bounds are raised in rounds, cheapest round first."""
    count, total = partition(space, words, level, guess)
    for effort in range(PROVE + 1):
        for bucket in space.buckets[level, :count]:
            start, size, bound = bucket[0], bucket[1], bucket[2]
            if total >= budget:
                return budget
            if bound != SETTLED:
                part, spare = space.words[level + 1, start : start + size], budget - total + bound
                cost, reply = solve(space, part, level + 1, rows - 1, spare, effort, guess)
                total += max(cost, bound) - bound
                bucket[2] = max(cost, bound) if reply == NO_GUESS else SETTLED
    return min(total, budget)
