"""Splits text of any script into words, spelt so that case, accents and misreadings do not show."""

import re
import unicodedata
from collections.abc import Iterable

STOP, BREAK = ".", "\n"
"""The words that stand for the end of a sentence and for the end of a line."""
LONG_WORD = 7
"""The length from which one misread letter leaves no doubt which word was meant."""

_UNSEEN = re.compile(
    "[\u00ad\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670\u200b-\u200f]"
)
"""Accents, vowel points, and marks that take no room."""
_VARIANTS = str.maketrans("iıłøđðيىك", "llloddییک")
"""The look-alike that is written for each of some letters."""
_DIGIT_FOR_LETTER = re.compile(r"[01](?:(?<=[a-z].)(?!\d)|(?<!\d.)(?=[a-z]))")
_SENTENCE_END = re.compile("[!?。؟۔]")
_UNSPACED = "\u0e01-\u0e4e\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff"
"""Thai, kana and Chinese characters."""
_MARKS = "\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u3099\u309a"
"""What Thai and kana write above or below a sign."""
_LETTER = rf"[^\W\d_\u1100-\u11ff{_UNSPACED}]"
_CLUSTER = rf"[\u1100-\u115f][\u1160-\u11ff]*|[{_UNSPACED}][{_MARKS}]*"
"""A Korean syllable, or a sign of a script with no spaces."""
_INDIC = "[\u0900-\u0dff]"
"""Letters whose vowel signs are no letters to `re`."""
_WORD = re.compile(
    rf"{_INDIC}{{1,60}}|{_LETTER}{{1,60}}|(?:(?<!\S)-)?\d{{1,60}}(?:[.,]\d+)?|{_CLUSTER}|[.\n]"
)
_WORD_OF_A_PHRASE = re.compile(rf"\*?{_LETTER}+\*?|[\0,#_]|\d+|{_CLUSTER}")
_CONFUSED = str.maketrans("cbfqyum", "ehtgvnn")


def words_of(text: str) -> list[str]:
    """A text's words and numbers. In a script with no spaces, and in Korean, each sign is one."""
    spelt = _DIGIT_FOR_LETTER.sub(lambda digit: "ol"[int(digit[0])], _folded(text))
    return _WORD.findall(_SENTENCE_END.sub(STOP, spelt))


def plain(text: str) -> str:
    """Lower-case words with no accents or punctuation, and with look-alike letters made one."""
    return " ".join(word for word in words_of(text) if word not in (STOP, BREAK))


def plain_phrases(lists: Iterable[str]) -> list[list[str]]:
    """Each list's phrases, split at commas and spelt as by `plain`, but with their wildcards."""
    spelt = " ".join(_WORD_OF_A_PHRASE.findall(_folded("\0".join(lists))))
    return [list(map(str.strip, listed.split(","))) for listed in spelt.split("\0")]


def blurred(text: str) -> str:
    """A plain text with one letter for each pair that text recognition confuses."""
    return text.translate(_CONFUSED)


def is_label(text: str, wanted: str) -> bool:
    """Whether a text is a label that the user has named, give or take a misread letter."""
    seen, named = ("".join((plain(each) or each).split()) for each in (text, wanted))
    is_near = len(named) >= LONG_WORD and not _less_one(seen).isdisjoint(_less_one(named))
    return bool(named) and (seen == named or is_near)


def _folded(text: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_VARIANTS)


def _less_one(word: str) -> set[str]:
    """A word, and all that it becomes by losing one letter."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
