"""The chance of losing in hard mode, found by playing on through the large buckets.

A family such as `_atch` is a trap once its letters are known, as only its own words stay legal.
"""

import numpy as np

from autosolver.game.kernel import marks_of, still_legal, winning_pattern
from autosolver.game.marks import Row
from autosolver.game.words.lexicon import Indexes, Weights
from autosolver.strategy.buckets import Buckets, expected_patterns
from autosolver.strategy.builtin.costs import Candidates
from autosolver.strategy.builtin.letters import entropy_terms
from autosolver.strategy.view import GameView

NEGLIGIBLE_RISK = 2e-4
"""A chance of losing that is not worth a closer look."""
_MOST_REPLIES, _TRIED_REPLIES = 400, 3
"""How many replies to a bucket are scored, and how many of the best are played on."""
_CANDIDATE_BONUS_BITS = 0.01
"""What breaks a tie in favour of a reply that may win."""


def chance_of_loss(
    view: GameView, sample: Candidates, legal: Indexes, guess: int, rows: int
) -> float:
    """The chance of losing after a guess, with `rows` left and the best of a few replies."""
    lexicon = view.lexicon
    patterns = expected_patterns(lexicon, np.array([guess]), sample.words, view.rule)[0]
    kinds, sizes = np.unique(patterns, return_counts=True)
    lost = 0.0
    for pattern in kinds[(sizes > rows) & (kinds != winning_pattern(lexicon.length))].tolist():
        bucket = Candidates(sample.words[patterns == pattern], sample.chances[patterns == pattern])
        least = float(bucket.chances[rows:].sum())  # by trying the likeliest words in turn
        if rows > 1 and least > NEGLIGIBLE_RISK:
            row = Row(lexicon.words[guess], marks_of(pattern, lexicon.length))
            left = still_legal(lexicon, legal, row, view.mode, view.rule)
            for reply in _replies(view, bucket, left):
                least = min(least, chance_of_loss(view, bucket, left, reply, rows - 1))
                if least <= NEGLIGIBLE_RISK:
                    break
        lost += least
    return lost


def _replies(view: GameView, bucket: Candidates, legal: Indexes) -> list[int]:
    """The few replies that split a bucket the most evenly."""
    pool = np.union1d(bucket.words[:_MOST_REPLIES], legal[:: 1 + len(legal) // _MOST_REPLIES])
    buckets = Buckets(expected_patterns(view.lexicon, pool, bucket.words, view.rule))
    shares: Weights = buckets.total(bucket.chances) / bucket.chances.sum()
    bits = buckets.sum(entropy_terms(shares)) + _CANDIDATE_BONUS_BITS * np.isin(pool, bucket.words)
    return list(pool[np.argsort(-bits, kind="stable")[:_TRIED_REPLIES]].tolist())
