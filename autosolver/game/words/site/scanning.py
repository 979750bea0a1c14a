"""Scans a response for the entries of what may be word lists, in text or in a binary.

No pattern goes back over more than a bounded number of entries, comments or levels of brackets, so
the scan takes linear time.
"""

import contextlib
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import mode
from string import ascii_letters

import numpy as np

from autosolver.game.words.builtin.languages import ENGLISH
from autosolver.game.words.lexicon import Indexes
from autosolver.game.words.site.entries import LEAST_DICTIONARY, LEAST_ENTRY_SHARE, LEAST_WORDS
from autosolver.game.words.text import unescaped

Entries = list[str]
"""The cells of something that may be a word list, as they are written."""

_LEAST_DIFFERENT_SHARE = 0.8
"""The least share of different words in a list with spaces. Prose repeats itself more."""
_MOST_LINE_LENGTH = 200
"""The longest string that is one entry of an array. A longer one may be a list of its own."""
_LEAST_LETTERS, _MOST_WORD_BYTES = 4 * LEAST_WORDS, 60
_LEAST_DEVIATIONS = 3.5
"""The standard deviations by which unspaced letters must depend on their place in a word."""
_WINDOWS_BYTES = {ord(bytes([b]).decode("cp1252", "replace")): b for b in range(0x80, 0xA0)}

_MANY = f"{{{LEAST_WORDS - 1},}}+"
_STRING = "(?:" + "|".join(rf"{q}(?<!\\{q})(?:[^{q}\\\n]++|\\.)*+{q}" for q in "\"'`") + ")"
_COMMENT = r"//[^\n]{0,300}+\n|/\*(?s:.){0,300}?\*/"
_GAP = rf"\s*+(?:(?:{_COMMENT})\s*+){{0,30}}+"
_COMMA = rf"(?:{_GAP},|\r?\n){_GAP}"
_ARRAY = re.compile(rf"({_STRING}(?:{_COMMA}{_STRING}){_MANY})")
_STRING_OR_COMMENT = re.compile(f"{_STRING}|{_COMMENT}")

_FLAT_GROUP = r"[\[{][^\[\]{}]*+[\]}]"
_NESTING = r"[\[{](?:[^\[\]{}]++|%s)*+[\]}]"
_GROUP = _NESTING % (_NESTING % _FLAT_GROUP)
_KEY = rf"(?:{_STRING}|[\w$]++)"
_MEMBER = rf"(?:{_GROUP}|{_KEY}\s*+:\s*+(?:{_STRING}|{_GROUP}|[-!\w.+]++))"
_RECORDS = re.compile(rf"[\[{{]{_GAP}{_MEMBER}(?:{_COMMA}{_MEMBER}){_MANY}")
_FIELD = re.compile(rf"({_KEY})(?:\s*+(:)\s*+({_STRING})?)?")

_QUOTED_QUOTE = re.compile(r'\\"(?:(?<=[\[{,:]\\")|(?=[\]},:]))|&quot;')
"""A quote of JSON that is itself in a string or an attribute."""
_SINGLE_QUOTE = re.compile(r"'(?:(?<![\w\n]')|(?=[^\w\r\n]))")
"""A single quote that is no apostrophe."""
_STRETCH = re.compile(rf'["`<>{{}}\[\]]([^"`<>{{}}\[\]]{{{_LEAST_LETTERS - 1},}}+)')
"""Text between quotes or brackets, which has room for a list."""

_IN_WORDS = {*ascii_letters.encode(), *b"'-", *range(0x80, 0x100)}
_SEPARATORS = {*range(0x21), *b",;|"}
_BYTE_KINDS = b"".join(
    b"a" if b in _IN_WORDS else b" " if b in _SEPARATORS else b"#" for b in range(256)
)
"""Each byte as a part of a word, a separator, or neither. Patterns of these are quick to find."""
_WORDS = re.compile(rb"aaa(?: {1,4}+a{2,%d}+){%d,}+" % (_MOST_WORD_BYTES, LEAST_WORDS - 1))
_WIDE_WORDS = re.compile(rb"a a a(?: {1,4}+a(?!a)){%d,}+" % _LEAST_LETTERS)
_UNSPACED = re.compile(b"a" * _LEAST_LETTERS + b"a*+")


def entries_in(body: bytes, media_type: str) -> Iterator[Entries]:
    """The entries of everything in a response that may be a word list."""
    if b"\0" in body[:1000]:
        return _binary_entries(body)
    text = body.decode(errors="replace")
    if re.fullmatch("text/(?!html|javascript)[^;]*", media_type) and not text.isascii():
        with contextlib.suppress(UnicodeError):  # Chromium reports plain text as if in Windows-1252
            text = text.translate(_WINDOWS_BYTES).encode("latin-1").decode()
    return _text_entries(text)


