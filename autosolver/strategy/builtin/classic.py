"""The textbook strategies. All but the first two are a measure over bucket sizes.

They count every candidate alike. Ties go to a candidate, and then to the commoner word.
"""

from collections.abc import Callable

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Indexes, Weights
from autosolver.strategy.buckets import Buckets, split
from autosolver.strategy.builtin.letters import add_tiles, letter_chances
from autosolver.strategy.view import CERTAIN, GameView, Strategy

Measure = Callable[[Buckets], Weights]
"""A number for each guess. Lower is better."""

MOST_PAIRS_SCORED = 200_000_000
"""Pairs of guess and candidate to score at most. With more, the candidates are thinned evenly."""
FEW_CANDIDATES = 30
"""The most candidates among which one may well tell all the others apart."""


def random_candidate(view: GameView) -> Word:
    """Any word that may be the secret."""
    return view.lexicon.words[int(view.rng.choice(view.hopeful))]


def letter_frequency(view: GameView) -> Word:
    """The candidate whose letters are the commonest among the candidates, in place and anywhere."""
    scores = np.zeros(len(view.hopeful))
    for board in view.boards:
        placed, held = letter_chances(view.lexicon, board)
        scores += add_tiles(view.lexicon, view.hopeful, placed + held, placed)
    return _best(view, view.hopeful, -scores)


def by_measure(measure: Measure) -> Strategy:
    """The strategy that plays the legal word with the lowest measure, added up over the boards."""

    def choose(view: GameView) -> Word:
        certain = view.hopeful[view.win_chances[view.hopeful] > CERTAIN]
        if len(certain):
            return view.lexicon.words[int(certain[0])]
        must_win = view.rows_left is not None and view.rows_left <= len(view.boards)
        guesses = view.hopeful if must_win or _a_candidate_separates_all(view) else view.legal
        return _best(view, guesses, measured(view, guesses, measure))

    return choose


def expected_size(buckets: Buckets) -> Weights:
    return buckets.sum(buckets.sizes**2 / buckets.candidates)


def minus_bucket_count(buckets: Buckets) -> Weights:
    return -buckets.counts.astype(float)


def bits_left(buckets: Buckets) -> Weights:
    sizes = np.arange(buckets.candidates + 1)
    bits = sizes * np.log2(np.maximum(sizes, 1)) / buckets.candidates
    return buckets.sum(bits.take(buckets.sizes))


def _a_candidate_separates_all(view: GameView) -> bool:
    """Whether some candidate puts each word in a bucket of its own. No guess can beat that."""
    size = len(view.boards[0].indexes)
    if len(view.boards) > 1 or size > FEW_CANDIDATES:
        return False
    return bool(measured(view, view.hopeful, minus_bucket_count).min() == -size)


def measured(view: GameView, guesses: Indexes, measure: Measure) -> Weights:
    """Each guess's measure, added up over the boards."""
    scores = np.zeros(len(guesses))
    for board in view.boards:
        stride = 1 + len(guesses) * len(board.indexes) // MOST_PAIRS_SCORED
        blocks = split(view.lexicon, guesses, board.indexes[::stride], view.rule)
        scores += np.concatenate([measure(buckets) for buckets in blocks])
    return scores


def _best(view: GameView, guesses: Indexes, scores: Weights) -> Word:
    tied = guesses[scores <= scores.min() + 1e-9]
    order = np.lexsort((-view.lexicon.commonness[tied], -view.win_chances[tied]))
    return view.lexicon.words[int(tied[order[0]])]
