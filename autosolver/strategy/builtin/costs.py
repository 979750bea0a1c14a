"""What a guess leaves to do on one board, estimated in guesses, with a lost game charged for."""

from functools import cache
from typing import NamedTuple, Self

import numpy as np

from autosolver.game.kernel import winning_pattern
from autosolver.game.rules import Mode
from autosolver.game.words.lexicon import Indexes, Weights
from autosolver.strategy.buckets import Buckets, expected_patterns
from autosolver.strategy.builtin.letters import entropy_terms
from autosolver.strategy.view import GameView, OpenBoard

LOSS_COST = 20.0
"""A lost game is as bad as this many more guesses."""
BIT_COST, BIT_POWER = 0.075, 1.2
"""A bucket takes one guess, another if its likeliest word is wrong, and `BIT_COST * H ** BIT_POWER`
more for an entropy of H bits: the curve that the strategy shows on words drawn by its own weights.
"""
BITS_A_ROW = 6.0
"""The doubt, in bits for each spare row, at which a game is taken to be lost."""
FREE_TILE_POWER, YELLOW_FREEDOM = 0.5, 0.3
"""The shape of `_trapped_share`. Chosen by play on words drawn by the lexicon's own weights."""


class Candidates(NamedTuple):
    """The candidates of a board, or a sample that stands for them, likeliest first."""

    words: Indexes
    chances: Weights

    @classmethod
    def of(cls, board: OpenBoard, most: int) -> Self:
        """At most so many of a board's words. Evenly spaced ones stand for the less likely."""
        order = np.argsort(-board.chances, kind="stable")
        words, chances = board.indexes[order], np.maximum(board.chances[order], 1e-30)
        if len(words) <= most:
            return cls(words, chances)
        shares = np.cumsum(chances[::-1])[::-1][:most] / np.arange(most, 0, -1)
        kept = int(np.argmax(chances[:most] <= shares))
        quantiles = (np.arange(most - kept) + 0.5) * shares[kept]
        drawn = kept + np.searchsorted(np.cumsum(chances[kept:]), quantiles)
        return cls(
            np.concatenate([words[:kept], words[drawn]]),
            np.concatenate([chances[:kept], np.full(most - kept, shares[kept])]),
        )


def cost_after(view: GameView, sample: Candidates, guesses: Indexes, rows: int | None) -> Weights:
    """For each guess, the guesses expected after it. `rows` are left for them."""
    buckets = Buckets(expected_patterns(view.lexicon, guesses, sample.words, view.rule))
    return buckets.sum(_bucket_costs(view, buckets, sample, guesses, rows))


def cost_after_two(
    view: GameView, sample: Candidates, guesses: Indexes, replies: Indexes
) -> Weights:
    """For each guess, the guesses expected after it, with the best reply tried on each bucket."""
    lexicon, rows = view.lexicon, None if view.rows_left is None else view.rows_left - 2
    firsts = expected_patterns(lexicon, guesses, sample.words, view.rule)
    seconds = expected_patterns(lexicon, replies, sample.words, view.rule)
    span = winning_pattern(lexicon.length) + 1
    keeps_hints = view.mode != Mode.NORMAL and np.isin(sample.words, replies).all()
    costs = []
    for guess, first in zip(guesses, firsts, strict=True):
        # Each reply splits each of the guess's buckets: the table has the cost of every such pair.
        marks, group = np.unique(first, return_inverse=True)
        buckets = Buckets(seconds + (group * span).astype(np.min_scalar_type(len(marks) * span)))
        cells = buckets.guess * len(marks) + group[buckets.first]
        cell_costs = np.bincount(cells, _bucket_costs(view, buckets, sample, replies, rows))
        table = cell_costs.astype(float).reshape(len(replies), len(marks))
        if keeps_hints:  # a reply that fits a bucket is legal; any other counts as the worst
            fits = marks == expected_patterns(lexicon, np.array([guess]), replies, view.rule).T
            table = np.where(fits, table, table.max(axis=0))
        ahead = np.bincount(group, sample.chances) + table.min(axis=0)
        costs.append(ahead[marks != span - 1].sum())
    return np.array(costs)


def _bucket_costs(
    view: GameView, buckets: Buckets, sample: Candidates, guesses: Indexes, rows: int | None
) -> Weights:
    """Each bucket's chance times the guesses that it should take. The winning bucket takes none."""
    mass = buckets.total(sample.chances)
    costs: Weights = mass * (sample.words[buckets.first] != guesses[buckets.guess])
    if rows is not None and rows <= 0:
        return costs * (1 + LOSS_COST)
    shared = np.flatnonzero(buckets.sizes > 1)
    mass = mass[shared]
    missed = mass - sample.chances[buckets.first[shared]]
    terms = buckets.total(entropy_terms(sample.chances))[shared]
    bits = np.maximum(terms / mass + np.log2(mass), 0)
    costs[shared] += missed + mass * BIT_COST * bits**BIT_POWER
    if rows is not None:
        lost = missed * _risk(bits, rows)
        if view.mode != Mode.NORMAL:
            trapped = _trapped_share(view.lexicon.length, buckets.patterns(shared), bits, rows)
            lost = np.maximum(lost, mass * trapped)
        costs[shared] += LOSS_COST * lost
    return costs


def _risk(bits: Weights, rows: int) -> Weights | float:
    """The chance of running out of rows, given that the likeliest word is wrong."""
    return 1.0 if rows == 1 else np.minimum(bits / (BITS_A_ROW * (rows - 1)), 1) ** (rows + 1)


def _trapped_share(length: int, patterns: Indexes, bits: Weights, rows: int) -> Weights:
    """The share of a bucket that is out of reach when hints must be kept, as it is in `_ight`.

    With one tile free, each row tries one word. Every other free tile raises that by a power.
    """
    free = _free_tiles(length).take(patterns, mode="wrap")
    reach = np.log2(rows) * (1 + FREE_TILE_POWER * np.maximum(free - 1, 0))
    return np.asarray(1 - np.exp2(np.minimum(reach - bits, 0)))


@cache
def _free_tiles(length: int) -> Weights:
    """How many tiles each pattern leaves free. A yellow must be played again, but may move."""
    free = np.zeros(1)
    for _ in range(length):
        free = np.add.outer(free, [1, YELLOW_FREEDOM, 0]).ravel()
    return free
