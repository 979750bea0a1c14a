"""Grades the words of a language other than English, from the `languages` extra.

wordfreq knows nearly every answer, but also names, misspellings and English. simplemma's
dictionary vouches for most real words, and tells headwords from inflections and names.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum

from autosolver.errors import import_extra
from autosolver.game.marks import Word
from autosolver.game.words.builtin.graded import Grade
from autosolver.game.words.builtin.languages import Language

MAX_WORDS = 40_000
HALF_KNOWN_FREQUENCY = 3e-7
"""A word as frequent as this is taken to be known to half of all players."""
UNCOUNTED_FREQUENCY = 3e-9
LEAST_COMMONNESS = 0.0005
"""Anything less likely than this to be a word is left out."""
_DICTIONARY_CODES = {"fil": "tl", "sh": "hbs", "ur": None, "vi": None}
"""Where simplemma has another code than wordfreq, or no dictionary."""


class WordKind(IntEnum):
    """What the dictionary says of a spelling. Where it says several things, the highest counts."""

    MISSING = 0
    NAME = 1
    INFLECTED = 2
    HEADWORD = 3


def grade_language(language: Language, length: int) -> dict[Word, Grade]:
    own = _frequencies(language, language.base, length)
    english = _frequencies(language, "en", length)
    entries = _entries(language, length) or dict.fromkeys(own, WordKind.INFLECTED)
    grades = {}
    for word in own.keys() | entries.keys():
        frequency = own.get(word, UNCOUNTED_FREQUENCY)
        entry = entries.get(word, WordKind.MISSING)
        grade = grade_word(language, word, entry, frequency, english.get(word, 0.0))
        if grade.commonness >= LEAST_COMMONNESS:
            grades[word] = grade
    kept = heapq.nlargest(MAX_WORDS, sorted(grades), key=lambda word: math.prod(grades[word]))
    return {word: grades[word] for word in kept}


def grade_word(
    language: Language, word: Word, entry: WordKind, frequency: float, in_english: float
) -> Grade:
    """A spelling's grade. One that is as frequent in English is most often a name, or English."""
    known = math.sqrt(frequency / (frequency + HALF_KNOWN_FREQUENCY))
    native = 1 / (1 + (4 * in_english / frequency) ** 2)
    if entry == WordKind.MISSING:
        trust = 0.2 * known * max(native, 0.05)
    elif entry == WordKind.NAME:
        trust = 0.02
    else:
        trust = max(native, 0.15 if language.capital_nouns else 0.5)
    if language.nouns_only and (entry != WordKind.HEADWORD or word.endswith(language.nouns_only)):
        trust *= 0.15
    if any(letter in word for letter in language.optional_letters):
        trust *= 0.4
    appeal = 1.0 if entry == WordKind.HEADWORD else language.inflected_appeal
    return Grade(known * trust, math.sqrt(known) * appeal)


def _frequencies(language: Language, code: str, length: int) -> dict[Word, float]:
    """The frequency of each word. Spellings that fold to the same word are added up."""
    wordfreq = import_extra("wordfreq", "languages")
    bands = wordfreq.read_cBpack(wordfreq.available_languages("best")[code])
    frequencies: dict[Word, float] = defaultdict(float)
    for centibels, spellings in enumerate(bands):
        for spelling in spellings:
            if word := _as_tiles(language, spelling, length):
                frequencies[word] += 10 ** (-centibels / 100)
    return dict(frequencies)


def _entries(language: Language, length: int) -> dict[Word, WordKind]:
    entries: dict[Word, WordKind] = {}
    for spelling, entry in _dictionary(language, length):
        if word := _as_tiles(language, spelling, length):
            entries[word] = max(entry, entries.get(word, entry))
    return entries


def _dictionary(language: Language, length: int) -> Iterator[tuple[str, WordKind]]:
    if not (code := _DICTIONARY_CODES.get(language.base, language.base)):
        return
    factory = import_extra("simplemma.strategies", "languages").DefaultDictionaryFactory()
    headwords = set()
    for form, headword in factory.get_dictionary(code).items():
        if min(len(form), len(headword)) > length and form.isalpha():
            continue
        is_name = not (
            headword == headword.lower() or (language.capital_nouns and headword.istitle())
        )
        yield form, WordKind.NAME if is_name else WordKind.INFLECTED
        if not is_name and headword not in headwords:
            headwords.add(headword)
            yield headword, WordKind.HEADWORD


def _as_tiles(language: Language, spelling: str, length: int) -> Word | None:
    if len(spelling) < length - 2 or (len(spelling) > length and spelling.isalpha()):
        return None  # only vowel points make a spelling longer than its tiles
    word = language.fold(spelling)
    return word if len(word) == length and not word.strip(language.alphabet) else None
