"""The lexicon that a Python program chooses: by the options for words, or ready-made."""

import inspect
from collections.abc import Mapping
from typing import Any

from autosolver.errors import InputError
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.lists.reader import Words
from autosolver.game.words.sources import WordSource


def load_lexicon(
    *,
    lang: str = "en",
    length: int | None = None,
    allowed: Words | None = None,
    answers: Words | None = None,
    exclude: Words | None = None,
) -> Lexicon:
    """The words of one length, as the options of the same names choose them."""
    return WordSource(lang, allowed, answers, exclude).lexicon(length)


def lexicon_for(given: Lexicon | None, length: int | None, options: Mapping[str, Any]) -> Lexicon:
    """The lexicon that was given, or else the one that the options of `load_lexicon` choose."""
    if unknown := options.keys() - inspect.signature(load_lexicon).parameters:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if given and options:
        raise InputError(f"give either a lexicon or {min(options)}, not both")
    lexicon = given or load_lexicon(**{"length": length, **options})
    if length not in (None, lexicon.length):
        raise InputError(
            f"the rows have {length} letters, but the lexicon's words {lexicon.length}"
        )
    return lexicon
