"""The view that a user's own strategy gets, which the public API calls `View`."""

from dataclasses import fields
from functools import cached_property
from typing import Any, Self

import numpy as np
import psutil
from numpy.typing import NDArray

from autosolver.errors import InputError
from autosolver.game.kernel import Patterns
from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon, Weights
from autosolver.model.constraints.smtlib import Secret
from autosolver.strategy.advice.asking import RowsGiven, question
from autosolver.strategy.buckets import expected_patterns, split
from autosolver.strategy.builtin.names import shared_strategy
from autosolver.strategy.view import View, ask


class UserView(View):
    """A view with tools for writing a strategy: arrays, Z3, and the built-in strategies."""

    @classmethod
    def of(cls, game: RowsGiven = "", lexicon: Lexicon | None = None, **options: Any) -> Self:
        """What a strategy is shown after some rows. The options are those of `suggest`."""
        return cls.around(question(game, lexicon, **options).view())

    @classmethod
    def around(cls, view: View) -> Self:
        return cls(*(getattr(view, field.name) for field in fields(view)))

    @cached_property
    def patterns(self) -> Patterns:
        """The true marks of each of `guesses` (a row) against each of `candidates`, in base 3."""
        if (size := len(self.legal) * len(self.candidates)) > psutil.virtual_memory().available / 4:
            raise InputError(f"{size:,} patterns are too many for the free memory")
        return expected_patterns(
            self.lexicon, self.legal, self.boards[0].likeliest_first, self.rule
        )

    @cached_property
    def buckets(self) -> NDArray[np.int32]:
        """For each of `guesses`, a row with the sizes of its buckets, filled up with zeros."""
        words = self.boards[0].indexes
        blocks = [each.table() for each in split(self.lexicon, self.legal, words, self.rule)]
        width = max(block.shape[1] for block in blocks)
        return np.vstack([np.pad(each, [(0, 0), (0, width - each.shape[1])]) for each in blocks])

    @property
    def wins(self) -> Weights:
        """For each of `guesses`, its chance of winning now."""
        return self.win_chances[self.legal]

    @cached_property
    def secret(self) -> Secret:
        """The first open board's secret in Z3: its letters, and the constraints so far."""
        return Secret(self.lexicon, self.rows, self.rule, self.candidates, self.lies)

    def ask(self, strategy: str) -> Word:
        """The guess of a built-in strategy, by its name."""
        return ask(shared_strategy(strategy), self)
