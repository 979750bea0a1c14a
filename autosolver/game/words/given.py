"""Word lists as a Python program gives them: files, or the words themselves."""

import contextlib
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.scripts import seems_turkic
from autosolver.game.words.sources import WordSource
from autosolver.game.words.text import as_word
from autosolver.game.words.wordlist import read_word_list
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
