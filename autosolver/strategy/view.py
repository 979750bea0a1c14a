"""What a strategy is: a function from what a player can see to the next guess."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from autosolver.game.kernel import fitting, still_legal
from autosolver.game.marks import Board, Marks, Row, Word, is_win
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Indexes, Lexicon, Weights
from autosolver.model.listing import WordMask, fitting_mask

CERTAIN = 1 - 1e-9
"""A chance above this is 1, but for rounding."""


@dataclass(frozen=True, eq=False)
class OpenBoard:
    """A board that is not solved yet: its rows, and the words that may still be its secret."""

    rows: Board
    indexes: Indexes
    """The candidates, in the lexicon's order."""
    chances: Weights
    """The chance of each candidate. They add up to 1."""

    @classmethod
    def of(cls, lexicon: Lexicon, rows: Board, words: Indexes) -> Self:
        """A board whose candidates are the listed answers among these words, or else all."""
        weights = lexicon.weights[words]
        if not weights.any():
            weights = lexicon.commonness[words]
        return cls(rows, words[weights > 0], weights[weights > 0] / weights.sum())

    @property
    def likeliest_first(self) -> Indexes:
        return self.indexes[np.argsort(-self.chances, kind="stable")]


@dataclass(frozen=True, eq=False)
class GameView:
    """What a player can see of a game: all that a strategy is told. The secret is never in it."""

    lexicon: Lexicon
    boards: tuple[OpenBoard, ...]
    legal: Indexes
    """Words that may be played now: not refused before, and within the mode."""
    rows_left: int | None
    """Guesses left, this one included. None where the board grows without end."""
    rule: Rule
    """The scoring rule: `AUTO` when no known one fits the site, so that repeats tell less."""
    mode: Mode
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))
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

    @classmethod
    def start(
        cls, lexicon: Lexicon, rule: Rule, mode: Mode, boards: int = 1, rows: int | None = None
    ) -> Self:
        """The view before the first guess of a game with so many boards and rows."""
        words = np.arange(len(lexicon.words))
        return cls(lexicon, (OpenBoard.of(lexicon, (), words),) * boards, words, rows, rule, mode)

    def after(self, guess: Word, marks: tuple[Marks, ...]) -> Self:
        """The view after a guess, given its marks on each open board.

        The marks are taken as true, and the words filtered, which is far quicker than the model.
        Past the last row, each guess counts as the last.
        """
        boards = tuple(
            self._narrowed(board, Row(guess, shown))
            for board, shown in zip(self.boards, marks, strict=True)
            if not is_win(shown)
        )
        legal = self.legal
        if self.mode != Mode.NORMAL:
            rows = (board.rows for board in boards)
            legal = np.flatnonzero(within_hints(self.lexicon, legal, rows, self.mode, self.rule))
        rows_left = self.rows_left and max(1, self.rows_left - 1)
        return replace(self, boards=boards, legal=legal, rows_left=rows_left)

    def _narrowed(self, board: OpenBoard, row: Row) -> OpenBoard:
        rows = (*board.rows, row)
        words = fitting(self.lexicon, board.indexes, row, self.rule, self.lies)
        if not len(words):  # the secret is no listed answer, but may be an allowed word
            words = np.flatnonzero(fitting_mask(self.lexicon, rows, self.rule, self.lies))
        return OpenBoard.of(self.lexicon, rows, words)

    @property
    def is_contradictory(self) -> bool:
        """Whether no allowed word fits some board. A strategy is never shown such a view."""
        return any(len(board.indexes) == 0 for board in self.boards)

    @property
    def rows(self) -> Board:
        """The rows of the first open board."""
        return self.boards[0].rows

    @cached_property
    def candidates(self) -> tuple[Word, ...]:
        """The words that may be the first open board's secret, likeliest first."""
        return self.words_at(self.boards[0].likeliest_first)

    @cached_property
    def guesses(self) -> tuple[Word, ...]:
        """The legal words."""
        words = self.lexicon.words
        return words if len(self.legal) == len(words) else self.words_at(self.legal)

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

    @property
    def likeliest(self) -> Word:
        """The legal word with the best chance of solving a board."""
        return self.lexicon.words[int(self.legal[self.win_chances[self.legal].argmax()])]

    def win_chance(self, word: Word) -> float:
        """The chance that a listed word solves a board."""
        return min(float(self.win_chances[self.lexicon.index[word]]), 1)

    def allows(self, word: Word) -> bool:
        return word in self.lexicon and self.lexicon.index[word] in self.legal

    def words_at(self, indexes: Indexes) -> tuple[Word, ...]:
        return tuple(self.lexicon.words[index] for index in indexes.tolist())


Strategy = Callable[[GameView], Word]


def within_hints(
    lexicon: Lexicon, words: Indexes, boards: Iterable[Board], mode: Mode, rule: Rule
) -> WordMask:
    """Those of the words that keep the hints of at least one of the boards, as the mode asks."""
    mask = np.zeros(len(lexicon.words), dtype=np.bool_)
    for board in boards:
        kept = words
        for row in board:
            kept = still_legal(lexicon, kept, row, mode, rule)
        mask[kept] = True
    return mask
