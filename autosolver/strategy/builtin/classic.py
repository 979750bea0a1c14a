"""The textbook strategies. All but the first two are a measure over bucket sizes.

They count every candidate alike. Ties go to a candidate, and then to the commoner word.
"""

from collections.abc import Callable

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Indexes, Weights
from autosolver.strategy.buckets import Buckets, split
from autosolver.strategy.builtin.letters import add_tiles, letter_chances
from autosolver.strategy.view import Strategy, View

Measure = Callable[[Buckets], Weights]
"""A number for each guess. Lower is better."""

MAX_PAIRS = 200_000_000
"""The most pairs of guess and candidate to score. With more, the candidates are thinned evenly."""
FEW = 30
"""The most candidates among which one may well tell all the others apart."""


def random_consistent(view: View) -> Word:
    """Any word that may be the secret."""
    return view.lexicon.words[int(view.rng.choice(view.hopeful))]


def letter_frequency(view: View) -> Word:
    """The candidate whose letters are the commonest among the candidates, in place and anywhere."""
    scores = np.zeros(len(view.hopeful))
    for board in view.boards:
        placed, held = letter_chances(view.lexicon, board)
        scores += add_tiles(view.lexicon, view.hopeful, placed + held, placed)
    return _best(view, view.hopeful, -scores)


def by_measure(measure: Measure) -> Strategy:
    """The strategy that plays the legal word with the lowest measure, added up over the boards."""

    def choose(view: View) -> Word:
        hopeful = view.hopeful
        sure = hopeful[view.win_chances[hopeful] > 1 - 1e-9]
        if len(sure):
            return view.lexicon.words[int(sure[0])]
        last_row = view.rows_left is not None and view.rows_left <= len(view.boards)
        guesses = hopeful if last_row or _a_candidate_separates_all(view) else view.legal
        return _best(view, guesses, measured(view, guesses, measure))

    return choose


def _largest(buckets: Buckets) -> Weights:
    return buckets.max(buckets.sizes)


def _squares(buckets: Buckets) -> Weights:
    return buckets.sum(buckets.sizes**2 / buckets.candidates)


def fewness(buckets: Buckets) -> Weights:
    return -buckets.counts.astype(float)


def _bits_left(buckets: Buckets) -> Weights:
    sizes = np.arange(buckets.candidates + 1)
    bits = sizes * np.log2(np.maximum(sizes, 1)) / buckets.candidates
    return buckets.sum(bits.take(buckets.sizes))


minimax = by_measure(_largest)
expected_size = by_measure(_squares)
most_buckets = by_measure(fewness)
entropy = by_measure(_bits_left)


def _a_candidate_separates_all(view: View) -> bool:
    """Then no other word can do better by any measure, so no other need be tried."""
    size = len(view.boards[0].indexes)
    if len(view.boards) > 1 or size > FEW:
        return False
    return bool(measured(view, view.hopeful, fewness).min() == -size)


def measured(view: View, guesses: Indexes, measure: Measure) -> Weights:
    scores = np.zeros(len(guesses))
    for board in view.boards:
        stride = 1 + len(guesses) * len(board.indexes) // MAX_PAIRS
        blocks = split(view.lexicon, guesses, board.indexes[::stride], view.rule)
        scores += np.concatenate([measure(buckets) for buckets in blocks])
    return scores


def _best(view: View, guesses: Indexes, scores: Weights) -> Word:
    tied = guesses[scores <= scores.min() + 1e-9]
    order = np.lexsort((-view.lexicon.commonness[tied], -view.win_chances[tied]))
    return view.lexicon.words[int(tied[order[0]])]
