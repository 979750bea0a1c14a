"""The best few guesses of a position, for people to compare."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from autosolver.game.marks import Word
from autosolver.strategy.builtin.weighted import OPENING, QUICK, penalties, shortlist
from autosolver.strategy.view import GameView

MOST_ALTERNATIVES = 5


class Alternative(NamedTuple):
    """A guess that a person may play, as the default strategy judges it."""

    word: Word
    guesses: float
    """The guesses expected, this one included, with a charge for the risk of losing."""
    chance: float
    """The chance that the word solves a board."""


def alternatives(view: GameView, chosen: Word) -> list[Alternative]:
    """The chosen guess, and then the best of the others as the default strategy judges them."""
    own = view.lexicon.index[chosen]
    effort = replace(QUICK if view.rows else OPENING, ranked=MOST_ALTERNATIVES)
    guesses, costs = shortlist(view, effort, own)
    ranked = np.lexsort((costs, guesses != own))[:MOST_ALTERNATIVES]
    expected = 1 + costs - penalties(view, guesses)
    pairs = zip(view.words_at(guesses[ranked]), expected[ranked].tolist(), strict=True)
    return [Alternative(word, cost, view.win_chance(word)) for word, cost in pairs]
