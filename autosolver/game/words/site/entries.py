"""What counts as a word list among the cells that a response holds."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import MAX_LENGTH
from autosolver.game.words.scripts import on_tiles, seems_turkic

WordList = tuple[Word, ...]
"""Different words, sorted, and spelt as on tiles."""

LEAST_WORDS = 20
"""The fewest words of a list. Fewer could be a hint at the answer."""
LEAST_DICTIONARY = 1000
"""The size from which a list is surely no library's, and no passage of prose."""
LEAST_ENTRY_SHARE = 0.3
"""The least share of words among a list's entries. Each may have a count and a meaning by it."""
_LEAST_WORD_SHARE = 0.8
"""The least share of words, if phrases and numbers are left out. A program's names have less."""
_FIGURES = re.compile(r"[\d(][\d+\-*/^()=×÷]+")
_NAME = re.compile(r"(?![\d.]++$)\S+")


def as_word_list(words: Iterable[Word]) -> WordList:
    """Words once each, and sorted. Most lists come nearly sorted, which a set would undo."""
    return tuple([word for word, _ in groupby(sorted(words))])


def words_among(entries: list[str]) -> WordList:
    """The words among some entries, or nothing if they are no word list."""
    if len(entries) < LEAST_WORDS:
        return ()
    text = unicodedata.normalize("NFC", "\n".join(entries))
    if not (text.islower() or text.isupper()):
        text = re.sub("[a-z][A-Z]", "_", text)  # a name in camel case is no word
    text = on_tiles(text, seems_turkic(text))
    sized = [entry for entry in text.split("\n") if 3 <= len(entry) <= MAX_LENGTH]
    words = [word for word in sized if word.isalpha() or re.sub("['·]", "", word).isalpha()]
    least = _LEAST_WORD_SHARE * len(entries)
    if len(words) < LEAST_ENTRY_SHARE * len(entries):
        words = [*filter(_FIGURES.fullmatch, sized)]
        is_list = len(words) >= least and _are_puzzles(words)
    else:
        names = [*filter(_NAME.fullmatch, sized)] if len(words) < least else words
        is_list = len(words) >= _LEAST_WORD_SHARE * len(names)
    found = as_word_list(words) if is_list else ()
    return found if len(found) >= LEAST_WORDS else ()


def _are_puzzles(figures: list[Word]) -> bool:
    """Whether entries of digits are all equations or of one length, unlike a table's numbers."""
    return len({*map(len, figures)}) == 1 or all("=" in each for each in figures)
