"""A game on a site whose ways are known, followed by filtering: far quicker than the model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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
    lies: int = 0
    """False marks in each row but a winning one."""

    @classmethod
    def start(
        cls, lexicon: Lexicon, rule: Rule, mode: Mode, boards: int = 1, lies: int = 0
    ) -> Self:
        words = np.arange(len(lexicon.words))
        return cls(lexicon, rule, mode, (((), words),) * boards, words, (), lies)

    @property
    def is_contradictory(self) -> bool:
        """Whether no allowed word fits some board."""
        return any(len(words) == 0 for _, words in self.boards)

    def after(self, guess: Word, marks: tuple[Marks, ...]) -> Self:
        """The position after a guess, given its marks on each open board.

        On several boards, a guess in hard mode must keep the hints of at least one of them.
        """
        played = (Row(guess, shown) for shown in marks)
        boards = tuple(
            ((*rows, row), fitting(self.lexicon, words, row, self.rule, self.lies))
            for (rows, words), row in zip(self.boards, played, strict=True)
            if not is_win(row.marks)
        )
        legal = self._legal([rows for rows, _ in boards])
        return replace(self, boards=boards, legal=legal, guesses=(*self.guesses, guess))

    def view(self, rows: int | None = None, seed: Sequence[int] = (0,)) -> View:
        """The view in a game of so many rows. Past the last, each guess is taken for the last."""
        rng = np.random.default_rng(seed)
        left = None if rows is None else max(1, rows - len(self.guesses))
        boards = tuple(self._open(*board) for board in self.boards)
        return View(
            self.lexicon, boards, self.legal, left, self.rule, self.mode, rng, lies=self.lies
        )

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
