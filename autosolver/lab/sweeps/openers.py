"""Which first guesses a sweep covers."""

import numpy as np

from autosolver.game.marks import Word
from autosolver.strategy.builtin.classic import measured, minus_bucket_count
from autosolver.strategy.view import GameView


def ranked_openers(view: GameView) -> list[Word]:
    """Every legal word, those that split the candidates into the most buckets first."""
    scores = measured(view, view.legal, minus_bucket_count)
    return list(view.words_at(view.legal[np.lexsort((-view.win_chances[view.legal], scores))]))
