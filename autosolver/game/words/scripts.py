"""Letters as tiles have them, where a script writes them otherwise."""

import re
import unicodedata
from collections.abc import Iterable

from autosolver.game.marks import Word

FINAL_FORMS = dict(zip("σכמנפצ", "ςךםןףץ", strict=True))
"""How Greek and Hebrew write these letters at the end of a word."""

_GREEK = map(chr, [*range(0x390, 0x3CF), *range(0x1F00, 0x1FF8)])
_VOWEL_POINTS = map(chr, [*range(0x591, 0x5C8), *range(0x64B, 0x653), 0x670])
_ON_TILES = str.maketrans(
    {letter: unicodedata.normalize("NFD", letter)[0] for letter in _GREEK}
    | {point: "" for point in _VOWEL_POINTS if unicodedata.combining(point)}
    | {final: letter for letter, final in FINAL_FORMS.items()}
    | {"\N{ARABIC TATWEEL}": "", "\N{COMBINING DOT ABOVE}": ""}
)
_RESPELT = re.compile("[" + "".join(chr(c) for c in _ON_TILES if _ON_TILES[c] != chr(c)) + "]")
"""The letters that change. In a long list, finding them is far quicker than translating all."""
_TURKIC_SHARE = 0.1
"""The least share of Turkic letters to capital Is in a Turkic text. A stray name has less."""
_HANGUL = re.compile("[\u1100-\u11ff\uac00-\ud7a3]")


def on_tiles(text: str, is_turkic: bool = False) -> Word:
    """A word as tiles have it: lower case, one form a letter, and no vowel points or stress."""
    text = unicodedata.normalize("NFC", text)
    text = (text.replace("I", "ı") if is_turkic else text).lower()
    return _RESPELT.sub(lambda found: found[0].translate(_ON_TILES), text)


def written(word: Word) -> str:
    """A word as its script writes it, for people and for programs."""
    return word[:-1] + FINAL_FORMS.get(word[-1:], word[-1:])


def capital(letter: str, alphabet: str = "") -> str:
    """A letter's capital as one character, as on a tile."""
    if letter == "i" and "ı" in alphabet:
        return "İ"
    return letter.upper() if len(letter.upper()) == 1 else letter


def seems_turkic(text: str) -> bool:
    """Whether I is the capital of ı in this text, and not of i."""
    own, foreign = (sum(map(text.count, letters)) for letters in ("İıĞğ", "äÄéÉèÈàÀñÑ"))
    return own - foreign > _TURKIC_SHARE * text.count("I")


def runs_leftwards(letters: Iterable[str]) -> bool:
    """Whether any of the letters is of a script that is written from right to left."""
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in letters)


def script_of(letter: str) -> str:
    """The name of a letter's script, such as Latin or Hebrew."""
    return unicodedata.name(letter, "unknown").partition(" ")[0].title()


def clustering(letters: Iterable[str]) -> set[str]:
    """The characters that are no tile, because they are syllables or parts of one."""
    return {c for c in letters if unicodedata.category(c) in ("Mn", "Mc") or _HANGUL.match(c)}
