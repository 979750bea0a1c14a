"""The built-in languages: their alphabets, the accents that their sites drop, and their words."""

import unicodedata
from dataclasses import dataclass
from string import ascii_lowercase

from autosolver.errors import InputError
from autosolver.game.graded import english_file, read_graded
from autosolver.game.lexicon import Lexicon
from autosolver.game.marks import Word

LIGATURES = {"œ": "oe", "æ": "ae", "ß": "ss"}


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    alphabet: str

    def fold(self, word: str, keep: str = "", accents: bool = True) -> Word:
        word = unicodedata.normalize("NFC", word.strip().lower())
        kept = keep or self.alphabet
        return "".join(c if c in kept or not accents else _plain(c) for c in word)

    def require(self) -> None:
        pass

    def lexicon(self, length: int) -> Lexicon:
        return read_graded(english_file(length))


LANGUAGES = (Language("en", "English", ascii_lowercase),)


def language_of(code: str) -> Language:
    for language in LANGUAGES:
        if language.code == code.lower():
            return language
    raise InputError(f"unknown language {code!r}")


def _plain(letter: str) -> str:
    return LIGATURES.get(letter) or unicodedata.normalize("NFD", letter)[0]
