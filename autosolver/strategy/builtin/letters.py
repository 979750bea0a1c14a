"""Quick judgements of guesses from letter counts alone, without splitting the candidates."""

import numpy as np
from numpy.typing import NDArray

from autosolver.game.words.lexicon import Indexes, Lexicon, Weights
from autosolver.strategy.view import OpenBoard


def letter_chances(lexicon: Lexicon, board: OpenBoard) -> tuple[Weights, Weights]:
    """The chance of each letter at each position, and of each letter anywhere in the secret."""
    size = len(lexicon.alphabet)
    codes, repeats = lexicon.codes[board.indexes], lexicon.repeats[board.indexes]
    placed = np.array([np.bincount(column, board.chances, size) for column in codes.T], dtype=float)
    once = np.where(repeats, 0.0, board.chances[:, None])
    return placed, np.bincount(codes.ravel(), once.ravel(), size).astype(float)


def tile_bits(lexicon: Lexicon, boards: tuple[OpenBoard, ...], guesses: Indexes) -> Weights:
    """What each guess would tell if its tiles were independent. A repeat tests only its place."""
    first, again = np.zeros((2, lexicon.length, len(lexicon.alphabet)))
    for board in boards:
        placed, held = letter_chances(lexicon, board)
        first += entropy_terms(placed) + entropy_terms(held - placed) + entropy_terms(1 - held)
        again += entropy_terms(placed) + entropy_terms(1 - placed)
    return add_tiles(lexicon, guesses, first, again)


def add_tiles(lexicon: Lexicon, guesses: Indexes, first: Weights, again: Weights) -> Weights:
    """Each guess's sum of values by position and letter, from `again` for a repeated letter."""
    codes, repeats = lexicon.codes.take(guesses, axis=0), lexicon.repeats.take(guesses, axis=0)
    cells: NDArray[np.intp] = codes.T + repeats.T * len(lexicon.alphabet)
    values = np.hstack([first, again])
    return sum((row.take(at) for row, at in zip(values, cells, strict=True)), np.zeros(len(codes)))


def entropy_terms(chances: Weights) -> Weights:
    """Each chance's term of the entropy, in bits."""
    return -chances * np.log2(np.maximum(chances, 1e-300))
