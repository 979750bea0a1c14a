"""Feedback for many guesses and answers at once.

Marks are held as a pattern: a number in base 3 with the first tile as its highest digit, where
absent is 0, present 1 and correct 2. This is plain NumPy, so that live play waits for no compiler.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Marks, Row, Word
from autosolver.game.rules import Mode, Rule, lie_variants, score
from autosolver.game.words.lexicon import FOREIGN_LETTER, Codes, Indexes, Lexicon

Patterns = NDArray[np.unsignedinteger[Any]]
"""An array of patterns, of the narrowest type that holds them: a byte up to five letters."""

_DIGIT_MARKS = ABSENT + PRESENT + CORRECT
CACHED_PAIRS = 1 << 17
"""Pairs of words scored at a time, so that the work stays in the processor's cache."""
LEAST_WORDS_BY_PARTS = 400
"""The number of words from which scoring them by their letters' parts is quicker."""
MOST_WORDS_ONE_BY_ONE = 24
"""The number of words up to which the reference scorer is quicker than NumPy."""


def pattern_of(marks: Marks) -> int:
    return int(marks.translate(str.maketrans(_DIGIT_MARKS, "012")), 3)


def marks_of(pattern: int, length: int) -> Marks:
    return "".join(_DIGIT_MARKS[int(pattern) // 3**power % 3] for power in reversed(range(length)))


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
    if len(few) < LEAST_WORDS_BY_PARTS or many.max() == FOREIGN_LETTER:
        patterns = _word_by_word(few, many, by_guess, rule)
    else:
        parts, sums = _letter_parts(few)
        table = _word_by_word(parts, many, by_guess, rule)
        patterns = np.empty((len(few), len(many)), dtype=table.dtype)
        for block in _blocks(len(few), len(many)):
            table[sums[block]].sum(axis=1, dtype=table.dtype, out=patterns[block])
    return patterns if by_guess else patterns.T


def patterns_for(lexicon: Lexicon, guess: Word, answers: Indexes, rule: Rule) -> Patterns:
    """The pattern of one guess, listed or not, against each of some listed words."""
    codes = lexicon.codes.take(answers, axis=0)
    patterns: Patterns = feedback(lexicon.encode([guess]), codes, rule)[0]
    return patterns


def fitting(lexicon: Lexicon, words: Indexes, row: Row, rule: Rule, lies: int = 0) -> Indexes:
    """Those of the words that would give the row its marks, but for so many false ones."""
    if lies:
        truths = [pattern_of(marks) for marks in lie_variants(row.marks, lies)]
        return words.compress(np.isin(patterns_for(lexicon, row.guess, words, rule), truths))
    if len(words) <= MOST_WORDS_ONE_BY_ONE:
        spelled = (lexicon.words[index] for index in words.tolist())
        return words.compress([score(row.guess, word, rule) == row.marks for word in spelled])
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


def _letter_parts(words: Codes) -> tuple[Codes, Indexes]:
    """The distinct one-letter parts of some words, and each word's parts among them.

    Letters score apart, so a word's pattern is the sum of those of `a-a--`, `-w---` and so on.
    """
    length = words.shape[1]
    same = words[:, :, None] == words[:, None, :]
    places = same @ (1 << np.arange(length))
    keys = np.where(same.argmax(axis=2) == np.arange(length), places << 8 | words, 0)
    distinct, sums = np.unique(keys, return_inverse=True)
    held = (distinct[:, None] >> (8 + np.arange(length))) & 1
    parts = np.where(held, distinct[:, None] & 255, FOREIGN_LETTER).astype(np.uint8)
    return parts, sums.reshape(words.shape)


def _word_by_word(few: Codes, many: Codes, by_guess: bool, rule: Rule) -> Patterns:
    patterns = np.zeros((len(few), len(many)), dtype=pattern_type(few.shape[1]))
    across = np.ascontiguousarray(many.T)[:, None, :]
    for block in _blocks(len(few), len(many)):
        down = np.ascontiguousarray(few[block].T)[:, :, None]
        pair = (down, across) if by_guess else (across, down)
        _score(*pair, naive=rule == Rule.NAIVE, patterns=patterns[block])
    return patterns


def _blocks(rows: int, columns: int) -> Iterator[slice]:
    step = max(1, CACHED_PAIRS // max(1, columns))
    return (slice(start, start + step) for start in range(0, rows, step))


def _score(guess: Codes, answer: Codes, naive: bool, patterns: Patterns) -> None:
    """Fills in `patterns`. The first axis of the words is the position; the other two broadcast.

    A tile that is not green is yellow if the answer has more copies of its letter than are
    spoken for: by the guess's earlier copies, and by its later ones that are green.
    """
    green = (guess == answer).view(np.int8)
    same = (guess[:, None] == guess).view(np.int8)
    twins = same.any(axis=(2, 3)).tolist()
    for position, letter in enumerate(guess):
        spare = np.add.reduce((letter == answer).view(np.int8), dtype=np.int8)
        for other in range(0 if naive else len(guess)):
            if other != position and twins[position][other]:
                twin = same[position, other]
                spare -= twin if other < position else twin & green[other]
        digit = (spare > 0).view(np.int8)
        digit |= green[position]
        digit += green[position]
        patterns *= 3
        patterns += digit.view(np.uint8)
