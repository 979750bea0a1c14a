"""Graded lists: how built-in lexicons are stored, one length a file, as text compressed with xz.

A line holds a word and two whole numbers: its commonness and its appeal, in decibels below 1.
"""

import lzma
import math
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import MAX_LENGTH, Lexicon

LENGTHS = tuple(range(3, MAX_LENGTH + 1))
"""The lengths that every built-in language has."""


class Grade(NamedTuple):
    """How common a word is, and how apt as a secret. Both are above 0 and at most 1."""

    commonness: float
    appeal: float
    """How readily a puzzle setter would pick the word, apart from how common it is."""


def english_file(length: int) -> Path:
    return Path(__file__).parents[1] / "data" / f"en-{length}.txt.xz"


def pack_grades(grades: Mapping[Word, Grade]) -> bytes:
    lines = (
        f"{word} {_decibels(commonness)} {_decibels(appeal)}\n"
        for word, (commonness, appeal) in sorted(grades.items())
    )
    return lzma.compress("".join(lines).encode())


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


def _decibels(share: float) -> int:
    return round(-10 * math.log10(share))
