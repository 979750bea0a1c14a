"""Word lists as a Python program gives them: files, or the words themselves."""

import contextlib
import inspect
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.lists.reader import read_word_list
from autosolver.game.words.scripts import seems_turkic
from autosolver.game.words.sources import WordSource
from autosolver.game.words.text import as_word
from autosolver.storage import write_atomically

Words = str | os.PathLike[str] | Iterable[str]
"""A word list's file, or the words themselves."""


@contextlib.contextmanager
def given_words(
    lang: str, allowed: Words | None, answers: Words | None, exclude: Words | None = None
) -> Iterator[WordSource]:
    with TemporaryDirectory() as folder:
        lists = {"allowed": allowed, "answers": answers, "exclude": exclude}
        yield WordSource(
            lang, *(_as_file(words, Path(folder, name)) for name, words in lists.items())
        )


def listed(words: Words) -> tuple[Word, ...]:
    if isinstance(words, str | os.PathLike):
        return tuple(read_word_list(Path(words)))
    is_turkic = seems_turkic("".join(words := list(words)))
    if found := tuple(dict.fromkeys(filter(None, (as_word(word, is_turkic) for word in words)))):
        return found
    raise InputError("a list of words is empty")


def _as_file(words: Words | None, spare: Path) -> Path | None:
    if words is None or isinstance(words, str | os.PathLike):
        return None if words is None else Path(words)
    write_atomically(spare, json.dumps(listed(words)))
    return spare


def load_lexicon(
    *,
    lang: str = "en",
    length: int | None = None,
    allowed: Words | None = None,
    answers: Words | None = None,
    exclude: Words | None = None,
) -> Lexicon:
    """The words of one length, as the options of the same names choose them."""
    with given_words(lang, allowed, answers, exclude) as source:
        return source.lexicon(length)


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
