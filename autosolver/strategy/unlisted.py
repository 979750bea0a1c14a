"""Choosing a guess for a board that no listed word fits."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

import numpy as np

from autosolver.errors import AutosolverError
from autosolver.game.marks import Board, Word
from autosolver.game.rules import Rule
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.listing import mask_of
from autosolver.model.spelling import Speller, speller_of
from autosolver.strategy.view import OpenBoard, View

PROBES = 2000

Spellings = dict[Word, float]


class Unlisted:
    """Keeps a board's spellings while the site refuses one after another."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.new_game()

    def new_game(self, given: str = "") -> None:
        self._given = given
        self._latest: dict[tuple[Board, Rule], Spellings] = {}

    def spellings(self, rows: Board, rule: Rule, excluded: Collection[Word]) -> Spellings:
        """Likeliest first, and never empty: if nothing fits the rows, less is asked."""
        known = self._latest.get((rows, rule), {})
        left = {word: chance for word, chance in known.items() if word not in excluded}
        left = left or self._spell(rows, rule, excluded)
        self._latest = {(rows, rule): left}
        total = sum(left.values())
        return {word: chance / total for word, chance in left.items()}

    def _spell(self, rows: Board, rule: Rule, excluded: Collection[Word]) -> Spellings:
        for board, loosened in ((rows, rule), (rows, Rule.AUTO), ((), Rule.AUTO)):
            if found := self._speller.spellings(board, loosened, self._given, excluded):
                return found
        given = f" from {self._given.upper()} on" if self._given else ""
        raise AutosolverError(f"no word is left that the lexicon's letters can spell{given}")

    @cached_property
    def _speller(self) -> Speller:
        return speller_of(self._lexicon)


def probing(view: View, rows: Board, spellings: Spellings) -> View:
    """A view in which the spellings are the candidates, and only listed words may be played."""
    words = view.lexicon.words
    taken = view.lexicon.commonness if view.acceptance is None else view.acceptance
    safest = view.legal[np.argsort(-taken[view.legal], kind="stable")[:PROBES]]
    probes = {words[index]: float(taken[index]) for index in safest}
    lexicon = Lexicon.of(probes).with_answers(spellings)
    board = OpenBoard(
        rows, lexicon.answers, lexicon.weights[lexicon.answers] / lexicon.weights.sum()
    )
    legal = np.flatnonzero(mask_of(lexicon, probes))
    return replace(view, lexicon=lexicon, boards=(board,), legal=legal, acceptance=None)
