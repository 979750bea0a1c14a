"""From glyphs to words: one script for the board, corrected by the marks and the lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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
from autosolver.vision.text.glyphs import NO_GLYPH
from autosolver.vision.text.letters import ALL_LATIN, SCRIPTS, Floats, costs_in, form_costs

_LEAST_WORD_CHANCE = 0.9
_COST_SCALE = 0.85
"""What the network's costs are scaled by, as it is too sure on fonts that it has not seen."""
_FOREIGN_SCRIPT_COST, _EXPECTED_ONLY_COST = 3.0, 0.5
"""The cost of reading a board in an unexpected script, and in the expected letters alone."""
_RARE_LETTER_COST = 2.0
"""The cost of an accented letter that the expected alphabet does not have."""
_NEAR_COST = 3.0
"""A reading that costs this much more than the best is still plausible."""
_MOST_POOLED_COST = 4.0
_LEAST_MISREAD_CHANCE, _MISREAD_SHARE_OF_DOUBT = 0.001, 0.15
_LISTED_ODDS = 1500.0
"""How much likelier a listed word is than an unlisted spelling. Kept low: sites accept more."""


@dataclass(frozen=True)
class LetterCosts:
    """The cost of each letter of an alphabet in each tile of a board: rows x columns x letters."""

    alphabet: str
    costs: Floats

    @classmethod
    def of(cls, rows: Sequence[Sequence[Tile]], expected: str) -> Self:
        """Read tiles in the expected alphabet's script, unless they clearly show another."""
        forms = _COST_SCALE * form_costs([tile.glyph for row in rows for tile in row])
        readings = []
        for script in (_latin(forms, expected), *SCRIPTS[1:]):
            if 2 * len(set(script) & set(expected)) >= len(expected):
                alphabet = "".join(dict.fromkeys(expected + script))
                readings.append((_with_rarity(forms, alphabet, expected), alphabet, 0.0))
            else:
                readings.append((_with_rarity(forms, script, ""), script, _FOREIGN_SCRIPT_COST))
        readings.append((costs_in(forms, expected), expected, _EXPECTED_ONLY_COST))
        costs, alphabet, _ = min(readings, key=lambda each: each[0].min(axis=1).sum() + each[2])
        return cls(alphabet, costs.reshape(len(rows), len(rows[0]), -1))

    def with_marks(self, boards: Sequence[Sequence[Marks]]) -> Self:
        """The costs with those of a column's correct tiles pooled, as they hold one letter."""
        costs = self.costs.copy()
        for board in boards:
            for column, marks in enumerate(zip(*board, strict=True)):
                rows = [row for row, mark in enumerate(marks) if mark == CORRECT]
                if len(rows) > 1:
                    pooled = self.costs[rows, column].mean(axis=0)
                    costs[rows, column] += (pooled - pooled.min()).clip(max=_MOST_POOLED_COST)
        return replace(self, costs=costs)

    def is_in(self, lexicon: Lexicon) -> bool:
        """Whether most rows are plausibly words of a lexicon."""
        fits = np.exp(self.costs.min(axis=2, keepdims=True) - self.costs)
        near = (self._word_fits(row, lexicon).max() > np.exp(-_NEAR_COST) for row in fits)
        return 2 * sum(near) > len(fits)

    def _word_fits(self, fits: Floats, lexicon: Lexicon) -> Floats:
        """The likelihood of each listed word in a row, from that of each letter in each tile."""
        places = np.array([self.alphabet.find(letter) for letter in lexicon.alphabet])
        letters = np.where(places >= 0, fits[:, places], 0)
        return np.asarray(letters[np.arange(len(fits)), lexicon.codes].prod(axis=1))

    def words(self, lexicon: Lexicon | None) -> list[Word | None]:
        """Each row's word, or None where it is doubtful. Listed words are preferred.

        In a font that puzzles the network, even a clear glyph is likelier to be misread.
        """
        fits = np.exp(-self.costs)
        doubts = 1 - fits.max(axis=2) / np.maximum(fits.sum(axis=2), np.exp(-_RARE_LETTER_COST))
        misread = _LEAST_MISREAD_CHANCE + _MISREAD_SHARE_OF_DOUBT * float(doubts.mean())
        return [self._word(row, misread, lexicon) for row in fits]

    def _word(self, fits: Floats, misread: float, lexicon: Lexicon | None) -> Word | None:
        word = "".join(self.alphabet[at] for at in fits.argmax(axis=1))
        best, total = np.prod(fits.max(axis=1)), np.prod(fits.sum(axis=1) + misread)
        if lexicon:
            chances = self._word_fits(fits, lexicon) * _LISTED_ODDS * np.sqrt(lexicon.commonness)
            total += chances.sum()
            if chances.max() > best:
                best, word = chances.max(), lexicon.words[int(chances.argmax())]
        return word if best >= _LEAST_WORD_CHANCE * total else None


