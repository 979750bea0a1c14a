"""The words of one length that a game is played with."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from autosolver.game.marks import Word

Indexes = NDArray[np.intp]
"""Positions in `Lexicon.words`."""

Weights = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words that may be guessed, in sorted order, and what is expected of each.

    `commonness` is above 0 and at most 1. `weights` is the relative chance of being the secret:
    0 for a word that is allowed but is no listed answer.
    """

    words: tuple[Word, ...]
    commonness: Weights
    weights: Weights

    @classmethod
    def of(cls, allowed: Mapping[Word, float], answers: Collection[Word] | None = None) -> Self:
        """From words with their commonness. Listed answers are equally likely, and allowed too."""
        listed = set(answers or ())
        words = tuple(sorted({*allowed, *listed}))
        commonness = np.array([1.0 if word in listed else allowed[word] for word in words])
        weights = np.array([float(word in listed) for word in words]) if listed else commonness
        return cls(words, commonness, weights)

    @property
    def length(self) -> int:
        return len(self.words[0])

    @cached_property
    def alphabet(self) -> str:
        return "".join(sorted(set("".join(self.words))))

    @cached_property
    def index(self) -> Mapping[Word, int]:
        return {word: position for position, word in enumerate(self.words)}

    @cached_property
    def answers(self) -> Indexes:
        return np.flatnonzero(self.weights)

    def __contains__(self, word: object) -> bool:
        return word in self.index
