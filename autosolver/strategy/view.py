"""What a strategy is: a function from what a player can see to the next guess."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from autosolver.errors import InputError
from autosolver.game.marks import Board, Word
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Indexes, Lexicon, Weights


@dataclass(frozen=True, eq=False)
class OpenBoard:
    """A board that is not solved yet: its rows, and the words that may still be its secret."""

    rows: Board
    indexes: Indexes
    """The words that may be the secret. There is always one."""
    chances: Weights
    """The chance of each of `indexes`. They add up to 1."""

    @property
    def likeliest_first(self) -> Indexes:
        return self.indexes[np.argsort(-self.chances, kind="stable")]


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
    """The scoring rule: `AUTO` when no known one fits the site, so that repeats tell less."""
    mode: Mode
    rng: np.random.Generator
    acceptance: Weights | None = None
    """For each word of the lexicon, the chance that the site takes it. None: it takes them all."""
    refusal_cost: float = 0.05
    """What a refused word costs, in guesses. It takes time but no row."""
    rarity_cost: float = 0.0
    """What a word that nobody knows costs, in guesses. Only a person minds it."""
    lies: int = 0
    """False marks in each row but a winning one."""
    adversarial: bool = False
    """Whether the host always gives the marks that keep the most words possible."""

    @property
    def rows(self) -> Board:
        """The rows of the first open board."""
        return self.boards[0].rows

    @cached_property
    def candidates(self) -> tuple[Word, ...]:
        """The words that may be the first open board's secret, likeliest first."""
        return self._spell(self.boards[0].likeliest_first)

    @cached_property
    def guesses(self) -> tuple[Word, ...]:
        """The legal words."""
        words = self.lexicon.words
        return words if len(self.legal) == len(words) else self._spell(self.legal)

    @cached_property
    def win_chances(self) -> Weights:
        """For each word of the lexicon, how many boards it is expected to solve."""
        chances = np.zeros(len(self.lexicon.words))
        for board in self.boards:
            chances[board.indexes] += board.chances
        return chances

    @cached_property
    def hopeful(self) -> Indexes:
        """The legal words that may solve a board, or all the legal words if none may."""
        hopeful = self.legal[self.win_chances[self.legal] > 0]
        return hopeful if len(hopeful) else self.legal

    def allows(self, word: Word) -> bool:
        return word in self.lexicon and self.lexicon.index[word] in self.legal

    def _spell(self, indexes: Indexes) -> tuple[Word, ...]:
        return tuple(self.lexicon.words[index] for index in indexes.tolist())


Strategy = Callable[[View], Word]


def ask(strategy: Strategy, view: View) -> Word:
    """A strategy's guess, checked: a user's own may return anything."""
    guess = strategy(view)
    if not isinstance(guess, str) or not view.allows(guess):
        raise InputError(f"the strategy chose {guess!r}, which is not a legal guess here")
    return guess
