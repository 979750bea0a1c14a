"""Which first guesses a sweep covers."""

import numpy as np

from autosolver.game.marks import Word
from autosolver.strategy.builtin.classic import fewness, measured
from autosolver.strategy.view import View


def ranked_openers(view: View) -> list[Word]:
    """Every legal word, those that split the candidates into the most buckets first."""
    order = np.lexsort((-view.win_chances[view.legal], measured(view, view.legal, fewness)))
    return [view.lexicon.words[index] for index in view.legal[order].tolist()]
