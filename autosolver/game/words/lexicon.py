"""The words of one length that a game is played with."""

import bisect
import hashlib
from collections.abc import Callable, Collection, Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words import scripts
from autosolver.game.words.text import as_word

Indexes = NDArray[np.intp]
"""Positions in `Lexicon.words`."""

Weights = NDArray[np.float64]

Codes = NDArray[np.uint8]
"""Words as rows of numbers, one for each letter."""

MAX_LENGTH = 14
MAX_ALPHABET = 255
FOREIGN_LETTER = 255
"""The code of every letter that is not in the alphabet."""


class Grammar(Protocol):
    """A rule that says what the words are: any digits, or true equations if it has `=`."""

    @property
    def alphabet(self) -> str: ...

    def lexicon(self, length: int, seed: int = 0) -> "Lexicon": ...

    def __contains__(self, word: object) -> bool: ...


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Words that may be guessed, in sorted order, and what is expected of each.

    `commonness` is above 0 and at most 1. `weights` is the relative chance of being the secret:
    0 for a word that is allowed but is no listed answer.
    """

    words: tuple[Word, ...]
    commonness: Weights
    weights: Weights
    grammar: Grammar | None = None
    is_sample: bool = False
    """Whether the grammar allows far more words than are listed, which Z3 has to spell."""
    fold: Callable[[str], Word] = as_word
    """Spells a user's word as this lexicon would."""
    as_listed: Mapping[Word, str] = field(default_factory=dict)
    """How a user's list spelt the words that lost an accent."""

    @classmethod
    def of(cls, allowed: Mapping[Word, float], answers: Collection[Word] | None = None) -> Self:
        """A lexicon of words with their commonness. Answers are equally likely, and allowed too."""
        words = tuple(sorted(allowed))
        commonness = np.array([allowed[word] for word in words], dtype=np.float64)
        lexicon = cls(words, commonness, commonness)
        return lexicon.with_answers(dict.fromkeys(answers)) if answers else lexicon

    def with_answers(self, counts: Mapping[Word, float | None]) -> Self:
        """A copy with these words as the only answers, as likely as their counts say, or equal."""
        known = dict(zip(self.words, self.commonness.tolist(), strict=True))
        known.update(dict.fromkeys(counts, 1.0))
        words = tuple(sorted(known))
        given = [count for count in counts.values() if count] or [1.0]
        least, most = min(given), max(given)
        weights = [(counts[word] or least) / most if word in counts else 0.0 for word in words]
        commonness = np.array([known[word] for word in words])
        return replace(self, words=words, commonness=commonness, weights=np.array(weights))

    def without_answers(self, words: Collection[Word]) -> Self:
        """A copy in which these words are still allowed, but not expected."""
        weights = self.weights.copy()
        weights[[self.index[word] for word in words if word in self]] = 0
        return replace(self, weights=weights)

    def with_likeliest(self, count: int) -> Self:
        """A copy with its likeliest words as the only answers, all equally likely."""
        likeliest = np.argsort(-self.weights, kind="stable")[: min(count, len(self.answers))]
        return self.with_answers(dict.fromkeys(self.words[index] for index in likeliest))

    def allowing(self, words: Collection[Word]) -> Self:
        """A copy that allows these words too, as rare words that are no answers."""
        return self.including(dict.fromkeys(words, 0.0))

    def including(self, weights: Mapping[Word, float]) -> Self:
        """A copy with those of these words that it lacks, each at least as common as its weight."""
        new = sorted(weights.keys() - self.index.keys())
        if not new:
            return self
        places, added = [bisect.bisect(self.words, w) for w in new], [weights[w] for w in new]
        return replace(
            self,
            words=tuple(sorted([*self.words, *new])),
            commonness=np.insert(self.commonness, places, np.maximum(added, self.commonness.min())),
            weights=np.insert(self.weights, places, added),
        )

    def graded_like(self, other: "Lexicon") -> Self:
        """A copy with another lexicon's grades. A word that it lacks is taken to be rare."""
        found = np.array([other.index.get(word, -1) for word in self.words], dtype=np.intp)
        commonness, weights = (
            np.where(found >= 0, grades[found], np.quantile(other.commonness, 0.25))
            for grades in (other.commonness, other.weights)
        )
        return type(self)(self.words, commonness, weights)

    @property
    def length(self) -> int:
        return len(self.words[0])

    @property
    def dictionary(self) -> Container[Word]:
        """All that may be guessed, listed or not."""
        return self.grammar if self.grammar and self.is_sample else self

    @cached_property
    def alphabet(self) -> str:
        signs = self.grammar.alphabet if self.grammar else ""
        return "".join(sorted(set("".join(self.words) + signs)))

    @cached_property
    def index(self) -> Mapping[Word, int]:
        return {word: position for position, word in enumerate(self.words)}

    @cached_property
    def answers(self) -> Indexes:
        """The words that are expected as the secret."""
        return np.flatnonzero(self.weights)

    @cached_property
    def codes(self) -> Codes:
        return self.encode(self.words)

    @cached_property
    def repeats(self) -> NDArray[np.bool_]:
        """For each letter of each word, whether an earlier letter of the word is the same."""
        columns = np.ascontiguousarray(self.codes.T)
        found = [(columns[:at] == columns[at]).any(axis=0) for at in range(self.length)]
        return np.stack(found, axis=1)

    @cached_property
    def digest(self) -> str:
        """A hash that is equal for lexicons that are played alike."""
        grades = np.concatenate([self.commonness, self.weights]).astype("<f4").tobytes()
        return hashlib.sha256(" ".join(self.words).encode() + grades).hexdigest()[:16]

    def written(self, word: Word) -> str:
        """A word as people write it."""
        return scripts.written(self.as_listed.get(word, word))

    def require_length(self, word: Word, what: str) -> None:
        """Raises InputError for a word of another length. `what` names it, as in "opener"."""
        if len(word) != self.length:
            raise InputError(f"the {what} {word!r} does not have {self.length} letters")

    def encode(self, words: Collection[Word]) -> Codes:
        """The codes of any words of this length, with letters numbered as in `alphabet`."""
        points = np.frombuffer("".join(words).encode("utf-32-le"), dtype="<u4")
        letters = [ord(letter) for letter in self.alphabet]
        table = np.full(max(letters[-1], points.max(initial=0)) + 1, FOREIGN_LETTER, dtype=np.uint8)
        table[letters] = range(len(letters))
        return table.take(points).reshape(len(words), self.length)

    def __repr__(self) -> str:
        words, answers = len(self.words), len(self.answers)
        return f"<Lexicon of {words:,} words of {self.length} letters, {answers:,} of them answers>"

    def __contains__(self, word: object) -> bool:
        return word in self.index
