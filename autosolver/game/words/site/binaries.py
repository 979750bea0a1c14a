"""The entries of what may be word lists in WebAssembly and other binaries."""

import re
from collections.abc import Iterator
from statistics import mode
from string import ascii_letters

from autosolver.game.words.site.entries import LEAST_DICTIONARY, LEAST_WORDS, Entries
from autosolver.game.words.site.unspaced import LEAST_LETTERS, cut_into_words

_IN_WORDS = {*ascii_letters.encode(), *b"'-", *range(0x80, 0x100)}
_SEPARATORS = {*range(0x21), *b",;|"}
_KINDS = b"".join(
    b"a" if b in _IN_WORDS else b" " if b in _SEPARATORS else b"#" for b in range(256)
)
"""Each byte as a part of a word, a separator, or neither. Patterns of these are quick to find."""
_MOST_WORD_BYTES = 60
_WORDS = re.compile(rb"aaa(?: {1,4}+a{2,%d}+){%d,}+" % (_MOST_WORD_BYTES, LEAST_WORDS - 1))
_WIDE_WORDS = re.compile(rb"a a a(?: {1,4}+a(?!a)){%d,}+" % LEAST_LETTERS)
_UNSPACED = re.compile(b"a" * LEAST_LETTERS + b"a*+")


def binary_entries(data: bytes) -> Iterator[Entries]:
    """The entries of each run of words: in UTF-8, in ASCII as UTF-16, or with no separator."""
    kinds = data.translate(_KINDS)
    for run in _WORDS.finditer(kinds):
        before = kinds[max(run.start() - _MOST_WORD_BYTES, 0) : run.start()]
        yield _cells(data[run.start() - len(before) + len(before.rstrip(b"a")) : run.end()])
    for run in _WIDE_WORDS.finditer(kinds):
        yield _cells(data[run.start() : run.end()].replace(b"\0", b""))
    for run in _UNSPACED.finditer(kinds):
        for letters in re.findall(rb"[a-z]++|[A-Z]++", data[run.start() : run.end()]):
            yield cut_into_words(letters.decode())


def _cells(run: bytes) -> Entries:
    """The entries of a run. If they have one length, text that clings to its ends is cut off."""
    text = re.sub(r"[\0-\x1f]+", "\n", run.decode(errors="replace"))
    cells = [cell.strip() for cell in text.split(max("\n,;| ", key=text.count))]
    length = mode(map(len, cells))
    even = [at for at, cell in enumerate(cells) if len(cell) == length]
    if len(even) <= even[-1] - even[0]:
        return cells if len(cells) >= LEAST_DICTIONARY else []  # any runtime has tables of names
    before, after = "".join(cells[: even[0]][-1:]), "".join(cells[even[-1] + 1 :][:1])
    ends = [end for end in (before[-length:], after[:length]) if len(end) == length]
    return cells[even[0] : even[-1] + 1] + ends
