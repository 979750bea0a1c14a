"""The strategy of an audit: find the answer, and spend the spare rows on telling rules apart."""

from collections.abc import Callable

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.repeats import Repeat, shown_by, telling_guess
from autosolver.strategy.view import GameView, Strategy

PROBING_CHANCE = 0.45
"""The chance of the likeliest word from which spare rows are spent on probing the rule."""
ONE_ROW_CHANCE = 0.97
"""The chance of the likeliest word from which one row is enough to keep for the win."""
_POOL_SIZES = (1500, 6000)
"""How many of the words that the site most likely takes are searched: at first, and then."""
_ROWS_A_BOARD = 3
"""The rows that are kept for each of the other boards."""
_MOST_ROWS = 9
"""The rows that an audit allows itself on a board that has no end."""


def auditing(wanted: Callable[[], set[Repeat]], usual: Strategy) -> Strategy:
    """Plays as `usual`, but in a spare row a word that shows a `wanted` case of repeats."""

    def choose(view: GameView) -> Word:
        board = max(view.boards, key=lambda each: each.chances.max())
        answer, chance = view.lexicon.words[board.likeliest_first[0]], board.chances.max()
        left = view.rows_left or _MOST_ROWS - len(board.rows)
        needed = (1 if chance >= ONE_ROW_CHANCE else 2) + _ROWS_A_BOARD * (len(view.boards) - 1)
        cases = wanted() - shown_by((row.guess, answer) for row in board.rows)
        if left > needed and chance >= PROBING_CHANCE and cases:
            for size in _POOL_SIZES:
                if guess := telling_guess(_safest(view, size), answer, cases):
                    return guess
        return usual(view)

    return choose


def _safest(view: GameView, most: int) -> Lexicon:
    """The legal words that the site is likeliest to take."""
    taken = view.lexicon.commonness if view.acceptance is None else view.acceptance
    order = np.lexsort((-view.lexicon.commonness[view.legal], -taken[view.legal].round(2)))
    return Lexicon.of(dict.fromkeys(view.words_at(view.legal[order[:most]]), 1.0))
