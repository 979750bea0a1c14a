"""The one reader of word lists. It tries each form in turn, and checks the words."""

import contextlib
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lists.code import code_entries
from autosolver.game.words.lists.lines import ListedWord, hunspell_stems, plain_words
from autosolver.game.words.lists.tables import table_entries
from autosolver.game.words.scripts import clustering, script_of, seems_turkic
from autosolver.game.words.text import as_word, fault, note, quoted, read_text, unformatted

MAX_LIST_BYTES = 30_000_000
MAX_LINES = 1_000_000
MAX_SEPARATORS = 3_000_000
MAX_WORD_LENGTH = 100
_LEAST_PLAYABLE_SHARE = 0.9
"""The least share of a list's words whose characters are tiles. With less, it is refused."""

Counts = dict[Word, float | None]
Words = str | os.PathLike[str] | Iterable[str]
"""A word list's file, or the words themselves."""


def list_file(path: Path) -> tuple[Path, str]:
    """The file, and the name of the list or column in it that `FILE#NAME` picks."""
    file, _, name = path.name.rpartition("#")
    return (path.with_name(file), name) if file and not os.path.lexists(path) else (path, "")


def read_word_list(given: Words, is_turkic: bool = False) -> Counts:
    """Each word of a list, in its order, with its count if a file gives one."""
    if not isinstance(given, str | os.PathLike):
        if not (spelt := [word for word in given if word.strip()]):
            raise InputError("a list of words is empty")
        return _tallied([(0, w, None) for w in spelt], is_turkic or seems_turkic("".join(spelt)))
    file, name = list_file(path := Path(given))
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
    """Each word of a text, in order, with its count if the text gives one."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"it is over the limit of {MAX_LINES:,} lines")
    if sum(map(text.count, " \t,;|[{")) > MAX_SEPARATORS:
        raise InputError(f"it is over the limit of {MAX_SEPARATORS:,} spaces and other separators")
    if re.match(r"\s*(<!doctype|<html|<\?xml|\{\\rtf)", text, re.IGNORECASE):
        raise InputError("it is a web page or a formatted document. Save the words as plain text")
    text = unformatted(text)
    return _tallied(_entries(text, name), is_turkic or seems_turkic(text))


def _entries(text: str, name: str) -> list[ListedWord]:
    if (entries := code_entries(text, name)) is not None or (entries := hunspell_stems(text)):
        return entries
    if _has_apostrophes(text):
        text = text.replace("'", "\N{MODIFIER LETTER APOSTROPHE}")  # which no reader strips
    return plain_words(text) if (entries := table_entries(text, name)) is None else entries


def _has_apostrophes(text: str) -> bool:
    """Whether `'` is a letter: it stands inside words, or makes their lengths agree."""
    words = re.findall(r"'?[^\W\d_][\w']*+", text) if "'" in text else [""]
    stripped = [word.strip("'") for word in words]
    with_it, without = (max(Counter(map(len, w)).values(), default=0) for w in (words, stripped))
    is_quote = 2 * sum(word.startswith("'") for word in words) > len(words)
    return with_it > without or ("'" in "".join(stripped) and not is_quote)


def _tallied(entries: Iterable[ListedWord], is_turkic: bool) -> Counts:
    """The words as tiles spell them. One listed twice keeps its first place and greater count."""
    words: Counts = {}
    for line, spelling, count in entries:
        word = as_word(spelling, is_turkic)
        if len(word) > MAX_WORD_LENGTH:
            raise fault(line, f"{quoted(word)} is over the limit of {MAX_WORD_LENGTH} letters")
        if " " in word or "\ufffd" in word or not word.isprintable():
            raise fault(line, f"{quoted(word)} is not one word, or has lost a letter")
        earlier = words.get(word)
        words[word] = count if earlier is None else max(earlier, count or 0)
    return _playable(words)


def _playable(words: Counts) -> Counts:
    """The words whose characters are tiles. A list of other words is refused."""
    clustered = clustering(set("".join(words)))
    kept = {word: count for word, count in words.items() if clustered.isdisjoint(word)}
    if left_out := [word for word in words if word not in kept]:
        cause = f"{script_of(left_out[0][0])} words such as {quoted(left_out[0])} cannot be played"
        if len(kept) < _LEAST_PLAYABLE_SHARE * len(words):
            raise InputError(f"{cause}: their tiles hold syllables or clusters, not single letters")
        note("%s, and are left out: %d", cause, len(left_out))
    return kept
