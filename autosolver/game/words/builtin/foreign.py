"""Grades the words of a language other than English, from the `languages` extra.

wordfreq knows nearly every answer, but also names, misspellings and English. simplemma's
dictionary vouches for most real words, and tells headwords from inflections and names.
"""

import math
from collections import defaultdict
from enum import IntEnum
from typing import NamedTuple

from autosolver.errors import import_extra
from autosolver.game.marks import Word
from autosolver.game.words.builtin.languages import Language

MOST_GRADED_WORDS = 40_000
HALF_KNOWN_FREQUENCY = 3e-7
"""The frequency of a word that half of all players are taken to know."""
UNCOUNTED_FREQUENCY = 3e-9
LEAST_KEPT_COMMONNESS = 0.0005
_DICTIONARY_CODES = {"fil": "tl", "sh": "hbs", "ur": None, "vi": None}
"""simplemma's code where it differs from wordfreq's, or None where it has no dictionary."""


class Grade(NamedTuple):
    """How common a word is, and how apt as a secret. Both are above 0 and at most 1."""

    commonness: float
    appeal: float
    """How readily a puzzle setter would pick the word, apart from how common it is."""


class WordKind(IntEnum):
    """What the dictionary says of a spelling. Where it says several things, the highest counts."""

    MISSING = 0
    NAME = 1
    INFLECTED = 2
    HEADWORD = 3


def grade_language(language: Language, length: int) -> dict[Word, Grade]:
    """The likeliest words of a length, each with its grade."""
    own = _frequencies(language, language.base, length)
    english = _frequencies(language, "en", length)
    entries = _entries(language, length) or dict.fromkeys(own, WordKind.INFLECTED)
    grades = {}
    for word in own.keys() | entries.keys():
        frequency = own.get(word, UNCOUNTED_FREQUENCY)
        entry = entries.get(word, WordKind.MISSING)
        grade = grade_word(language, word, entry, frequency, english.get(word, 0.0))
        if grade.commonness >= LEAST_KEPT_COMMONNESS:
            grades[word] = grade
    likeliest_first = sorted(grades, key=lambda word: (-math.prod(grades[word]), word))
    return {word: grades[word] for word in likeliest_first[:MOST_GRADED_WORDS]}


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
    """What the language's dictionary, if it has one, says of each word."""
    if not (code := _DICTIONARY_CODES.get(language.base, language.base)):
        return {}
    factory = import_extra("simplemma.strategies", "languages").DefaultDictionaryFactory()
    spellings: dict[WordKind, set[str]] = {kind: set() for kind in WordKind}
    for form, headword in factory.get_dictionary(code).items():
        if min(len(form), len(headword)) > length and form.isalpha():
            continue
        if headword == headword.lower() or (language.capital_nouns and headword.istitle()):
            spellings[WordKind.INFLECTED].add(form)
            spellings[WordKind.HEADWORD].add(headword)
        else:
            spellings[WordKind.NAME].add(form)
    pairs = ((_as_tiles(language, each, length), k) for k in WordKind for each in spellings[k])
    return {word: kind for word, kind in pairs if word}


def _as_tiles(language: Language, spelling: str, length: int) -> Word | None:
    """A spelling as the language's tiles have it, if it makes a word of this length."""
    if len(spelling) < length - 2 or (len(spelling) > length and spelling.isalpha()):
        return None  # only vowel points make a spelling longer than its tiles
    word = language.fold(spelling)
    return word if len(word) == length and not word.strip(language.alphabet) else None