@dataclass(frozen=True)
class Guesses:
    """The words of a game's full rows, as the user gave them or as its tiles show them."""

    given: tuple[Word | None, ...]
    is_legible: tuple[bool, ...] = ()
    """For each row, whether all its tiles are whole and have a glyph."""
    letters: LetterCosts | None = None
    lexicon: Lexicon | None = None
    """The lexicon that the game seems to draw on, if any."""
    alphabet: str = ""
    """The alphabet that was expected."""

    @classmethod
    def of(cls, rows: GridTiles, source: WordSource, given: Sequence[Word | None] = ()) -> Self:
        if not rows:
            return cls((), alphabet=source.alphabet)
        letters = LetterCosts.of(rows, source.alphabet)
        lexicon = _lexicon_for(letters.alphabet, source, len(rows[0]))
        return cls(
            (*given, *[None] * (len(rows) - len(given))),
            tuple(all(tile.whole and tile.glyph is not NO_GLYPH for tile in row) for row in rows),
            letters,
            lexicon if lexicon and letters.is_in(lexicon) else None,
            source.alphabet,
        )

    @property
    def are_listed(self) -> bool:
        """Whether every row is read as a word of the lexicon."""
        return bool(self.lexicon and all(word and word in self.lexicon for word in self.read()))

    @property
    def runs_leftwards(self) -> bool:
        """Whether words run from the right: by those given, those seen, or the alphabet."""
        seen = self.letters.alphabet if self.letters else self.alphabet
        return runs_leftwards("".join(filter(None, self.given)) or seen)

    def read(self, boards: Sequence[Sequence[Marks]] = ()) -> list[Word | None]:
        """Each row's word or None, with the help of each board's marks once they are known."""
        if not self.letters:
            return list(self.given)
        words = self.letters.with_marks(boards).words(self.lexicon)
        rows = zip(self.given, words, self.is_legible, strict=True)
        return [given or (word if is_legible else None) for given, word, is_legible in rows]

    def spell(self, tiles: Sequence[Tile]) -> Word | None:
        """Read letters that need not make a word."""
        return LetterCosts.of([tiles], self.alphabet).words(None)[0] if tiles else ""


def _lexicon_for(alphabet: str, source: WordSource, length: int) -> Lexicon | None:
    """The source's lexicon or, for another script, a rough one of its commonest language."""
    if set(source.alphabet) <= set(alphabet):
        return source.lexicon(length) if length in source.lengths() else None
    languages = (each for each in LANGUAGES if set(each.alphabet) <= set(alphabet))
    language = next(languages, None) if has_other_languages() else None
    return frequent_words(language, length) if language and length in language.lengths else None


def _latin(forms: Floats, expected: str) -> str:
    """The Latin letters. `I` is a dotless i only beside letters that Turkish alone has."""
    costs, is_turkish = costs_in(forms, ALL_LATIN), np.isin([*ALL_LATIN], [*"iğş"])
    lead = costs[:, ~is_turkish].min(axis=1) - costs[:, is_turkish].min(axis=1)
    return ALL_LATIN if "ı" in expected or lead.max() > _NEAR_COST else ALL_LATIN.replace("ı", "")


def _with_rarity(forms: Floats, alphabet: str, expected: str) -> Floats:
    """The costs of an alphabet's letters, raised for accented ones that are not expected."""
    usual = expected + ascii_lowercase + "ı"
    is_rare = [letter in ALL_LATIN and letter not in usual for letter in alphabet]
    return costs_in(forms, alphabet) + _RARE_LETTER_COST * np.array(is_rare, np.float32)
