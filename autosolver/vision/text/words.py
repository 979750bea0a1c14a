"""From glyphs to words: one script for the board, corrected by the marks and the lexicon."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase, digits
from typing import Self

import numpy as np

from autosolver.game.marks import CORRECT, Marks, Word
from autosolver.game.words.builtin.identify import frequent_words
from autosolver.game.words.builtin.languages import LANGUAGES
from autosolver.game.words.builtin.lexicons import has_other_languages
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.scripts import runs_leftwards
from autosolver.game.words.sources import WordSource
from autosolver.vision.boards.tiles import Tile, Tiles
from autosolver.vision.text.glyphs import Glyph
from autosolver.vision.text.letters import SCRIPTS, Floats, costs_in, form_costs

SURE_WORD = 0.9
"""The least chance at which a word is reported."""
TRUST = 0.85
"""The network is surer than it should be on fonts that it has not seen, so its costs are scaled."""
FOREIGN_SCRIPT_COST = 3.0
RARE_LETTER_COST = 2.0
"""For an accented letter, or a digit among letters, that the expected alphabet does not have."""
NO_LETTER_COST = 7.0
NEARLY_COST = 3.0
LISTED_ODDS = 1500.0
"""How much likelier a listed word is than an unlisted spelling. Kept low: sites accept more."""


@dataclass(frozen=True)
class Spelling:
    """The cost of each letter of the alphabet in each tile of some rows."""

    alphabet: str
    costs: Floats
    """Rows x columns x letters."""

    @classmethod
    def of(cls, rows: Sequence[Sequence[Glyph]], expected: str) -> Self:
        """In the expected alphabet's script, unless the glyphs speak clearly for another."""
        forms = TRUST * form_costs([glyph for row in rows for glyph in row])
        options = []
        for script in SCRIPTS:
            related = len(set(script) & set(expected)) * 2 >= len(expected)
            alphabet = "".join(dict.fromkeys(expected + script)) if related else script
            costs = _scored(forms, alphabet, expected if related else "")
            options.append((costs, alphabet, 0 if related else FOREIGN_SCRIPT_COST))
        options.append((costs_in(forms, expected), expected, 0.5))
        costs, alphabet, _ = min(options, key=lambda o: o[0].min(axis=1).sum() + o[2])
        return cls(alphabet, costs.reshape(len(rows), len(rows[0]), -1))

    def with_marks(self, boards: Sequence[Sequence[Marks]]) -> Self:
        """Correct tiles in one column hold one letter, so each glyph speaks for the others."""
        costs = self.costs.copy()
        for board in boards:
            greens = defaultdict(list)
            for row, marks in enumerate(board):
                for column in (column for column, mark in enumerate(marks) if mark == CORRECT):
                    greens[column].append(row)
            for column, rows in greens.items():
                shared = self.costs[rows, column].mean(axis=0)
                costs[rows, column] += (shared - shared.min()).clip(max=4) * (len(rows) > 1)
        return replace(self, costs=costs)

    def plain_words(self) -> list[Word]:
        """The best letter for each tile, however doubtful."""
        return ["".join(self.alphabet[i] for i in row) for row in self.costs.argmin(axis=2)]

    def is_in(self, lexicon: Lexicon) -> bool:
        """Whether the game seems to be in the lexicon's language."""
        fits = np.exp(self.costs.min(axis=2, keepdims=True) - self.costs)
        near = (self._listed(row, lexicon).max() > np.exp(-NEARLY_COST) for row in fits)
        return 2 * sum(near) > len(fits)

    def _listed(self, fits: Floats, lexicon: Lexicon) -> Floats:
        """How well each listed word fits a row."""
        places = np.array([self.alphabet.find(letter) for letter in lexicon.alphabet])
        letters = np.where(places >= 0, fits[:, places], 0)
        return np.asarray(letters[np.arange(len(fits)), lexicon.codes].prod(axis=1))

    def words(self, lexicon: Lexicon | None) -> list[Word | None]:
        plain = self.plain_words()
        return [
            self._word(costs, word, lexicon) for costs, word in zip(self.costs, plain, strict=True)
        ]

    def _word(self, costs: Floats, plain: Word, lexicon: Lexicon | None) -> Word | None:
        fits = np.exp(-costs)
        total = np.prod(fits.sum(axis=1) + np.exp(-NO_LETTER_COST))
        best, word = np.prod(fits.max(axis=1)), plain
        if lexicon:
            chances = self._listed(fits, lexicon) * LISTED_ODDS * np.sqrt(lexicon.commonness)
            total += chances.sum()
            if chances.max() > best:
                best, word = chances.max(), lexicon.words[int(chances.argmax())]
        return word if best >= SURE_WORD * total else None


@dataclass(frozen=True)
class Guesses:
    """The words of a game's full rows. `lexicon` is None unless the game seems to draw on it."""

    given: tuple[Word | None, ...]
    seen: tuple[bool, ...]
    spelling: Spelling | None
    lexicon: Lexicon | None
    alphabet: str

    @classmethod
    def of(cls, rows: Tiles, source: WordSource, given: Sequence[Word | None] = ()) -> Self:
        if not rows:
            return cls((), (), None, None, source.alphabet)
        spelling = Spelling.of([[tile.glyph for tile in row] for row in rows], source.alphabet)
        lexicon = _lexicon_for(spelling, source, len(rows[0]))
        return cls(
            (*given, *[None] * (len(rows) - len(given))),
            tuple(all(tile.whole and tile.lettered for tile in row) for row in rows),
            spelling,
            lexicon if lexicon and spelling.is_in(lexicon) else None,
            source.alphabet,
        )

    @property
    def runs_leftwards(self) -> bool:
        """By the words that were given, or else those that are seen, or else the alphabet."""
        seen = self.spelling.alphabet if self.spelling else self.alphabet
        return runs_leftwards("".join(filter(None, self.given)) or seen)

    def read(self, boards: Sequence[Sequence[Marks]] = ()) -> list[Word | None]:
        """With the help of each board's marks, once they are known."""
        words = self.spelling.with_marks(boards).words(self.lexicon) if self.spelling else []
        rows = zip(self.given, words, self.seen, strict=True)
        return [given or (word if seen else None) for given, word, seen in rows]

    def spell(self, tiles: Sequence[Tile]) -> Word | None:
        """Letters that need not make a word."""
        if not tiles:
            return ""
        return Spelling.of([[tile.glyph for tile in tiles]], self.alphabet).words(None)[0]


def _lexicon_for(spelling: Spelling, source: WordSource, length: int) -> Lexicon | None:
    """The source's; or, for letters of another script, a rough one of its commonest language."""
    if set(source.alphabet) <= set(spelling.alphabet):
        return source.lexicon(length) if length in source.lengths() else None
    languages = (each for each in LANGUAGES if set(each.alphabet) <= set(spelling.alphabet))
    language = next(languages, None) if has_other_languages() else None
    return frequent_words(language, length) if language and length in language.lengths else None


def _scored(forms: Floats, alphabet: str, expected: str) -> Floats:
    usual = expected + ascii_lowercase + digits
    rare = [letter in SCRIPTS[0] and letter not in usual for letter in alphabet]
    return costs_in(forms, alphabet) + RARE_LETTER_COST * np.array(rare, np.float32)
