"""The best few guesses of a position, for people to compare."""

from typing import NamedTuple

from autosolver.game.marks import Word
from autosolver.strategy.view import View
from autosolver.strategy.weighted import QUICK, shortlist

MOST = 5


class Alternative(NamedTuple):
    word: Word
    guesses: float
    """How many are expected, this one included, with a charge for the risk of losing."""
    chance: float
    """That it solves a board."""


def alternatives(view: View, chosen: Word, most: int = MOST) -> list[Alternative]:
    """The chosen guess, and then the best of the others as the default strategy judges them."""
    own = view.lexicon.index[chosen]
    pairs = zip(*shortlist(view, QUICK, also=own), strict=True)
    ranked = sorted(pairs, key=lambda pair: (pair[0] != own, pair[1]))[:most]
    return [
        Alternative(view.lexicon.words[at], 1 + float(cost), min(float(view.win_chances[at]), 1))
        for at, cost in ranked
    ]
