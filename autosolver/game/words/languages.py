"""The built-in languages: their alphabets, the accents that their sites drop, and their habits."""

import unicodedata
from dataclasses import dataclass
from string import ascii_lowercase

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.text import as_word

LIGATURES = {"œ": "oe", "æ": "ae", "ß": "ss"}


@dataclass(frozen=True)
class Language:
    """The numbers are judgements about a language's games. None is fitted to a game's answers."""

    code: str
    name: str
    alphabet: str
    inflected_appeal: float = 1.0
    """How readily a setter picks an inflected form, next to a dictionary's headword."""
    nouns_only: tuple[str, ...] = ()
    """Where most sites take only a noun's headword: the endings of verbs and adjectives."""
    capital_nouns: bool = False
    """Nouns are written as names are."""
    optional_letters: str = ""
    """Letters that many sites do without."""

    def fold(self, word: str, keep: str = "") -> Word:
        """Lower case, with every accent dropped that the alphabet and `keep` lack."""
        word, kept = as_word(word), self.alphabet + keep
        return word if word.isascii() else "".join(c if c in kept else _plain(c) for c in word)


ENGLISH = Language("en", "English", ascii_lowercase)
LANGUAGES = (
    ENGLISH,
    Language("it", "Italian", ascii_lowercase, 0.5),
    Language("es", "Spanish", ascii_lowercase + "ñ", 0.25),
    Language("fr", "French", ascii_lowercase, 0.25),
    Language(
        "de", "German", ascii_lowercase + "äöü", 0.3, capital_nouns=True, optional_letters="äöü"
    ),
    Language("pt", "Portuguese", ascii_lowercase, 0.25),
    Language(
        "ru",
        "Russian",
        "абвгдежзийклмнопрстуфхцчшщъыьэюя",
        0.25,
        nouns_only=("ать", "ять", "еть", "ить", "уть", "ыть", "ться", "ый", "кий"),
    ),
)


def language_of(code: str) -> Language:
    """By its code, which may name a region too, as `pt-BR` does."""
    for language in LANGUAGES:
        if language.code == code.lower().replace("_", "-").partition("-")[0]:
            return language
    codes = ", ".join(language.code for language in LANGUAGES)
    raise InputError(f"unknown language {code!r}: use one of {codes}, or give words with --allowed")


def _plain(letter: str) -> str:
    return LIGATURES.get(letter) or unicodedata.normalize("NFD", letter)[0]
