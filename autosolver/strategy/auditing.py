"""The strategy of an audit: find the answer, and spend the spare rows on telling rules apart."""

from collections.abc import Callable

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.repeats import Repeat, shown_by, telling_guess
from autosolver.strategy.view import Strategy, View

LIKELY, SURE = 0.45, 0.97
"""Chances of the likeliest word: from which it is probed, and at which one row will do to win."""
_SAFEST = (1500, 6000)
"""How many of the words that the site most likely takes are tried: at first, and then."""
_MOST_ROWS = 9
"""The rows that an audit allows itself on a board that has no end."""


def auditing(wanted: Callable[[], set[Repeat]], usual: Strategy) -> Strategy:
    def choose(view: View) -> Word:
        board = max(view.boards, key=lambda each: each.chances.max())
        answer, chance = (
            view.lexicon.words[board.indexes[board.chances.argmax()]],
            board.chances.max(),
        )
        left = view.rows_left or _MOST_ROWS - len(board.rows)
        spare = left - len(view.boards) - (chance < SURE) - 2 * (len(view.boards) - 1)
        cases = wanted() - shown_by((row.guess, answer) for row in board.rows)
        if spare > 0 and chance >= LIKELY and cases:
            found = (telling_guess(_safest(view, most), answer, cases) for most in _SAFEST)
            if guess := next(filter(None, found), None):
                return guess
        return usual(view)

    return choose


def _safest(view: View, most: int) -> Lexicon:
    taken = view.lexicon.commonness if view.acceptance is None else view.acceptance
    order = np.lexsort((-view.lexicon.commonness[view.legal], -taken[view.legal].round(2)))
    return Lexicon.of({view.lexicon.words[index]: 1.0 for index in view.legal[order[:most]]})
