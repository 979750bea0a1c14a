"""The built-in languages: their alphabets, the accents that their sites drop, and their habits."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_lowercase

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.builtin.arithmetic import DIGITS, EQUATIONS, Arithmetic, arithmetic_of
from autosolver.game.words.lexicon import MAX_LENGTH
from autosolver.game.words.text import as_word

A_TO_Z = ascii_lowercase
AUTO = "auto"
"""The code that asks `play` to find the language."""
PLAIN, ACCENTS = "-plain", "-accents"
"""Endings of a code, for a site that drops every accent, or keeps them all."""

_WITHOUT_ACCENT = dict(zip("øłıđðيىك", "oliddییک", strict=True)) | {
    "œ": "oe", "æ": "ae", "ß": "ss", "þ": "th", "ş": "ș", "ţ": "ț",
}  # fmt: skip
"""Letters that Unicode does not take apart, or that stand in for another."""


@dataclass(frozen=True)
class Language:
    """A built-in language. Its numbers are judgements: none is fitted to a game's answers."""

    code: str
    name: str
    own_name: str
    alphabet: str
    """What most of its sites have on their tiles."""
    accents: str = ""
    """Letters that most of its sites fold into others."""
    inflected_appeal: float = 0.25
    """How readily a setter picks an inflected form, next to a dictionary's headword."""
    nouns_only: tuple[str, ...] = ()
    """The endings of verbs and adjectives, where most sites take only a noun's headword."""
    capital_nouns: bool = False
    """Whether nouns are written as names are."""
    optional_letters: str = ""
    """Letters that many sites do without."""

    lengths = tuple(range(3, MAX_LENGTH + 1))
    usual_length = 5

    @property
    def base(self) -> str:
        """The code without its ending."""
        return self.code.partition("-")[0]

    def fold(self, word: str) -> Word:
        """A word in lower case, with every accent dropped that the alphabet lacks."""
        word = as_word(word, is_turkic="ı" in self.alphabet)
        return word if word.isascii() else "".join(_unaccented(c, self.alphabet) for c in word)

    def spellings(self) -> Iterator["Language"]:
        """The language as most sites spell it, and then with no accents or with all."""
        yield self
        if self.alphabet.startswith(A_TO_Z) and self.alphabet != A_TO_Z:
            yield replace(self, code=self.code + PLAIN, alphabet=A_TO_Z)
        if self.accents:
            yield replace(self, code=self.code + ACCENTS, alphabet=self.alphabet + self.accents)


_RUSSIAN_ENDINGS = ("ать", "ять", "еть", "ить", "уть", "ыть", "ться", "ый", "кий")
_UKRAINIAN_ENDINGS = ("ати", "яти", "ити", "іти", "ути", "тися", "ий")
_ABJAD = "ابتثجحخدذرزسشصضطظعغفقلمنو"

