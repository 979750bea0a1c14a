"""The one reader of word lists. It tries each form in turn, and checks the words."""

import contextlib
import os
import re
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lists.code import json_entries, pick_list
from autosolver.game.words.lists.lines import dated_words, hunspell_stems, plain_words
from autosolver.game.words.lists.tables import named_table, unnamed_table
from autosolver.game.words.scripts import clustering, script_of, seems_turkic
from autosolver.game.words.text import as_word, fault, quoted, read_text, unformatted

MAX_LIST_BYTES = 30_000_000
MAX_LINES = 1_000_000
MAX_SEPARATORS = 3_000_000
MAX_WORD_LENGTH = 100
_LEAST_PLAYABLE_SHARE = 0.9
"""A list with fewer words whose characters are tiles is in a script that cannot be played."""
_FORMS = (json_entries, hunspell_stems, named_table, dated_words, unnamed_table, plain_words)
"""Each gives a text's entries, or None if the text is not of its form."""

Counts = dict[Word, float | None]


def list_file(path: Path) -> tuple[Path, str]:
    """The file, and the name of the list in it that `FILE#NAME` picks."""
    file, _, name = path.name.rpartition("#")
    return (path.with_name(file), name) if file and not os.path.lexists(path) else (path, "")


def read_word_list(path: Path, is_turkic: bool = False) -> Counts:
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
    """The encoding that a dictionary's affix file names."""
    with contextlib.suppress(OSError, IndexError):
        affixes = path.with_suffix(".aff").read_text("latin-1") if path.suffix == ".dic" else ""
        return str(re.findall(r"(?m)^SET +(?:microsoft-)?([\w-]+)", affixes)[0])
    return None


def parse_word_list(text: str, name: str = "", is_turkic: bool = False) -> Counts:
    """The words of a text. One that is listed twice keeps its first place and its greater count."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"it is over the limit of {MAX_LINES:,} lines")
    if sum(map(text.count, " \t,;|[{")) > MAX_SEPARATORS:
        raise InputError(f"it is over the limit of {MAX_SEPARATORS:,} spaces and other separators")
    text = pick_list(unformatted(text), name)
    if re.match(r"\s*(<!doctype|<html|<\?xml|\{\\rtf)", text, re.IGNORECASE):
        raise InputError("it is a web page or a formatted document. Save the words as plain text")
    is_turkic = is_turkic or seems_turkic(text)
    words: Counts = {}
    for line, spelling, count in next(e for form in _FORMS if (e := form(text)) is not None):
        word = as_word(spelling, is_turkic)
        if len(word) > MAX_WORD_LENGTH:
            raise fault(line, f"{quoted(word)} is over the limit of {MAX_WORD_LENGTH} letters")
        if " " in word or "\ufffd" in word or not word.isprintable():
            raise fault(line, f"{quoted(word)} is not one word, or has lost a letter")
        earlier = words.get(word)
        words[word] = count if earlier is None else max(earlier, count or 0)
    return _playable(words)


def _playable(words: Counts) -> Counts:
    """Without the odd word whose characters are not tiles. A list of such words is refused."""
    clustered = clustering(set("".join(words)))
    kept = {word: count for word, count in words.items() if clustered.isdisjoint(word)}
    if len(kept) < _LEAST_PLAYABLE_SHARE * len(words):
        word = next(word for word in words if word not in kept)
        raise InputError(
            f"{script_of(word[0])} words such as {quoted(word)} cannot be played: "
            "their tiles hold syllables or clusters, and not single letters"
        )
    return kept
