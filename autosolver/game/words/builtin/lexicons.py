"""The built-in lexicons. English is shipped; the others are made on first use, and cached.

Each is stored as a graded list: one length a file, as text compressed with xz. A line holds a word
and two whole numbers: its commonness and its appeal, in decibels below 1.
"""

import lzma
import math
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from autosolver.errors import InputError, MachineError, import_extra
from autosolver.game.marks import Word
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.foreign import Grade, grade_language
from autosolver.game.words.builtin.languages import ENGLISH, Language
from autosolver.game.words.lexicon import Lexicon
from autosolver.storage import cache_folder, write_atomically

SOURCES = ("wordfreq", "simplemma")
RECIPE = 2
"""The version of `foreign.py`. Raise it on a change, so that cached lexicons are made again."""


def has_other_languages() -> bool:
    """Whether the `languages` extra is installed."""
    return all(map(find_spec, SOURCES))


def require(language: Language | Arithmetic) -> None:
    """Raise MachineError now if the language's words cannot be had."""
    if isinstance(language, Language) and language != ENGLISH and not has_other_languages():
        for name in SOURCES:
            import_extra(name, "languages")


def built_in_lexicon(language: Language | Arithmetic, length: int) -> Lexicon:
    if isinstance(language, Arithmetic):
        return language.lexicon(length)
    if language == ENGLISH:
        return english_lexicon(length)
    require(language)
    path = cache_file(language, length)
    with suppress(OSError, ValueError):
        return unpack_grades(path.read_bytes())
    packed = pack_grades(grade_language(language, length))
    with suppress(InputError):  # a cache that cannot be written only costs time
        write_atomically(path, packed)
    return unpack_grades(packed)


@cache
def english_lexicon(length: int) -> Lexicon:
    try:
        return unpack_grades(english_file(length).read_bytes())
    except (OSError, ValueError) as error:
        raise MachineError(f"{english_file(length)} is damaged: install again") from error


def english_file(length: int) -> Path:
    return Path(__file__).parents[1] / "data" / f"en-{length}.txt.xz"


def cache_file(language: Language, length: int) -> Path:
    name = "-".join([language.code, str(length), f"v{RECIPE}", *map(version, SOURCES)])
    return cache_folder() / "lexicons" / f"{name}.txt.xz"


def pack_grades(grades: Mapping[Word, Grade]) -> bytes:
    """The graded list of some words."""
    text = ""
    for word in sorted(grades):
        commonness, appeal = (round(-10 * math.log10(share)) for share in grades[word])
        text += f"{word} {commonness} {appeal}\n"
    return lzma.compress(text.encode())


def unpack_grades(data: bytes) -> Lexicon:
    """The lexicon in a graded list. Raises ValueError if the data is damaged."""
    try:
        fields = lzma.decompress(data).decode().split()
    except lzma.LZMAError as error:
        raise ValueError("a graded list is damaged") from error
    if not fields or len(fields) % 3:
        raise ValueError("a graded list is incomplete")
    commonness, appeal = (10 ** (np.array(fields[at::3], dtype=int) / -10) for at in (1, 2))
    return Lexicon(tuple(fields[::3]), commonness, commonness * appeal)
