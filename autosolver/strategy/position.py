"""A game on a known, faultless site, followed by filtering alone: far quicker than the model."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from autosolver.game.kernel import fitting, still_legal
from autosolver.game.marks import Board, Marks, Row, Word, is_win
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Indexes, Lexicon
from autosolver.strategy.view import OpenBoard, View


@dataclass(frozen=True, eq=False)
class Position:
    """The state of a game between guesses."""

    lexicon: Lexicon
    rule: Rule
    mode: Mode
    boards: tuple[tuple[Board, Indexes], ...]
    """For each open board, its rows and the allowed words that fit them."""
    legal: Indexes
    guesses: tuple[Word, ...] = ()

    @classmethod
    def start(cls, lexicon: Lexicon, rule: Rule, mode: Mode, boards: int = 1) -> Self:
        words = np.arange(len(lexicon.words))
        return cls(lexicon, rule, mode, (((), words),) * boards, words)

    def after(self, guess: Word, marks: tuple[Marks, ...]) -> Self:
        """With a guess played, given its marks on each open board.

        On several boards, a guess in hard mode must keep the hints of at least one of them.
        """
        boards = tuple(
            ((*rows, Row(guess, shown)), fitting(self.lexicon, words, Row(guess, shown), self.rule))
            for (rows, words), shown in zip(self.boards, marks, strict=True)
            if not is_win(shown)
        )
        legal = self._legal([rows for rows, _ in boards])
        return type(self)(self.lexicon, self.rule, self.mode, boards, legal, (*self.guesses, guess))

    def view(self, rows: int | None, rng: np.random.Generator) -> View:
        """For a game of so many rows. Past the last, every guess is made as if it were the last."""
        left = None if rows is None else max(1, rows - len(self.guesses))
        boards = tuple(self._open(*board) for board in self.boards)
        return View(self.lexicon, boards, self.legal, left, self.rule, self.mode, rng)

    def _open(self, rows: Board, words: Indexes) -> OpenBoard:
        """The listed answers that fit, or else the allowed words that do."""
        weights = self.lexicon.weights[words]
        if not weights.any():
            weights = self.lexicon.commonness[words]
        return OpenBoard(rows, words[weights > 0], weights[weights > 0] / weights.sum())

    def _legal(self, boards: list[Board]) -> Indexes:
        if self.mode == Mode.NORMAL or not boards:
            return self.legal
        kept = np.zeros(len(self.lexicon.words), dtype=bool)
        for rows in boards:
            words = self.legal
            for row in rows:
                words = still_legal(self.lexicon, words, row, self.mode, self.rule)
            kept[words] = True
        return np.flatnonzero(kept)
