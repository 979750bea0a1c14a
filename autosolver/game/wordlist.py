"""The one reader of word lists."""

import re
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.text import as_word, read_text

MAX_LIST_BYTES = 50_000_000


def read_word_list(path: Path) -> dict[Word, float | None]:
    """Each word of a file, in the file's order, with its count if the file gives one."""
    words: dict[Word, float | None] = {}
    for line in read_text(path, "word list", MAX_LIST_BYTES).splitlines():
        cells = re.findall(r"""[^\s,;"'\[\]]+""", as_word(line.partition("#")[0]))
        if len(cells) == 2 and cells[1].isdecimal() and not cells[0].isdecimal():
            words[cells[0]] = float(cells[1])
        else:
            words |= dict.fromkeys(cells)
    if not words:
        raise InputError(f"the word list {path} holds no words")
    return words
