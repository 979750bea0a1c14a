"""Spellings for an answer that is in no list, pronounceable ones first.

Z3 produces them, at first only from runs of letters that the lexicon has in the same place, and
then under ever looser limits. How often the lexicon has their runs ranks them.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from autosolver.game.marks import Board, Word
from autosolver.game.rules import Rule
from autosolver.game.words.builtin.arithmetic import Arithmetic, arithmetic_in, commonness_of
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.encoding import Term, implies, negated, word_clauses
from autosolver.model.constraints.equations import no_lone_zero
from autosolver.model.constraints.solver import EQUATION, LetterModel, Name


class Limit(NamedTuple):
    """Every run of this many letters is one that the lexicon has."""

    size: int
    in_place: bool
    """Whether every run must be where the lexicon has it, or only the first and the last."""


LIMITS = (Limit(4, True), Limit(3, True), Limit(3, False), Limit(2, False), None)
MOST_SPELLINGS = 150
"""The most spellings that are sought under each limit."""
ENOUGH_SPELLINGS = 60
TRUST = (0.03, 0.17, 0.4, 0.4)
"""How much runs of one to four letters count in the ranking."""
END = " "
_USUAL = "usual"


class Speller:
    """Spells as the lexicon's words are spelt."""

    _most = MOST_SPELLINGS

    def __init__(self, lexicon: Lexicon) -> None:
        self._length = lexicon.length
        self._model = LetterModel(lexicon.alphabet, lexicon.length)
        self._limits: dict[Limit, Name] = {}
        ended = [word + END for word in lexicon.words]
        self._placed = {
            (start, size): Counter(word[start : start + size] for word in ended)
            for size in range(len(TRUST) + 1)
            for start in range(lexicon.length + 2 - max(size, 1))
        }
        self._anywhere: Counter[str] = Counter()
        for runs in self._placed.values():
            self._anywhere.update(runs)

    def spellings(
        self, board: Board, rule: Rule, given: str = "", excluded: Collection[Word] = ()
    ) -> dict[Word, float]:
        """Words that fit a board, with their chances, likeliest first."""
        model = self._model
        found: list[Word] = []
        for names in self._ever_looser():
            with model.supposing():
                model.require([model.spells(given)])
                model.require(negated(model.spells(word)) for word in [*excluded, *found])
                found += model.words([*names, *model.assumptions(board, rule)], self._most)
            if len(found) >= ENOUGH_SPELLINGS:
                break
        scores = sorted(((self.likelihood(word), word) for word in found), reverse=True)
        total = sum(score for score, _ in scores)
        return {word: score / total for score, word in scores}

    def _ever_looser(self) -> Iterator[list[Name]]:
        return map(self._assume, LIMITS)

    def likelihood(self, word: Word) -> float:
        """How much a word is like the lexicon's, letter by letter."""
        return math.prod(self._next_letter(word + END, at) for at in range(len(word) + 1))

    def _next_letter(self, word: str, at: int) -> float:
        chance = 1e-6
        for before, trust in enumerate(TRUST):
            start = max(at - before, 0)
            run, context = word[start : at + 1], word[start:at]
            here = self._placed[start, len(run)][run] / (
                self._placed[start, len(context)][context] + 1
            )
            anywhere = self._anywhere[run] / (self._anywhere[context] + 1)
            chance += trust * (here + anywhere) / 2
        return chance

    def _assume(self, limit: Limit | None) -> list[Name]:
        """A limit is loaded when it is first needed."""
        if limit is None or limit.size > self._length:
            return []
        if limit not in self._limits:
            name = self._limits[limit] = f"limit{len(self._limits)}"
            self._model.require(self._clauses(limit, unless=negated(name)), [name])
        return [self._limits[limit]]

    def _clauses(self, limit: Limit, unless: Term) -> Iterator[Term]:
        starts = range(self._length + 1 - limit.size)
        anywhere = {run for start in starts for run in self._placed[start, limit.size]}
        for start in starts:
            in_place = limit.in_place or start in (starts[0], starts[-1])
            runs = self._placed[start, limit.size] if in_place else anywhere
            yield from word_clauses(sorted(runs), unless, start)


class NumberSpeller(Speller):
    """Spells digits and true equations, by their grammar alone."""

    _most = ENOUGH_SPELLINGS

    def __init__(self, lexicon: Lexicon, game: Arithmetic) -> None:
        self._model = LetterModel(lexicon.alphabet, lexicon.length, game)
        self._model.require([implies(_USUAL, no_lone_zero(game, lexicon.length))], [_USUAL])

    def _ever_looser(self) -> Iterator[list[Name]]:
        return iter([[EQUATION, _USUAL], [EQUATION]])

    def likelihood(self, word: Word) -> float:
        return commonness_of(word)


def speller_of(lexicon: Lexicon) -> Speller:
    game = arithmetic_in(lexicon)
    return NumberSpeller(lexicon, game) if game else Speller(lexicon)


def with_spellings(lexicon: Lexicon, boards: Sequence[Board], rule: Rule) -> Lexicon:
    """A sample, with words that Z3 spells to fit each board. Any other lexicon stays as it is."""
    if not (lexicon.is_sample and any(boards)):
        return lexicon
    speller = speller_of(lexicon)
    words = (word for board in boards for word in speller.spellings(board, rule))
    return lexicon.including({word: commonness_of(word) for word in words})
