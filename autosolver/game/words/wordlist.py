"""The one reader of word lists: plain lists, tables and JSON."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.listjson import read_json
from autosolver.game.words.listlines import (
    Line,
    bare,
    checked_word,
    content_lines,
    tokens,
    without_headings,
)
from autosolver.game.words.listtable import read_table
from autosolver.game.words.text import quoted, read_text, unformatted

MAX_LIST_BYTES = 30_000_000
MAX_LINES = 1_000_000
MAX_SEPARATORS = 3_000_000

Entry = tuple[Word, float | None]


def read_word_list(path: Path) -> dict[Word, float | None]:
    """Each word of a file, in the file's order, with its count if the file gives one."""
    text = read_text(path, "word list", MAX_LIST_BYTES)
    try:
        words = parse_word_list(text)
    except InputError as error:
        raise InputError(f"cannot use the word list {path}: {error}") from error
    if not words:
        raise InputError(f"the word list {path} holds no words")
    return words


def parse_word_list(text: str) -> dict[Word, float | None]:
    """A word that is listed twice keeps its first place and its greater count."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"it is over the limit of {MAX_LINES:,} lines")
    if sum(map(text.count, " \t,;|[{")) > MAX_SEPARATORS:
        raise InputError(f"it is over the limit of {MAX_SEPARATORS:,} spaces and other separators")
    words: dict[Word, float | None] = {}
    for word, count in _entries(unformatted(text)):
        earlier = words.setdefault(word, count)
        if count is not None and (earlier is None or count > earlier):
            words[word] = count
    return words


def _entries(text: str) -> Iterator[Entry]:
    if re.match(r"\s*<(!doctype|html|\?xml)", text, re.IGNORECASE):
        raise InputError("it is a web page or XML. Save the words as plain text")
    if (listed := read_json(text)) is not None:
        yield from ((checked_word(bare(word)), count) for word, count in listed if bare(word))
    elif lines := content_lines(text):
        table = read_table(lines)
        for line, word, count in _plain_list(without_headings(lines)) if table is None else table:
            try:
                yield checked_word(word), count
            except InputError as error:
                raise line.fault(str(error)) from error


def _plain_list(lines: Sequence[Line]) -> list[tuple[Line, str, float | None]]:
    entries = [(line, word) for line in lines for word in tokens(line)]
    numbers = [(line, word) for line, word in entries if word.strip("().").isdecimal()]
    if numbers and 2 * sum(word.isalpha() for _, word in entries) >= len(entries):
        line, number = numbers[0]
        raise line.fault(
            f"{quoted(number)} is a number among words. For counts, write word,count on each line"
        )
    return [(line, word, None) for line, word in entries]
