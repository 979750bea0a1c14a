"""The one reader of word lists: plain lists, tables, JSON, source files and dictionaries."""

import codecs
import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.listforms import Listed, read_dated, read_hunspell
from autosolver.game.words.listjson import read_json
from autosolver.game.words.listlines import (
    Line,
    bare,
    checked_word,
    content_lines,
    tokens,
    without_headings,
)
from autosolver.game.words.listsource import pick_list
from autosolver.game.words.listtable import read_table
from autosolver.game.words.scripts import clustering, script_of, seems_turkic
from autosolver.game.words.text import quoted, read_text, unformatted

MAX_LIST_BYTES = 30_000_000
MAX_LINES = 1_000_000
MAX_SEPARATORS = 3_000_000
_LEAST_PLAYABLE = 0.9

Entry = tuple[Word, float | None]


def list_file(path: Path) -> tuple[Path, str]:
    """The file, and the name of the list in it that `FILE#NAME` picks."""
    file, _, name = path.name.rpartition("#")
    return (path.with_name(file), name) if file and not os.path.lexists(path) else (path, "")


def read_word_list(path: Path, is_turkic: bool = False) -> dict[Word, float | None]:
    """Each word of a file, in the file's order, with its count if the file gives one."""
    file, name = list_file(path)
    text = read_text(file, "word list", MAX_LIST_BYTES, _hunspell_encoding(file))
    try:
        words = parse_word_list(text, name, is_turkic)
    except InputError as error:
        raise InputError(f"cannot use the word list {path}: {error}") from error
    if not words:
        raise InputError(f"the word list {path} holds no words")
    return words


def _hunspell_encoding(path: Path) -> str | None:
    """A dictionary's affix file names it."""
    with contextlib.suppress(OSError, LookupError):
        affixes = path.with_suffix(".aff").read_bytes() if path.suffix == ".dic" else b""
        return codecs.lookup(
            re.findall(rb"(?m)^SET +(?:microsoft-)?([\w-]+)", affixes)[0].decode()
        ).name
    return None


def parse_word_list(text: str, name: str = "", is_turkic: bool = False) -> dict[Word, float | None]:
    """A word that is listed twice keeps its first place and its greater count."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"it is over the limit of {MAX_LINES:,} lines")
    if sum(map(text.count, " \t,;|[{")) > MAX_SEPARATORS:
        raise InputError(f"it is over the limit of {MAX_SEPARATORS:,} spaces and other separators")
    words: dict[Word, float | None] = {}
    text = pick_list(unformatted(text), name)
    for word, count in _entries(text, is_turkic or seems_turkic(text)):
        earlier = words.setdefault(word, count)
        if count is not None and (earlier is None or count > earlier):
            words[word] = count
    return _playable(words)


def _playable(words: dict[Word, float | None]) -> dict[Word, float | None]:
    """Without the odd word whose characters are not tiles. A list of such words is refused."""
    if not (clustered := clustering(set("".join(words)))):
        return words
    kept = {word: count for word, count in words.items() if clustered.isdisjoint(word)}
    if len(kept) < _LEAST_PLAYABLE * len(words):
        word = next(word for word in words if word not in kept)
        raise InputError(
            f"{script_of(word[0])} words such as {quoted(word)} cannot be played: "
            "their tiles hold syllables or clusters, and not single letters"
        )
    return kept


def _entries(text: str, is_turkic: bool) -> Iterator[Entry]:
    if re.match(r"\s*<(!doctype|html|\?xml)", text, re.IGNORECASE):
        raise InputError("it is a web page or XML. Save the words as plain text")
    if (listed := read_json(text)) is not None:
        yield from ((checked_word(bare(w), is_turkic), count) for w, count in listed if bare(w))
        return
    for line, word, count in read_hunspell(text) or read_dated(text) or _table_or_list(text):
        try:
            yield checked_word(word, is_turkic), count
        except InputError as error:
            raise line.fault(str(error)) from error


def _table_or_list(text: str) -> Listed:
    if not (lines := content_lines(text)):
        return []
    table = read_table(lines)
    return _plain_list(without_headings(lines)) if table is None else table


def _plain_list(lines: Sequence[Line]) -> Listed:
    entries = [(line, word) for line in lines for word in tokens(line)]
    numbers = [(line, word) for line, word in entries if word.strip("().").isdecimal()]
    if numbers and 2 * sum(word.isalpha() for _, word in entries) >= len(entries):
        line, number = numbers[0]
        raise line.fault(
            f"{quoted(number)} is a number among words. For counts, write word,count on each line"
        )
    return [(line, word, None) for line, word in entries]
