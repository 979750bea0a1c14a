"""What a strategy is: a function from what a player can see to the next guess."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from autosolver.game.lexicon import Indexes, Lexicon, Weights
from autosolver.game.marks import Board, Word
from autosolver.game.rules import Mode, Rule


@dataclass(frozen=True, eq=False)
class OpenBoard:
    """A board that is not solved yet: its rows, and the words that may still be its secret."""

    rows: Board
    indexes: Indexes
    """Never empty."""
    chances: Weights
    """One for each of `indexes`. They add up to 1."""


@dataclass(frozen=True, eq=False)
class View:
    """All that a strategy is told. The secret is never in it."""

    lexicon: Lexicon
    boards: tuple[OpenBoard, ...]
    legal: Indexes
    """Words that may be played now: not refused before, and within the mode. Never empty."""
    rows_left: int | None
    """Guesses left, this one included. None where the board grows without end."""
    rule: Rule
    """`AUTO` when no known rule fits the site, so that repeated letters tell less."""
    mode: Mode
    rng: np.random.Generator
    acceptance: Weights | None = None
    """For each word of the lexicon, the chance that the site takes it. None: it takes them all."""


Strategy = Callable[[View], Word]
