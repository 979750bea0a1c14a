"""The public `View`: what a user's own strategy is given."""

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
from autosolver.strategy.builtin.names import BUILT_IN, built_in_strategy
from autosolver.strategy.view import GameView


class View(GameView):
    """What a player can see, with tools for writing a strategy: arrays, Z3 and the built-ins."""

    @classmethod
    def of(cls, game: RowsGiven = "", lexicon: Lexicon | None = None, **options: Any) -> Self:
        """What a strategy is shown after some rows. The options are those of `suggest`."""
        return cls.around(question(game, lexicon, **options).view())

    @classmethod
    def around(cls, view: GameView) -> Self:
        """The same view, with these tools."""
        return cls(*(getattr(view, field.name) for field in fields(view)))

    @cached_property
    def patterns(self) -> Patterns:
        """The true marks of each of `guesses` (a row) against each of `candidates`, in base 3."""
        words = self.boards[0].likeliest_first
        if (size := len(self.legal) * len(words)) > psutil.virtual_memory().available / 4:
            raise InputError(f"{size:,} patterns are too many for the free memory")
        return expected_patterns(self.lexicon, self.legal, words, self.rule)

    @cached_property
    def buckets(self) -> NDArray[np.int32]:
        """For each of `guesses`, a row with the sizes of its buckets, filled up with zeros."""
        blocks = split(self.lexicon, self.legal, self.boards[0].indexes, self.rule)
        sizes, counts = zip(*((b.sizes.astype(np.int32), b.counts) for b in blocks), strict=True)
        per_guess = np.concatenate(counts)
        is_bucket = np.arange(per_guess.max()) < per_guess[:, None]
        table = np.zeros(is_bucket.shape, dtype=np.int32)
        table[is_bucket] = np.concatenate(sizes)
        return table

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
        if choose := built_in_strategy(strategy):
            return choose(self)
        names = ", ".join(BUILT_IN)
        raise InputError(f"unknown strategy {strategy!r}. The built-in ones are {names}")
