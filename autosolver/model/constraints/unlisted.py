"""The spellings that are left for a board that no listed word fits."""

from functools import cached_property

from autosolver.errors import AutosolverError
from autosolver.game.marks import Board, Word
from autosolver.game.rules import Rule, fits_board
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.spelling import Speller, speller_of

Spellings = dict[Word, float]
"""Words with their chances, likeliest first."""


class Unlisted:
    """Keeps a board's spellings while the site refuses one after another."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def new_game(self, given: str) -> None:
        self._given = given
        self._latest: dict[tuple[Board, Rule], Spellings] = {}
        self.refused: set[Word] = set()

    def spellings(self, rows: Board, rule: Rule) -> Spellings:
        """The spellings that fit, likeliest first. If none does, less is asked until some do."""
        excluded = self.refused | {row.guess for row in rows}
        known = self._latest.get((rows, rule), {})
        left = {word: chance for word, chance in known.items() if word not in excluded}
        left = self._latest[rows, rule] = left or self._spell(rows, rule, excluded)
        total = sum(left.values())
        return {word: chance / total for word, chance in left.items()}

    def evidence(self, rows: Board, rule: Rule) -> float:
        """The chance of the likeliest spelling that fits, as an answer that is in no list."""
        fitting = (word for word in self.spellings(rows, rule) if fits_board(rows, word, rule))
        return max(map(self._speller.likelihood, fitting), default=0.0)

    def _spell(self, rows: Board, rule: Rule, excluded: set[Word]) -> Spellings:
        for board, loosened in ((rows, rule), (rows, Rule.AUTO), ((), Rule.AUTO)):
            if found := self._speller.spellings(board, loosened, self._given, excluded):
                return found
        given = f" from {self._given.upper()} on" if self._given else ""
        raise AutosolverError(f"no word is left that the lexicon's letters can spell{given}")

    @cached_property
    def _speller(self) -> Speller:
        return speller_of(self._lexicon)
