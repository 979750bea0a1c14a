"""Feedback for many guesses and answers at once.

Marks are held as a pattern: a number in base 3 with the first tile as its highest digit, where
absent is 0, present 1 and correct 2. This is plain NumPy, so that live play waits for no compiler.
"""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autosolver.game.lexicon import Codes, Indexes, Lexicon
from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Marks, Row, Word
from autosolver.game.rules import Mode, Rule

Patterns = NDArray[np.unsignedinteger[Any]]
"""Of the narrowest type that holds them: a byte up to five letters."""

DIGITS = ABSENT + PRESENT + CORRECT
BLOCK_PAIRS = 1 << 17
"""Pairs of words scored at a time, so that the work stays in the processor's cache."""


def pattern_of(marks: Marks) -> int:
    return int(marks.translate(str.maketrans(DIGITS, "012")), 3)


def marks_of(pattern: int, length: int) -> Marks:
    return "".join(DIGITS[int(pattern) // 3**power % 3] for power in reversed(range(length)))


def winning_pattern(length: int) -> int:
    return pattern_of(CORRECT * length)


def pattern_type(length: int) -> np.dtype[Any]:
    return np.min_scalar_type(winning_pattern(length))


def feedback(guesses: Codes, answers: Codes, rule: Rule = Rule.STANDARD) -> Patterns:
    """The pattern of each guess (a row) against each answer (a column). `AUTO` is `STANDARD`.

    In memory, the longer side is the contiguous one, and the guesses where they are as long.
    """
    by_guess = len(answers) > len(guesses)
    few, many = (guesses, answers) if by_guess else (answers, guesses)
    patterns = np.zeros((len(few), len(many)), dtype=pattern_type(answers.shape[1]))
    across = np.ascontiguousarray(many.T)[:, None, :]
    step = max(1, BLOCK_PAIRS // max(1, len(many)))
    for start in range(0, len(few), step):
        down = np.ascontiguousarray(few[start : start + step].T)[:, :, None]
        pair = (down, across) if by_guess else (across, down)
        _score(*pair, naive=rule == Rule.NAIVE, patterns=patterns[start : start + step])
    return patterns if by_guess else patterns.T


def patterns_for(lexicon: Lexicon, guess: Word, answers: Indexes, rule: Rule) -> Patterns:
    """The pattern of one guess, listed or not, against each of some listed words."""
    codes = lexicon.codes.take(answers, axis=0)
    patterns: Patterns = feedback(lexicon.encode([guess]), codes, rule)[0]
    return patterns


def fitting(lexicon: Lexicon, words: Indexes, row: Row, rule: Rule) -> Indexes:
    """Those of the words that would give the row its marks."""
    return words.compress(patterns_for(lexicon, row.guess, words, rule) == pattern_of(row.marks))


def still_legal(lexicon: Lexicon, words: Indexes, row: Row, mode: Mode, rule: Rule) -> Indexes:
    """Those of the words that the mode lets follow the row: `broken_hint` for many at once."""
    if mode == Mode.NORMAL:
        return words
    if mode == Mode.ULTRA_HARD:
        return fitting(lexicon, words, row, rule)
    columns = lexicon.codes.take(words, axis=0).T.copy()
    tiles = list(zip(lexicon.encode([row.guess])[0].tolist(), row.marks, strict=True))
    kept = np.ones(len(words), dtype=bool)
    for column, (letter, mark) in zip(columns, tiles, strict=True):
        if mark == CORRECT:
            kept &= column == letter
    for letter, count in Counter(letter for letter, mark in tiles if mark != ABSENT).items():
        kept &= (columns == letter).sum(axis=0) >= (1 if rule == Rule.NAIVE else count)
    return words[kept]


def _score(guess: Codes, answer: Codes, naive: bool, patterns: Patterns) -> None:
    """A tile that is not green is yellow if the answer has more copies of its letter than are
    spoken for: by the guess's earlier copies, and by its later ones that are green.

    The first axis of `guess` and `answer` is the position; the other two broadcast.
    """
    green = guess == answer
    for position, letter in enumerate(guess):
        spare = (letter == answer).view(np.int8).sum(axis=0, dtype=np.int8)
        if not naive:
            same = letter == guess
            spare -= same[:position].view(np.int8).sum(axis=0, dtype=np.int8)
            for later in range(position + 1, len(guess)):
                if same[later].any():
                    spare -= (same[later] & green[later]).view(np.int8)
        patterns *= 3
        patterns += green[position].view(np.uint8)
        patterns += (green[position] | (spare > 0)).view(np.uint8)
