"""The entries of what may be word lists in scripts, pages, JSON and plain text.

No pattern goes back over more than a bounded number of entries, comments or levels of brackets, so
the search takes linear time.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from autosolver.game.words.site.entries import LEAST_ENTRY_SHARE, LEAST_WORDS, Entries
from autosolver.game.words.site.unspaced import cut_into_words
from autosolver.game.words.text import unescaped

_LEAST_DIFFERENT_SHARE = 0.8
"""Of the words in a string with spaces. Prose repeats itself more."""

_MOST_LINE_LENGTH = 200
"""A longer string in an array may be a list of its own."""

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
_STRETCH = re.compile(rf'["`<>{{}}\[\]]([^"`<>{{}}\[\]]{{{4 * LEAST_WORDS - 1},}}+)')
"""Text between quotes or brackets, which has room for a list."""


def text_entries(text: str) -> Iterator[Entries]:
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
        return cut_into_words(letters)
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