ENGLISH = Language("en", "English", "english", A_TO_Z, inflected_appeal=1.0)
LANGUAGES = (
    ENGLISH,
    Language("it", "Italian", "italiano", A_TO_Z, "àèéìòù", 0.5),
    Language("es", "Spanish", "español", A_TO_Z + "ñ", "áéíóúü"),
    Language("fr", "French", "français", A_TO_Z, "àâçéèêëîïôùû"),
    Language("de", "German", "deutsch", A_TO_Z + "äöü", "", 0.3, (), True, "äöü"),
    Language("pt", "Portuguese", "português", A_TO_Z, "áàâãçéêíóôõú"),
    Language(
        "ru", "Russian", "русский", "абвгдежзийклмнопрстуфхцчшщъыьэюя", "ё", 0.25, _RUSSIAN_ENDINGS
    ),
    Language("nl", "Dutch", "nederlands", A_TO_Z),
    Language("pl", "Polish", "polski", A_TO_Z + "ąćęłńóśźż"),
    Language("tr", "Turkish", "türkçe", A_TO_Z + "çğıöşü", inflected_appeal=0.05),
    Language("id", "Indonesian", "indonesia", A_TO_Z),
    Language("sv", "Swedish", "svenska", A_TO_Z + "åäö"),
    Language("nb", "Norwegian", "norsk", A_TO_Z + "æøå"),
    Language("da", "Danish", "dansk", A_TO_Z + "æøå"),
    Language("fi", "Finnish", "suomi", A_TO_Z + "äö", inflected_appeal=0.05),
    Language("cs", "Czech", "čeština", A_TO_Z + "áčďéěíňóřšťúůýž"),
    Language("ca", "Catalan", "català", A_TO_Z + "ç", "àèéíïòóúü"),
    Language(
        "uk", "Ukrainian", "українська", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя", "", 0.25,
        _UKRAINIAN_ENDINGS,
    ),
    Language("el", "Greek", "ελληνικά", "αβγδεζηθικλμνξοπρστυφχψω"),
    Language("he", "Hebrew", "עברית", "אבגדהוזחטיכלמנסעפצקרשת"),
    Language("ar", "Arabic", "العربية", _ABJAD + "كهيءةى", "أإآؤئ"),
    Language("hu", "Hungarian", "magyar", A_TO_Z + "áéíóöőúüű"),
    Language("ro", "Romanian", "română", A_TO_Z + "ăâîșț"),
    Language("sh", "Serbo-Croatian", "hrvatski", A_TO_Z + "čćđšž"),
    Language("sk", "Slovak", "slovenčina", A_TO_Z + "áäčďéíĺľňóôŕšťúýž"),
    Language("sl", "Slovenian", "slovenščina", A_TO_Z + "čšž"),
    Language("bg", "Bulgarian", "български", "абвгдежзийклмнопрстуфхцчшщъьюя"),
    Language("mk", "Macedonian", "македонски", "абвгдѓежзѕијклљмнњопрстќуфхцчџш"),
    Language("lt", "Lithuanian", "lietuvių", A_TO_Z + "ąčęėįšųūž"),
    Language("lv", "Latvian", "latviešu", A_TO_Z + "āčēģīķļņšūž"),
    Language("is", "Icelandic", "íslenska", A_TO_Z + "áðéíóúýþæö"),
    Language("fa", "Persian", "فارسی", _ABJAD + "پچژکگهی", "آئ"),
    Language("ur", "Urdu", "اردو", _ABJAD + "پٹچڈڑژکگںہھءیے", "آ"),
    Language("ms", "Malay", "melayu", A_TO_Z),
    Language("fil", "Filipino", "tagalog", A_TO_Z, "ñ"),
    Language("vi", "Vietnamese", "việt", A_TO_Z, "ăâđêôơư"),
)  # fmt: skip
"""The built-in languages, roughly in order of how many clones each has."""

_OTHER_CODES = {"no": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}
_UNPLAYABLE = {
    "ko": "Korean, in Hangul",
    "ta": "Tamil",
    "hi": "Hindi, in Devanagari",
    "bn": "Bengali",
    "ja": "Japanese",
    "zh": "Chinese",
}


def language_of(code: str) -> Language | Arithmetic:
    """The language of a code, which may name a region too, as `pt-BR` does."""
    if arithmetic := arithmetic_of(code.lower()):
        return arithmetic
    base, _, ending = code.lower().replace("_", "-").partition("-")
    for language in LANGUAGES:
        if language.code == _OTHER_CODES.get(base, base):
            wanted = (each for each in language.spellings() if each.code.endswith(f"-{ending}"))
            return next(wanted, language)
    if base in _UNPLAYABLE:
        raise InputError(
            f"{_UNPLAYABLE[base]} cannot be played from a built-in lexicon, as its words are not "
            "written one letter to a tile. Give a list in jamo, kana or the like with --allowed"
        )
    if base == AUTO:
        raise InputError(f"only `play` can find the language: give a code in place of {AUTO!r}")
    codes = ", ".join(each.code for each in (*LANGUAGES, DIGITS, EQUATIONS))
    raise InputError(f"unknown language {code!r}: use one of {codes}, or give words with --allowed")


def _unaccented(letter: str, kept: str) -> str:
    """A letter as it is, or with one of its accents, if that is kept; or else with none."""
    if letter in kept:
        return letter
    parts = unicodedata.normalize("NFD", letter)
    base, nearer = parts[0], (unicodedata.normalize("NFC", parts[0] + mark) for mark in parts[1:])
    forms = (*nearer, _WITHOUT_ACCENT.get(letter, base), _WITHOUT_ACCENT.get(base, base))
    return next((form for form in forms if all(map(kept.__contains__, form))), base)
