"""Chooses, among the lists that a page loaded, those that its game is played with."""

import bisect
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from autosolver.game.marks import Board, Word
from autosolver.game.rules import Rule, fits_board
from autosolver.game.words.builtin.arithmetic import EQUATIONS
from autosolver.game.words.builtin.identify import is_english, language_of_words, sample_of
from autosolver.game.words.builtin.languages import A_TO_Z, ENGLISH, Language
from autosolver.game.words.scripts import on_tiles, script_of
from autosolver.game.words.site.dictionary import Dictionary
from autosolver.game.words.site.entries import LEAST_DICTIONARY, LEAST_WORDS, WordList, as_word_list

_KEYWORDS = frozenset(
    """typeof instanceof const async readonly elif uint thead tbody colgroup iframe textarea href
    keyup keydown mouseup mouseover dblclick onclick timeupdate loadstart aliceblue lightgreen
    firefox webkit linkedin pinterest latn cyrl enoent eacces agrave ntilde nbsp""".split()  # noqa: SIM905
)
"""Words of the web's own languages and libraries. A short list with two of them is a library's."""
_MOST_THEME_WORDS = 300
"""The size below which a list may be a theme's answers, whatever language it is like."""
_LEAST_MIXED_WORDS = 40
"""The fewest words of a list of mixed lengths. Fewer are most often a message or a comment."""
_LEAST_EVEN_SHARE, _LEAST_TYPABLE_SHARE = 0.6, 0.7
"""The shares of a game's own list that have the board's length, and that the keys can type."""
_LEAST_LETTER_SHARE = 0.02
"""The share of a list's words that must hold an apostrophe, for it to be a letter."""
_LEAST_PART_SHARE, _MOST_REST_SHARE = 0.5, 0.01
"""The shares of a list's words in another, if it is a part of that, and if it is the rest of it."""
_REFUSALS_TO_DROP, _REFUSALS_FOR_EACH_TAKEN = 3, 2


class _Fit(NamedTuple):
    """A list's words of the board's length, as the keys spell them."""

    words: WordList
    is_even: bool
    """Whether most of the list has this length, and so was made for this board."""
    is_likely: bool
    """Whether the list is even or long, as few but a game's are."""


def choose_dictionary(
    lists: Sequence[WordList],
    length: int,
    *,
    keys: str = "",
    untypable: str = "",
    taken: Collection[Word] = (),
    refused: Collection[Word] = (),
    boards: Collection[Board] = (),
    language: Language = ENGLISH,
) -> Dictionary | None:
    """The dictionary that fits what the site has shown, or None if none of its lists does.

    `keys` has the letters of its keyboard, if that is known. `language` is what the page seems
    to be in, which decides between the lists of several languages, if the `boards` do not.
    """
    fits = _fits(tuple(lists), length, on_tiles(" ".join(keys)), untypable)
    fits = tuple(fit for fit in fits if not _is_refuted(fit, taken, refused))
    if not (families := _families(fits)):
        return None

    def merit(family: Sequence[_Fit]) -> tuple[bool, int, int, bool, int]:
        size = len(family[0].words)
        is_dictionary = size >= _MOST_THEME_WORDS
        balance = sum(_count(taken, fit.words) - _count(refused, fit.words) for fit in family)
        fitted = sum(any(_has_answer(fit.words, board) for fit in family) for board in boards)
        own = language_of_words(family[0].words) if is_dictionary else None
        return is_dictionary, min(balance, 0), fitted, bool(own and own.base == language.base), size

    main, *parts = max(families, key=merit) if len(families) > 1 else families[0]
    loners = (family[0] for family in families if len(family) == 1)
    parts += (fit for fit in loners if fit.is_even and len(fit.words) < _MOST_THEME_WORDS)
    parts = [fit for fit in parts if len(fit.words) >= LEAST_WORDS]
    parts = [fit for fit in parts if fit.is_even] or parts
    return _dictionary(tuple(dict.fromkeys(fit.words for fit in (main, *parts))))


