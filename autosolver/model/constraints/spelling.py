"""Spellings for an answer that is in no list, pronounceable ones first.

Z3 produces them, at first only from n-grams that the lexicon has in the same place, and then under
ever looser limits. An interpolated n-gram model of the lexicon ranks them.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from autosolver.game.marks import Board, Word
from autosolver.game.rules import Rule
from autosolver.game.words.builtin.arithmetic import Arithmetic, arithmetic_in, commonness_of
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.encoding import Term, implies, negated, word_clauses
from autosolver.model.constraints.equations import no_lone_zero
from autosolver.model.constraints.solver import EQUATION, LetterModel, Name

NGRAM_LIMITS = ((4, True), (3, True), (3, False), (2, False))
"""Each limit's size of n-gram, and whether all must be in place, or only the first and last."""
NGRAM_WEIGHTS = (0.03, 0.17, 0.4, 0.4)
"""How much n-grams of one to four letters count in the ranking."""
SPELLINGS_A_LIMIT, ENOUGH_SPELLINGS = 150, 60
END = " "
_NO_LONE_ZERO = "no_lone_zero"


class Speller:
    """Spells as the lexicon's words are spelt."""

    _most = SPELLINGS_A_LIMIT

    def __init__(self, lexicon: Lexicon) -> None:
        self._model = LetterModel(lexicon.alphabet, lexicon.length)
        self._loaded: set[Name] = set()
        ended = [word + END for word in lexicon.words]
        self._placed = {
            (start, size): Counter(word[start : start + size] for word in ended)
            for size in range(len(NGRAM_WEIGHTS) + 1)
            for start in range(lexicon.length + 2 - max(size, 1))
        }
        self._anywhere: Counter[str] = Counter()
        for ngrams in self._placed.values():
            self._anywhere.update(ngrams)

    def spellings(
        self, board: Board, rule: Rule, given: str = "", excluded: Collection[Word] = ()
    ) -> dict[Word, float]:
        """Words that fit a board, with their chances, likeliest first."""
        model = self._model
        found: list[Word] = []
        for names in self._limits():
            with model.supposing():
                model.require([model.spells(given)])
                model.rule_out(*excluded, *found)
                found += model.words([*names, *model.assumptions(board, rule)], self._most)
            if len(found) >= ENOUGH_SPELLINGS:
                break
        scores = sorted(((self.likelihood(word), word) for word in found), reverse=True)
        total = sum(score for score, _ in scores)
        return {word: score / total for score, word in scores}

    def likelihood(self, word: Word) -> float:
        """How much a word is like the lexicon's, letter by letter."""
        return math.prod(self._letter_chance(word + END, at) for at in range(len(word) + 1))

    def _letter_chance(self, word: str, at: int) -> float:
        chance, placed = 1e-6, self._placed
        for before, weight in enumerate(NGRAM_WEIGHTS):
            start = max(at - before, 0)
            ngram, context = word[start : at + 1], word[start:at]
            here = placed[start, len(ngram)][ngram] / (placed[start, len(context)][context] + 1)
            anywhere = self._anywhere[ngram] / (self._anywhere[context] + 1)
            chance += weight * (here + anywhere) / 2
        return chance

    def _limits(self) -> Iterator[list[Name]]:
        """The assumptions of each limit, strictest first. It is loaded when first reached."""
        for size, in_place in NGRAM_LIMITS:
            if (name := f"ngrams_{size}_{in_place}") not in self._loaded:
                self._model.require(self._clauses(size, in_place, unless=negated(name)), [name])
                self._loaded.add(name)
            yield [name]
        yield []

    def _clauses(self, size: int, in_place: bool, unless: Term) -> Iterator[Term]:
        starts = range(self._model.length + 1 - size)
        anywhere = {ngram for start in starts for ngram in self._placed[start, size]}
        for start in starts:
            is_fixed = in_place or start in (starts[0], starts[-1])
            ngrams = self._placed[start, size] if is_fixed else anywhere
            yield from word_clauses(sorted(ngrams), unless, start)


class NumberSpeller(Speller):
    """Spells digits and true equations, by their grammar alone."""

    _most = ENOUGH_SPELLINGS

    def __init__(self, lexicon: Lexicon, game: Arithmetic) -> None:
        self._model = LetterModel(lexicon.alphabet, lexicon.length, game)
        fact = implies(_NO_LONE_ZERO, no_lone_zero(game, lexicon.length))
        self._model.require([fact], [_NO_LONE_ZERO])

    def likelihood(self, word: Word) -> float:
        return commonness_of(word)

    def _limits(self) -> Iterator[list[Name]]:
        return iter([[EQUATION, _NO_LONE_ZERO], [EQUATION]])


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
