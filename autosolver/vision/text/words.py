"""From glyphs to words: one script for the board, corrected by the marks and the lexicon."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Self

import numpy as np

from autosolver.game.marks import CORRECT, Marks, Word
from autosolver.game.words.builtin.identify import frequent_words
from autosolver.game.words.builtin.languages import LANGUAGES
from autosolver.game.words.builtin.lexicons import has_other_languages
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.scripts import runs_leftwards
from autosolver.game.words.sources import WordSource
from autosolver.vision.boards.tiles import GridTiles, Tile
from autosolver.vision.text.glyphs import NO_GLYPH, Glyph
from autosolver.vision.text.letters import LATIN, SCRIPTS, Floats, costs_in, form_costs

SURE_WORD = 0.9
"""The least chance at which a word is reported."""
TRUST = 0.85
"""The network is surer than it should be on fonts that it has not seen, so its costs are scaled."""
FOREIGN_SCRIPT_COST = 3.0
RARE_LETTER_COST = 2.0
"""For an accented letter, or a digit among letters, that the expected alphabet does not have."""
LEAST_MISREAD, MISREAD_OF_DOUBT = 0.001, 0.15
"""The chance that a clear glyph is misread, and its rise with the mean doubt of all glyphs."""
NEARLY_COST, _POOLED_COST, _EXPECTED_ONLY_COST = 3.0, 4.0, 0.5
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
        """Spell glyphs in the expected alphabet's script, unless they clearly show another."""
        forms = TRUST * form_costs([glyph for row in rows for glyph in row])
        options = []
        for script in (_latin(forms, expected), *SCRIPTS[1:]):
            related = len(set(script) & set(expected)) * 2 >= len(expected)
            alphabet = "".join(dict.fromkeys(expected + script)) if related else script
            costs = _scored(forms, alphabet, expected if related else "")
            options.append((costs, alphabet, 0 if related else FOREIGN_SCRIPT_COST))
        options.append((costs_in(forms, expected), expected, _EXPECTED_ONLY_COST))
        costs, alphabet, _ = min(options, key=lambda o: o[0].min(axis=1).sum() + o[2])
        return cls(alphabet, costs.reshape(len(rows), len(rows[0]), -1))

    def with_marks(self, boards: Sequence[Sequence[Marks]]) -> Self:
        """The spelling with a column's correct tiles pooled, as they hold one letter."""
        costs = self.costs.copy()
        for board in boards:
            greens = defaultdict(list)
            for row, marks in enumerate(board):
                for column in (column for column, mark in enumerate(marks) if mark == CORRECT):
                    greens[column].append(row)
            for column, rows in greens.items():
                shared = self.costs[rows, column].mean(axis=0)
                costs[rows, column] += (shared - shared.min()).clip(max=_POOLED_COST) * (
                    len(rows) > 1
                )
        return replace(self, costs=costs)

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
        """Each row's word, or None where it is doubtful. Listed words are preferred."""
        return [self._word(costs, lexicon) for costs in self.costs]

    @cached_property
    def _strangeness(self) -> float:
        """The chance that a clear glyph is misread: higher in a font that puzzles the network."""
        fits = np.exp(-self.costs)
        doubts = 1 - fits.max(axis=2) / np.maximum(fits.sum(axis=2), np.exp(-RARE_LETTER_COST))
        return LEAST_MISREAD + MISREAD_OF_DOUBT * float(doubts.mean())

    def _word(self, costs: Floats, lexicon: Lexicon | None) -> Word | None:
        fits = np.exp(-costs)
        total = np.prod(fits.sum(axis=1) + self._strangeness)
        best, word = (
            np.prod(fits.max(axis=1)),
            "".join(self.alphabet[i] for i in fits.argmax(axis=1)),
        )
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
    seen: tuple[bool, ...] = ()
    spelling: Spelling | None = None
    lexicon: Lexicon | None = None
    alphabet: str = ""

    @classmethod
    def of(cls, rows: GridTiles, source: WordSource, given: Sequence[Word | None] = ()) -> Self:
        if not rows:
            return cls((), alphabet=source.alphabet)
        spelling = Spelling.of([[tile.glyph for tile in row] for row in rows], source.alphabet)
        lexicon = _lexicon_for(spelling, source, len(rows[0]))
        return cls(
            (*given, *[None] * (len(rows) - len(given))),
            tuple(all(tile.whole and tile.glyph is not NO_GLYPH for tile in row) for row in rows),
            spelling,
            lexicon if lexicon and spelling.is_in(lexicon) else None,
            source.alphabet,
        )

    @property
    def are_listed(self) -> bool:
        """Whether every row is read as a word of the lexicon."""
        return bool(self.lexicon and all(word and word in self.lexicon for word in self.read()))

    @property
    def runs_leftwards(self) -> bool:
        """Whether words run from the right: by those given, those seen, or the alphabet."""
        seen = self.spelling.alphabet if self.spelling else self.alphabet
        return runs_leftwards("".join(filter(None, self.given)) or seen)

    def read(self, boards: Sequence[Sequence[Marks]] = ()) -> list[Word | None]:
        """Each row's word or None, with the help of each board's marks once they are known."""
        if not self.spelling:
            return list(self.given)
        words = self.spelling.with_marks(boards).words(self.lexicon)
        rows = zip(self.given, words, self.seen, strict=True)
        return [given or (word if seen else None) for given, word, seen in rows]

    def spell(self, tiles: Sequence[Tile]) -> Word | None:
        """Read letters that need not make a word."""
        if not tiles:
            return ""
        return Spelling.of([[tile.glyph for tile in tiles]], self.alphabet).words(None)[0]


def _lexicon_for(spelling: Spelling, source: WordSource, length: int) -> Lexicon | None:
    """The source's lexicon or, for another script, a rough one of its commonest language."""
    if set(source.alphabet) <= set(spelling.alphabet):
        return source.lexicon(length) if length in source.lengths() else None
    languages = (each for each in LANGUAGES if set(each.alphabet) <= set(spelling.alphabet))
    language = next(languages, None) if has_other_languages() else None
    return frequent_words(language, length) if language and length in language.lengths else None


def _latin(forms: Floats, expected: str) -> str:
    """The Latin letters. `I` is a dotless i only beside letters that Turkish alone has."""
    costs, is_turkish = costs_in(forms, LATIN), np.isin([*LATIN], [*"iğş"])
    lead = costs[:, ~is_turkish].min(axis=1) - costs[:, is_turkish].min(axis=1)
    return LATIN if "ı" in expected or lead.max() > NEARLY_COST else LATIN.replace("ı", "")


def _scored(forms: Floats, alphabet: str, expected: str) -> Floats:
    usual = expected + ascii_lowercase + "ı"
    rare = [letter in LATIN and letter not in usual for letter in alphabet]
    return costs_in(forms, alphabet) + RARE_LETTER_COST * np.array(rare, np.float32)