_dictionary = lru_cache(maxsize=2)(Dictionary)
"""A constructor that gives the same object for the same lists, so that its lexicon is made once."""


@lru_cache(maxsize=2)
def _fits(lists: tuple[WordList, ...], length: int, keys: str, untypable: str) -> tuple[_Fit, ...]:
    """The lists that suit the board and the keys, longest first. Short mixed ones come last."""
    fits = []
    for words in lists:
        near = [word for word in words if length - 1 <= len(word) <= length]  # ß may become ss
        count = sum(len(word) == length for word in near)
        is_even, is_long = count >= _LEAST_EVEN_SHARE * len(words), len(words) >= LEAST_DICTIONARY
        is_library = not is_long and len(_KEYWORDS.intersection(words)) > 1
        if count and not is_library and (is_even or len(words) >= _LEAST_MIXED_WORDS):
            typed = tuple(word for word in _typed(near, keys, untypable) if len(word) == length)
            if len(typed) >= _LEAST_TYPABLE_SHARE * count:
                fits.append(_Fit(typed, is_even, is_even or is_long))
    return tuple(sorted(fits, key=lambda fit: (not fit.is_likely, -len(fit.words), fit.words)))


def _typed(words: list[Word], keys: str, untypable: str) -> WordList:
    """The words that can be typed, sorted, and without the accents that the keys lack."""
    text = " ".join(words)
    letters = set(text) - {" "}
    fold: Callable[[str], Word]
    if any(map(str.isdigit, letters)):  # a site may print the = in advance
        alphabet, fold = {*EQUATIONS.fold(keys), "="} if keys else letters, EQUATIONS.fold
    else:
        strays = {c for c in "'·" if text.count(c) < _LEAST_LETTER_SHARE * len(words)}
        unseen = A_TO_Z if "a" in keys else ""  # a key may have been missed, and a real one will do
        alphabet = ({*keys, *unseen} or {*letters, *A_TO_Z} - strays) - set(untypable)
        fold = replace(ENGLISH, alphabet="".join(alphabet)).fold
    for letter in letters - alphabet:
        text = text.replace(letter, fold(letter))
    lacking = set(text) - alphabet - {" "}
    return as_word_list(word for word in text.split() if lacking.isdisjoint(word))


@lru_cache(maxsize=64)
def _has_answer(words: WordList, board: Board) -> bool:
    return any(fits_board(board, word, Rule.AUTO) for word in words)


def _is_refuted(fit: _Fit, taken: Collection[Word], refused: Collection[Word]) -> bool:
    """Whether a list has had too many refusals. A list that was never likely may have none."""
    forgiven = _REFUSALS_FOR_EACH_TAKEN * _count(taken, fit.words)
    return _count(refused, fit.words) >= (_REFUSALS_TO_DROP if fit.is_likely else 1) + forgiven


def _count(some: Iterable[Word], words: WordList) -> int:
    """How many of some words are in a list."""
    return sum(words[bisect.bisect(words, word) - 1] == word for word in some)


@lru_cache(maxsize=2)
def _families(fits: tuple[_Fit, ...]) -> list[list[_Fit]]:
    """The lists in groups of one language. A short mixed list leads one only if no other can."""
    families: list[list[_Fit]] = []
    for fit in fits:
        if family := next((each for each in families if _are_kin(each[0].words, fit.words)), None):
            family.append(fit)
        elif fit.is_likely or not families:
            families.append([fit])
    return families


def _are_kin(longer: WordList, shorter: WordList) -> bool:
    """Whether two lists are of one game. Two languages have some words in common, but not most."""
    sample = sample_of(shorter)
    shared = _count(sample, longer) / len(sample)
    if shared >= _LEAST_PART_SHARE:
        return True
    if is_english(longer) or is_english(shorter):
        return is_english(longer) and is_english(shorter)
    scripts = {script_of(words[len(words) // 2][0]) for words in (longer, shorter)}
    return shared <= _MOST_REST_SHARE and len(scripts) == 1
