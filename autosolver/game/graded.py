"""Graded lists: how built-in lexicons are stored, one length a file, as text compressed with xz.

A line holds a word and two whole numbers: its commonness and its appeal, in decibels below 1.
"""

import lzma
import math
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from autosolver.game.lexicon import Lexicon
from autosolver.game.marks import Word
from autosolver.storage import write_atomically

LENGTHS = tuple(range(4, 12))
"""The lengths that every built-in language has."""


class Grade(NamedTuple):
    """Both numbers are above 0 and at most 1."""

    commonness: float
    appeal: float
    """How readily a puzzle setter would pick the word, apart from how common it is."""


def english_file(length: int) -> Path:
    return Path(__file__).parent / "data" / f"en-{length}.txt.xz"


def write_graded(path: Path, grades: Mapping[Word, Grade]) -> None:
    lines = (
        f"{word} {_decibels(commonness)} {_decibels(appeal)}\n"
        for word, (commonness, appeal) in sorted(grades.items())
    )
    write_atomically(path, lzma.compress("".join(lines).encode()))


def read_graded(path: Path) -> Lexicon:
    """Raises OSError if the file is missing, and ValueError if it is damaged."""
    try:
        fields = lzma.decompress(path.read_bytes()).decode().split()
    except lzma.LZMAError as error:
        raise ValueError(f"{path} is damaged") from error
    if not fields or len(fields) % 3:
        raise ValueError(f"{path} is damaged")
    commonness, appeal = (10 ** (np.array(fields[at::3], dtype=int) / -10) for at in (1, 2))
    return Lexicon(tuple(fields[::3]), commonness, commonness * appeal)


def _decibels(share: float) -> int:
    return round(-10 * math.log10(share))
