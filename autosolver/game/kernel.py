"""Feedback for many guesses and answers at once, compiled by Numba.

Marks are held as a pattern: a number in base 3 with the first tile as its highest digit, where
absent is 0, present 1 and correct 2. Importing this module imports Numba, which takes a moment.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from autosolver.game.lexicon import Codes, Indexes, Lexicon
from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Marks, Word
from autosolver.game.rules import Rule

Patterns = NDArray[np.uint8] | NDArray[np.uint32]
DIGITS = ABSENT + PRESENT + CORRECT
BYTE_LENGTH = 5
"""Up to this length a pattern fits in a byte."""


def pattern_of(marks: Marks) -> int:
    return int(marks.translate(str.maketrans(DIGITS, "012")), 3)


def marks_of(pattern: int, length: int) -> Marks:
    return "".join(DIGITS[int(pattern) // 3**power % 3] for power in reversed(range(length)))


def winning_pattern(length: int) -> int:
    return pattern_of(CORRECT * length)


def feedback(guesses: Codes, answers: Codes, rule: Rule = Rule.STANDARD) -> Patterns:
    """The pattern of each guess (a row) against each answer (a column). `AUTO` is `STANDARD`."""
    narrow = answers.shape[1] <= BYTE_LENGTH
    patterns = np.zeros((len(guesses), len(answers)), dtype=np.uint8 if narrow else np.uint32)
    columns = np.ascontiguousarray(answers.T)
    _fill(np.ascontiguousarray(guesses), columns, rule == Rule.NAIVE, patterns)
    return patterns


def patterns_for(lexicon: Lexicon, guess: Word, answers: Indexes, rule: Rule) -> Patterns:
    """The pattern of one guess, listed or not, against each of some listed words."""
    patterns: Patterns = feedback(lexicon.encode([guess]), lexicon.codes[answers], rule)[0]
    return patterns


@njit(cache=True)
def _fill(guesses: Codes, columns: Codes, naive: bool, patterns: Patterns) -> None:
    """A tile that is not green is yellow if the answer has more copies of its letter than are
    spoken for: by the guess's earlier copies, and by its later ones that are green.

    The inner loops run along the answers without branches, so they compile to vector code.
    """
    length, size = columns.shape
    copies = np.zeros((256, size), dtype=np.uint8)
    for position in range(length):
        for answer in range(size):
            copies[columns[position, answer], answer] += 1
    claimed = np.zeros(size, dtype=np.uint8)
    for row in range(len(guesses)):
        for position in range(length):
            letter = guesses[row, position]
            repeated = False
            for other in range(0 if naive else length):
                if other != position and guesses[row, other] == letter:
                    repeated = True
                    for answer in range(size):
                        claimed[answer] += (other < position) | (columns[other, answer] == letter)
            for answer in range(size):
                green = columns[position, answer] == letter
                shown = green | (copies[letter, answer] > claimed[answer])
                patterns[row, answer] = patterns[row, answer] * 3 + green + shown
            if repeated:
                claimed[:] = 0
