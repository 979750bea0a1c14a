"""The shortest win against a host that always keeps the most words possible.

Such a host's reply to a guess is known in advance, so a win is one line of guesses and no tree.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from autosolver.game.kernel import still_legal
from autosolver.game.marks import Row, Word, is_win
from autosolver.game.rules import Mode, Rule, evade, score
from autosolver.game.words.lexicon import Indexes, Lexicon
from autosolver.strategy.buckets import split
from autosolver.strategy.search.solver import Plan, WorkLimitError
from autosolver.strategy.search.space import UNLIMITED, UNSOLVABLE
from autosolver.strategy.trees.paths import GamePath

PAIRS_A_UNIT = 100
"""Pairs of guess and word that take about as long as one unit of `Search`'s work."""


class Adversary:
    """A search for the shortest win against such a host. It is used as `Search` is."""

    def __init__(
        self,
        lexicon: Lexicon,
        answers: Indexes,
        rule: Rule,
        mode: Mode,
        *,
        legal: Indexes,
        width: int | None = None,
    ) -> None:
        self._lexicon, self._answers, self._legal = lexicon, answers, legal
        self._rule, self._mode, self._width = rule, mode, width
        self._work_left = UNLIMITED

    def best(
        self,
        rows: int,
        *,
        opening: Sequence[Word] = (),
        under: int = UNSOLVABLE,
        work: int = UNLIMITED,
    ) -> Plan | None:
        """The shortest game within the rows, as a plan whose opening is all of it."""
        self._work_left = work
        for most in range(1, min(rows + 1, under)):
            if game := self._win(self._answers, self._legal, most, opening):
                return Plan(len(game), game)
        return None

    def games(self, opening: Sequence[Word], rows: int) -> list[GamePath]:
        return [tuple(opening)]

    def _win(self, words: Indexes, legal: Indexes, rows: int, fixed: Sequence[Word]) -> GamePath:
        """Guesses that win within the rows, or none. An illegal fixed word is passed over."""
        lexicon = self._lexicon
        if len(words) > 3 ** (lexicon.length * (rows - 1)):  # the marks cannot tell so many apart
            return ()
        fixed = [word for word in fixed if lexicon.index[word] in legal]
        spelled = [lexicon.words[index] for index in words.tolist()]
        for guess in fixed[:1] or (spelled if len(words) == 1 else self._tries(words, legal, rows)):
            marks, left = evade(guess, spelled, partial(score, rule=self._rule))
            if is_win(marks):
                return (guess,)
            indexes = np.array([lexicon.index[word] for word in left])
            allowed = still_legal(lexicon, legal, Row(guess, marks), self._mode, self._rule)
            if rest := self._win(indexes, allowed, rows - 1, fixed[1:]):
                return guess, *rest
        return ()

    def _tries(self, words: Indexes, legal: Indexes, rows: int) -> Iterator[Word]:
        """The guesses that may win in time, those that leave the fewest words first."""
        self._work_left -= len(words) * len(legal) // PAIRS_A_UNIT
        if self._work_left < 0:
            raise WorkLimitError
        blocks = split(self._lexicon, legal, words, self._rule)
        largest, counts = np.hstack([(each.largest(), each.counts) for each in blocks])
        # No later guess can cut a bucket into more parts than the best one cuts all the words.
        hopeful = np.flatnonzero((largest <= counts.max() ** (rows - 2)) & (largest < len(words)))
        commonness = self._lexicon.commonness[legal[hopeful]]
        ranked = legal[hopeful[np.lexsort((-commonness, largest[hopeful]))]]
        return (self._lexicon.words[index] for index in ranked[: self._width].tolist())