def _text_entries(text: str) -> Iterator[Entries]:
    """The entries of each array, column of records and long string in a script, a page or data."""
    text = _QUOTED_QUOTE.sub('"', f"[{text.lstrip(chr(0xFEFF))}")  # a bare list gets a start
    parts = _ARRAY.split(text)
    for array in parts[1::2]:
        cells = _array_cells(array)
        yield _spaced(cells)
        if max(map(len, cells)) > _MOST_LINE_LENGTH:
            yield from (_separated(cell) for cell in cells if len(cell) > _MOST_LINE_LENGTH)
    for records in _RECORDS.findall(text):
        yield from _columns(records)
    rest = re.sub(r'"\s*+\+\s*+"', "", _SINGLE_QUOTE.sub('"', '"'.join(parts[::2])))
    yield from (_separated(unescaped(stretch)) for stretch in _STRETCH.findall(rest))


def _array_cells(array: str) -> Entries:
    """The strings of an array, which may have comments between them."""
    quote = array[0]
    if any(mark in array for mark in {*"/\"'`", "\\" + quote} - {quote}):
        return _unquoted([s for s in _STRING_OR_COMMENT.findall(array) if s[0] != "/"])
    return [*map(str.strip, unescaped(array).split(quote)[1::2])]  # the same, and far quicker


def _unquoted(strings: list[str]) -> Entries:
    return [*map(str.strip, unescaped("\0".join([s[1:-1] for s in strings])).split("\0"))]


def _columns(records: str) -> Iterator[Entries]:
    """The values of each field; the keys; and the values of keys that are no fields."""
    values: dict[str, list[str]] = defaultdict(list)
    members = []
    for token, colon, value in _FIELD.findall(records):
        if colon:
            values[token if token[0] in "\"'`" else f'"{token}"'].append(value)
        elif token[0] in "\"'`":
            members.append(token)
    keys = [key for key in values if len(values[key]) < LEAST_WORDS]
    yield from (_unquoted(column) for column in values.values() if len(column) >= LEAST_WORDS)
    yield _unquoted(keys)
    yield _unquoted([value for key in keys for value in values[key]])
    if all(len(key) == 1 for key in _unquoted([*values]) if key):  # pairs, or groups by letter
        yield _unquoted(members)


def _separated(text: str) -> Entries:
    """The entries of one long string, between lines or marks, or with nothing between them."""
    if (letters := text.strip()).isalpha():
        return _unspaced(letters)
    marks = r"[\n,;:|\t]" if re.search(r"[\n,;:| ]", letters) else r"[\t./]"
    return _spaced([cell for cell in map(str.strip, re.split(marks, letters)) if cell])


def _spaced(cells: Entries) -> Entries:
    """The cells, or where most hold spaces and are no prose, the words between those."""
    if len([cell for cell in cells if " " not in cell]) >= LEAST_ENTRY_SHARE * len(cells):
        return cells
    if len(pieces := " ".join(cells).split()) < LEAST_WORDS:
        return []
    words = [piece for piece in pieces if not piece.isdecimal()] or pieces  # without counts
    return words if len(set(words)) >= _LEAST_DIFFERENT_SHARE * len(words) else []


def _binary_entries(data: bytes) -> Iterator[Entries]:
    """The entries of each run of words: in UTF-8, in ASCII as UTF-16, or with no separator."""
    kinds = data.translate(_BYTE_KINDS)
    for run in _WORDS.finditer(kinds):
        before = kinds[max(run.start() - _MOST_WORD_BYTES, 0) : run.start()]
        yield _run_cells(data[run.start() - len(before) + len(before.rstrip(b"a")) : run.end()])
    for run in _WIDE_WORDS.finditer(kinds):
        yield _run_cells(data[run.start() : run.end()].replace(b"\0", b""))
    for run in _UNSPACED.finditer(kinds):
        for letters in re.findall(rb"[a-z]++|[A-Z]++", data[run.start() : run.end()]):
            yield _unspaced(letters.decode())


def _run_cells(run: bytes) -> Entries:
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


def _unspaced(letters: str) -> Entries:
    """A string with no separator, cut at the length where letters depend most on their place."""
    if len(letters) < _LEAST_LETTERS:
        return []
    points = np.frombuffer(letters.lower().encode("utf-32-le"), dtype="<u4")
    codes = np.minimum(np.cumsum(np.bincount(points) > 0)[points], 255)
    lengths = (length for length in ENGLISH.lengths if length * LEAST_WORDS <= len(letters))
    scores = {length: _dependence(np.arange(len(codes)) % length, codes) for length in lengths}
    length = max(scores, key=scores.__getitem__)
    if scores[length] < _LEAST_DEVIATIONS:
        return []
    start = 0
    if len(letters) % length:  # other text clings to it: a word starts where letters tell least
        pairs = ((codes[at:-1:length], codes[at + 1 :: length]) for at in range(length))
        start = (int(np.argmin([_dependence(*pair) for pair in pairs])) + 1) % length
    return [letters[at : at + length] for at in range(start, len(letters) - length + 1, length)]


def _dependence(first: Indexes, second: Indexes) -> float:
    """The chi-squared statistic of two columns of codes, in standard deviations above chance."""
    height, width = first.max() + 1, second.max() + 1
    counts = np.bincount(first * width + second, minlength=height * width).reshape(height, width)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    freedom = max((counts.shape[0] - 1) * (counts.shape[1] - 1), 1)
    return float(((counts - expected) ** 2 / expected).sum() - freedom) / math.sqrt(2 * freedom)
