"""The default strategy, and the same with a deeper look.

A guess is judged by the weighted entropy that it leaves in each bucket, turned into guesses still
to make and into the risk of running out of rows. Work is bounded, whatever the size of the list.
"""

from dataclasses import dataclass

import numpy as np

from autosolver.game.lexicon import Indexes, Weights
from autosolver.game.marks import Word
from autosolver.game.rules import Rule
from autosolver.strategy.letters import tile_bits
from autosolver.strategy.outlook import Field, cost_after, cost_after_two
from autosolver.strategy.view import View

REFUSAL_COST = 0.05
"""In guesses. A refused word costs time but no row."""
REPEAT_COST = 0.01
"""In guesses, for a repeated letter under an unknown rule."""
BITS_A_GUESS = 4.0
"""Turns those costs into bits, for the first sifting of guesses."""
SHARING = 0.5
OPENING_EFFORT = 5
"""The opener is worked out once and then remembered, so it gets this many times the words."""


@dataclass(frozen=True)
class Weigher:
    """A strategy. Its fields bound the work of a turn."""

    candidates: int
    """More candidates than this are sampled."""
    pairs: int
    """Pairs of guess and candidate to score."""
    finalists: int
    """So many of the best guesses are followed one turn further..."""
    deep_candidates: int
    """...on a single board with no more candidates than this."""

    def __call__(self, view: View) -> Word:
        chances = view.win_chances
        likeliest = view.legal[chances[view.legal].argmax()]
        if chances[likeliest] > 1 - 1e-9 or (view.rows_left == 1 and chances[likeliest] > 0):
            return view.lexicon.words[likeliest]
        guesses, costs = self.rank(view)
        return view.lexicon.words[guesses[costs.argmin()]]

    def rank(self, view: View) -> tuple[Indexes, Weights]:
        """The guesses worth a look, and the cost of each."""
        chances, effort = view.win_chances, 1 if view.rows else OPENING_EFFORT
        fields = [Field.of(board, self.candidates * effort) for board in view.boards]
        size = sum(len(field.words) for field in fields)
        pool = _pool(view, max(100, self.pairs * effort**2 * len(fields) // size))
        costs = _costs(view, fields, pool) + _handicap(view, pool)
        order = np.lexsort((-view.lexicon.commonness[pool], -chances[pool], costs.round(9)))
        pool, costs = pool[order], costs[order].round(9)
        if len(fields) > 1 or not 2 < size <= self.deep_candidates or view.rows_left in (1, 2):
            return pool, costs
        finalists = pool[: self.finalists]
        replies = np.union1d(pool[: self.pairs // (size * self.finalists)], fields[0].words)
        costs = cost_after_two(view, fields[0], finalists, replies) + _handicap(view, finalists)
        return finalists, costs.round(9)


weighted_entropy = Weigher(candidates=300, pairs=150_000, finalists=8, deep_candidates=60)
lookahead = Weigher(candidates=600, pairs=2_000_000, finalists=16, deep_candidates=600)


def _pool(view: View, size: int) -> Indexes:
    """The likeliest candidates, and the guesses whose letters promise the most."""
    legal, chances = view.legal, view.win_chances
    if len(legal) <= size:
        return legal
    promise = tile_bits(view.lexicon, view.boards, legal) - BITS_A_GUESS * _handicap(view, legal)
    hopeful = np.flatnonzero(chances[legal])
    ranked = np.lexsort((-promise[hopeful], -chances[legal[hopeful]]))
    promise[hopeful[ranked[: size // 4]]] = np.inf
    return legal[promise >= np.partition(promise, -size)[-size]][: 2 * size]


def _costs(view: View, fields: list[Field], pool: Indexes) -> Weights:
    """Every board needs a row for its own word. The rows spent on finding out are shared."""
    count = len(fields)
    rows = None if view.rows_left is None else view.rows_left - count
    after = sum((cost_after(view, field, pool, rows) for field in fields), np.zeros(len(pool)))
    unsolved = count - view.win_chances[pool]
    costs: Weights = unsolved + (after - unsolved) / count**SHARING
    return costs


def _handicap(view: View, guesses: Indexes) -> Weights:
    costs = np.zeros(len(guesses))
    if view.acceptance is not None:
        costs += REFUSAL_COST * (1 / np.maximum(view.acceptance[guesses], 0.02) - 1)
    if view.rule == Rule.AUTO:
        costs += REPEAT_COST * view.lexicon.repeats[guesses].any(axis=1)
    return costs
