"""What a label or a message means, by the phrases in `calibration/phrases`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from functools import cache, lru_cache

from autosolver.vision.colours.profile import calibration_folder


class Intent(StrEnum):
    # What a control does, if its whole label is the phrase
    CLOSE = auto()
    SKIP = auto()
    """It may skip an introduction, or the word."""
    DECLINE = auto()
    REFUSE = auto()
    """A bare "No" or "Cancel", which depends on the question."""
    START = auto()
    AGAIN = auto()
    CONFIRM = auto()
    SUBMIT = auto()
    ERASE = auto()
    # What a text says, if the phrase is anywhere in it
    LOADING = auto()
    WON = auto()
    LOST = auto()
    REFUSED = auto()
    HARD = auto()
    TALLY = auto()
    GAME = auto()
    GUESS = auto()
    KEEP = auto()
    AFRESH = auto()
    """Asks whether to start another game."""
    THIS_GAME = auto()
    # The kinds of harm, likewise
    PRICE = auto()
    BUY = auto()
    SUBSCRIBE = auto()
    SHARE = auto()
    POST = auto()
    SIGN_IN = auto()
    DELETE = auto()
    GIVE_UP = auto()
    HINT = auto()
    SETTING = auto()
    CONSENT = auto()
    ADVERT = auto()


_ALL = list(Intent)
ACTS = frozenset(_ALL[: _ALL.index(Intent.LOADING)])
HARMS = frozenset(_ALL[_ALL.index(Intent.PRICE) :])

_PRICE = re.compile(r"[$€£¥₺₹] ?\d|\d ?([$€£₺]|(zł|kr|usd|eur|tl)\b)|\d[.,]99\b", re.IGNORECASE)
_LOOK_ALIKES = str.maketrans({"i": "l", "1": "l", "ı": "l", "ł": "l", "0": "o", "ø": "o"})
_LONG_WORD = 7
"""In a word this long, one misread letter leaves no doubt which was meant."""


def plain(text: str) -> str:
    """Lower-case words with no accents or punctuation, and with look-alike letters made one."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c)).translate(_LOOK_ALIKES)
    return " ".join(re.findall(r"[\w*]+", bare))


@lru_cache(maxsize=1024)
def said_in(text: str) -> frozenset[Intent]:
    """The messages and the kinds of harm that a text holds."""
    words = f"{plain(text)} | {_mended(text)}"
    said = {intent for intent, pattern in _patterns().items() if pattern.search(words)}
    return frozenset(said | {Intent.PRICE} if _PRICE.search(text) else said)


def said_of(guess: str, text: str) -> frozenset[Intent]:
    """The same for a text that answers a guess. In a phrase, `_` stands for that word."""
    return said_in(" ".join("_" if word == plain(guess) else word for word in plain(text).split()))


@lru_cache(maxsize=1024)
def acts_of(label: str) -> frozenset[Intent]:
    """What a control with this label may do. Any further word, as in "Start trial", leaves none."""
    spelt = plain(label).replace(" ", "")
    mended = spelt if said_in(label) & HARMS else _mended(label).replace(" ", "")
    acts = {intent for intent in ACTS if not _labels(intent).isdisjoint((spelt, mended))}
    return frozenset(() if Intent.PRICE in said_in(label) else acts)


def is_label(text: str, wanted: str) -> bool:
    """Whether a text is a label that the user has named, give or take a misread letter."""
    seen, named = (plain(each).replace(" ", "") for each in (text, wanted))
    is_near = len(named) >= _LONG_WORD and not _less_one(seen).isdisjoint(_less_one(named))
    return bool(named) and (seen == named or is_near)


def said_in_any(texts: Iterable[str]) -> frozenset[Intent]:
    """A phrase may run over the end of a line."""
    return said_in(" ".join(texts))


@cache
def _phrases() -> dict[Intent, list[str]]:
    phrases: dict[Intent, list[str]] = {}
    for path in sorted((calibration_folder() / "phrases").glob("*.toml")):
        for name, listed in tomllib.loads(path.read_text("utf-8"))["phrases"].items():
            phrases.setdefault(Intent(name), []).extend(map(plain, listed))
    return phrases


@cache
def _labels(intent: Intent) -> frozenset[str]:
    return frozenset(phrase.replace(" ", "") for phrase in _phrases()[intent])


@cache
def _patterns() -> dict[Intent, re.Pattern[str]]:
    """The engine sometimes drops a space."""
    return {
        intent: re.compile(
            r"\b(?:" + "|".join(phrases).replace(" ", " ?").replace("*", r"\w*") + r")\b"
        )
        for intent, phrases in _phrases().items()
        if intent not in ACTS
    }


def _mended(text: str) -> str:
    return " ".join(next(_near_words(word), word) for word in plain(text).split())


def _near_words(word: str) -> Iterator[str]:
    index = _vocabulary()
    if len(word) >= _LONG_WORD - 1 and index.get(word) != word:
        yield from sorted(index[part] for part in _less_one(word) if part in index)


@cache
def _vocabulary() -> dict[str, str]:
    """The long words of all phrases, under themselves and under what is left without one letter."""
    words = {word for phrases in _phrases().values() for each in phrases for word in each.split()}
    long = sorted(word.strip("*") for word in words if len(word.strip("*")) >= _LONG_WORD)
    return {part: word for word in long for part in _less_one(word)} | {word: word for word in long}


def _less_one(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
