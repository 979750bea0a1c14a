"""The best few guesses of a position, for people to compare."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from autosolver.game.marks import Word
from autosolver.strategy.builtin.weighted import OPENING, QUICK, handicap, shortlist
from autosolver.strategy.view import View

MOST_ALTERNATIVES = 5


class Alternative(NamedTuple):
    word: Word
    guesses: float
    """The guesses expected, this one included, with a charge for the risk of losing."""
    chance: float
    """The chance that the word solves a board."""


def alternatives(view: View, chosen: Word, most: int = MOST_ALTERNATIVES) -> list[Alternative]:
    """The chosen guess, and then the best of the others as the default strategy judges them."""
    own = view.lexicon.index[chosen]
    guesses, costs = shortlist(view, replace(QUICK if view.rows else OPENING, ranked=most), own)
    ranked = np.lexsort((costs, guesses != own))[:most]
    expected = 1 + costs - handicap(view, guesses)
    return [
        Alternative(view.lexicon.words[at], float(cost), min(float(view.win_chances[at]), 1))
        for at, cost in zip(guesses[ranked], expected[ranked], strict=True)
    ]
