"""Lists the words that fit, all at once. Z3 needs a check for each; `verify` shows they agree."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from autosolver.game.kernel import fitting
from autosolver.game.marks import ABSENT, PRESENT, UNKNOWN, Board, Row, Word
from autosolver.game.rules import Rule, reliable_rule
from autosolver.game.words.lexicon import Indexes, Lexicon

WordMask = NDArray[np.bool_]
"""One truth value for each word of a lexicon."""


def fitting_mask(lexicon: Lexicon, board: Board, rule: Rule, lies: int = 0) -> WordMask:
    """The words that can give a board its marks: `fits_board` for a whole lexicon."""
    words = np.arange(len(lexicon.words))
    for row in map(as_naive, board) if rule == Rule.AUTO else board:
        words = fitting(lexicon, words, row, reliable_rule(rule), lies)
    return _mask(lexicon, words)


def as_naive(row: Row) -> Row:
    """A row as the naive rule would mark it, which says just what holds under every rule."""
    tiles = list(zip(*row, strict=True))
    shown = {letter for letter, mark in tiles if mark != ABSENT}
    marks = (PRESENT if mark == ABSENT and letter in shown else mark for letter, mark in tiles)
    return Row(row.guess, "".join(marks))


def mask_of(lexicon: Lexicon, words: Iterable[Word]) -> WordMask:
    """The mask of those of the words that are listed."""
    return _mask(lexicon, [lexicon.index[word] for word in words if word in lexicon.index])


def _mask(lexicon: Lexicon, indexes: Indexes | list[int]) -> WordMask:
    mask = np.zeros(len(lexicon.words), dtype=np.bool_)
    mask[indexes] = True
    return mask


def with_letters(lexicon: Lexicon, given: str) -> WordMask:
    """The words that start as a pattern does."""
    known = [at for at, letter in enumerate(given) if letter != UNKNOWN]
    codes = lexicon.encode([given.ljust(lexicon.length)])[0, known]
    return np.asarray((lexicon.codes[:, known] == codes).all(axis=1))
