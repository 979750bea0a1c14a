"""Lists the words that fit, all at once. Z3 needs a check for each; `verify` shows they agree."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from autosolver.game.kernel import feedback, pattern_of, still_legal
from autosolver.game.lexicon import Lexicon
from autosolver.game.marks import ABSENT, PRESENT, Board, Row, Word
from autosolver.game.rules import Mode, Rule

Mask = NDArray[np.bool_]
"""One truth value for each word of a lexicon."""


def fitting(lexicon: Lexicon, board: Board, rule: Rule) -> Mask:
    """The words that can give a board its marks, as `rules.fits` would say of each."""
    mask = np.ones(len(lexicon.words), dtype=np.bool_)
    for row in board:
        guess, marks = as_naive(row) if rule == Rule.AUTO else row
        scored_by = Rule.NAIVE if rule == Rule.AUTO else rule
        codes = lexicon.codes[mask]
        mask[mask] = feedback(lexicon.encode([guess]), codes, scored_by)[0] == pattern_of(marks)
    return mask


def as_naive(row: Row) -> Row:
    """The two facts that every rule keeps are just what the naive rule's marks say."""
    tiles = list(zip(*row, strict=True))
    shown = {letter for letter, mark in tiles if mark != ABSENT}
    marks = (PRESENT if mark == ABSENT and letter in shown else mark for letter, mark in tiles)
    return Row(row.guess, "".join(marks))


def legal_mask(lexicon: Lexicon, board: Board, mode: Mode, rule: Rule) -> Mask:
    """The words that the mode lets follow a board's rows."""
    words = np.arange(len(lexicon.words))
    for row in board:
        words = still_legal(lexicon, words, row, mode, rule)
    mask = np.zeros(len(lexicon.words), dtype=np.bool_)
    mask[words] = True
    return mask


def mask_of(lexicon: Lexicon, words: Iterable[Word]) -> Mask:
    """Those of the words that are listed."""
    mask = np.zeros(len(lexicon.words), dtype=np.bool_)
    mask[[lexicon.index[word] for word in words if word in lexicon.index]] = True
    return mask


def starting_with(lexicon: Lexicon, given: str) -> Mask:
    prefix = lexicon.encode([given.ljust(lexicon.length)])[0, : len(given)]
    mask: Mask = np.asarray((lexicon.codes[:, : len(given)] == prefix).all(axis=1))
    return mask
