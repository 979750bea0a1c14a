"""Which language a text or a word list is in. For a text, each language gets a cost in nats."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from autosolver.errors import import_extra
from autosolver.game.marks import Word
from autosolver.game.words.builtin.languages import A_TO_Z, ENGLISH, LANGUAGES, Language
from autosolver.game.words.builtin.lexicons import english_lexicon, has_other_languages
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.scripts import on_tiles, script_of

LanguageCosts = dict[str, float]

_UNNAMED_COST, _STRANGE_LETTER_COST = 8.0, 4.0
_UNLISTED_FREQUENCY = 2e-7
_WORD_TRUST = 0.5
"""The weight of each word's evidence: words come in phrases, and are misread."""
_MOST_WORDS_OF_A_NAME = 3
_SHORTEST_SURE_WORD = 4
"""The letters that some word of a line must have. Shorter ones may be misread icons."""
_NATIVE_ODDS = 3
"""How many times as frequent a language's own word is in it as in English."""
_SAMPLE_WORDS, _MOST_LANGUAGES_TRIED = 1000, 8
_LEAST_OVERLAP, _SURE_OVERLAP, _ENGLISH_OVERLAP = 0.3, 0.7, 0.45
"""The shares of a list that show a language. The English lexicon is larger, with foreign words."""
_MOST_MISFIT = 10
"""A list's letters that a language lacks, in each 100 words, plus the language's unused ones."""


def words_in(text: str) -> list[str]:
    """The words of a text in lower case, with those in camel case taken apart."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)
    return [word for word in re.findall(r"[^\W\d_]+", parted.casefold()) if len(word) > 1]


def is_plain_english(title: str) -> bool:
    """Whether a title speaks of words, and holds none that is not English."""
    others = [word for word in words_in(title) if "word" not in word]
    return len(others) < len(words_in(title)) and all(map(_may_be_english, others))


def _may_be_english(word: str) -> bool:
    if len(word) not in ENGLISH.lengths:
        return word.isascii()
    return word in english_lexicon(len(word))


def title_costs(title: str) -> LanguageCosts:
    """Each language's cost, by its name or code in a title, and by letters beyond A to Z."""
    words = words_in(title)
    named = {each.code for each in LANGUAGES if _is_named(each, words)}
    letters = {letter for letter in on_tiles("".join(words)) if not letter.isascii()}
    return {
        each.code: _UNNAMED_COST * bool(named and each.code not in named)
        + _STRANGE_LETTER_COST * _strangeness(each, letters)
        for each in LANGUAGES
    }


def _is_named(language: Language, words: list[str]) -> bool:
    """Whether a title has a language's name, or ends in its code as "Wordle ES" does."""
    names = {ENGLISH.fold(name) for name in (language.name, language.own_name)}
    may_have_code = 1 < len(words) <= _MOST_WORDS_OF_A_NAME and "word" in words[-2]
    has_name = not names.isdisjoint(map(ENGLISH.fold, words))
    return has_name or (may_have_code and words[-1] == language.code)


def _strangeness(language: Language, letters: set[str]) -> int:
    """How many of some letters a language lacks, and one more if any is of another script."""
    strange = letters - set(language.alphabet + language.accents)
    return len(strange) + any(script_of(c) != script_of(language.alphabet[0]) for c in strange)


def word_costs(texts: Iterable[str]) -> LanguageCosts:
    """Each language's cost, by how frequent the words are. All 0 without the `languages` extra."""
    lines = (words_in(text) for text in texts)
    written = (line for line in lines if max(map(len, line), default=0) >= _SHORTEST_SURE_WORD)
    words = {word for line in written for word in line if "wordl" not in word}
    costs = {each.code: 0.0 for each in LANGUAGES}
    for code in costs if words and has_other_languages() else ():
        found = (frequency for frequency, band in _bands(code) for _ in words.intersection(band))
        costs[code] -= _WORD_TRUST * sum(
            math.log(frequency / _UNLISTED_FREQUENCY) for frequency in found
        )
    return costs


def sample_of(words: Sequence[Word]) -> Sequence[Word]:
    """Evenly spaced words, which stand for a sorted list."""
    return words[:: 1 + len(words) // _SAMPLE_WORDS]


def is_english(words: Sequence[Word]) -> bool:
    """Whether a sorted list of one length is English."""
    return _overlap(words, english_lexicon(len(words[0]))) >= _ENGLISH_OVERLAP


def _overlap(words: Sequence[Word], lexicon: Lexicon) -> float:
    """The share of a list, or of the lexicon if that is shorter, that both have."""
    sample = sample_of(words)
    shared = sum(word in lexicon for word in sample) / len(sample) * len(words)
    return shared / max(min(len(words), len(lexicon.words)), 1)


@lru_cache(maxsize=8)
def language_of_words(words: tuple[Word, ...]) -> Language | None:
    """The built-in language and spelling of a sorted list of one length, if it has one."""
    if is_english(words):
        return ENGLISH
    sample = sample_of(words)
    letters = Counter("".join(sample))

    def misfit(language: Language) -> float:
        strange = sum(count for letter, count in letters.items() if letter not in language.alphabet)
        return 100 * strange / len(sample) + len(set(language.alphabet) - {*letters, *A_TO_Z})

    spellings = (min(language.spellings(), key=misfit) for language in LANGUAGES[1:])
    overlaps: dict[Language | None, float] = {None: _LEAST_OVERLAP}
    for language in sorted(spellings, key=misfit)[: _MOST_LANGUAGES_TRIED * has_other_languages()]:
        if misfit(language) > _MOST_MISFIT or max(overlaps.values()) >= _SURE_OVERLAP:
            break
        overlaps[language] = _overlap(words, frequent_words(language, len(words[0])))
    return max(overlaps, key=overlaps.__getitem__)


@lru_cache(maxsize=64)
def frequent_words(language: Language, length: int) -> Lexicon:
    """A rough lexicon that takes no time to make. It leaves out what is as frequent in English."""
    english = {} if language == ENGLISH else _english_frequencies(length)
    pairs = ((f, word) for f, band in _bands(language.base) for word in band if len(word) == length)
    own = (language.fold(word) for f, word in pairs if f > _NATIVE_ODDS * english.get(word, 0))
    return Lexicon.of({w: 1.0 for w in own if len(w) == length and not w.strip(language.alphabet)})


@lru_cache(maxsize=2)
def _english_frequencies(length: int) -> dict[str, float]:
    return {word: f for f, band in _bands(ENGLISH.code) for word in band if len(word) == length}


def _bands(code: str) -> Iterator[tuple[float, list[str]]]:
    """A language's most frequent words, under each frequency."""
    wordfreq = import_extra("wordfreq", "languages")
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[code])
    return ((10 ** (-centibels / 100), band) for centibels, band in enumerate(bands))
