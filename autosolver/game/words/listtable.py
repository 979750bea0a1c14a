"""Word lists that are tables: which column holds the words, and which their counts."""

import csv
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from autosolver.game.words.listlines import (
    MAX_HEADING_LINES,
    SAMPLE_LINES,
    WORD_NAMES,
    Line,
    bare,
)
from autosolver.game.words.text import quoted

MAX_COLUMNS = 50

_COUNT_NAME = re.compile(
    r"\b(counts?|fr[eé][qc]\w*|weights?|occurrences|prob\w*|score|n|anzahl|häufigkeit|частота)\b"
)
_OTHER_NAME = re.compile(
    r"rank|id|index|no|number|day|date|year|length|notes?|remarks?|comments?|pos|definition|meaning"
)
_MISSING = {"", "-", "n/a", "#n/a", "na", "nan", "null", "none"}
_NUMBER = re.compile(r"[-+]?(?=[.,]?\d)[\d.,]*+(?:[ ']\d{3}[\d.,]*+)*+(?:e[-+]?\d+)? ?%?", re.I)
_DATE = re.compile(r"\d{1,4}([-/])\d\d?\1\d{1,4}(?:[T ]\d\d?:\S+)?|\d\d?\.\d\d?\.\d{4}")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")
_ADVICE = "Name the columns in a header, as in word,count"

WORD, NUMBER, DATE, PHRASE, EMPTY = "word", "number", "date", "phrase", "empty"


class _Row(NamedTuple):
    line: Line
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class _Layout(NamedTuple):
    start: int
    """The first row of data."""
    words: int
    counts: int | None


def read_table(lines: Sequence[Line]) -> list[tuple[Line, str, float | None]] | None:
    """Each word with its line and its count, or None if the lines are not a table."""
    separator = _separator(lines[:SAMPLE_LINES])
    sample = [_split(line, separator) for line in lines[:SAMPLE_LINES]]
    layout = _named_layout(sample) or _inferred_layout(sample)
    if layout is None:
        return None
    rows = [_split(line, separator) for line in lines[layout.start :]]
    if separator == " ":
        _refuse_spare_cells(rows, len(sample[layout.start].cells))
    rows = [row for row in rows if row.cell(layout.words)]
    counts = _counts([(row.line, row.cell(layout.counts)) for row in rows])
    entries = [(row.line, row.cell(layout.words), n) for row, n in zip(rows, counts, strict=True)]
    return entries[:-1] if _ends_in_total(entries) else entries


def _separator(lines: Sequence[Line]) -> str:
    """The one in most lines. A comma between digits is none where spaces do the separating."""

    def uses(separator: str, text: str) -> bool:
        if separator == "," and " " in text:
            return bool(re.search(r"(?<!\d),|,(?!\d)", text))
        return separator in (text.strip() if separator == "\t" else text)

    tally = {mark: sum(uses(mark, line.text) for line in lines) for mark in "\t;|,:"}
    best = max(tally, key=tally.__getitem__)
    return (
        best if 2 * tally[best] >= sum(" " in line.text for line in lines) and tally[best] else " "
    )


def _split(line: Line, separator: str) -> _Row:
    if separator == " ":
        cells = line.text.split(maxsplit=MAX_COLUMNS)
    elif '"' in line.text and len(line.text) < csv.field_size_limit():
        cells = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.text.split(separator, MAX_COLUMNS)
    return _Row(line, [bare(cell) for cell in cells])


def _kind(cell: str) -> str:
    if not cell or cell.lower() in ("n/a", "#n/a"):
        return EMPTY
    if _DATE.fullmatch(cell):
        return DATE
    return NUMBER if _NUMBER.fullmatch(cell) else PHRASE if re.search(r"[\s,;]", cell) else WORD


def _named_layout(rows: Sequence[_Row]) -> _Layout | None:
    for index, header in enumerate(rows[:MAX_HEADING_LINES]):
        names = [cell.lower().replace("_", " ") for cell in header.cells]
        words = [column for column, name in enumerate(names) if name in WORD_NAMES]
        counts = [column for column, name in enumerate(names) if _COUNT_NAME.search(name)]
        known = {
            *words,
            *counts,
            *(c for c, name in enumerate(names) if _OTHER_NAME.fullmatch(name)),
        }
        body = rows[index + 1 :]
        if not words or len(known) < 2 or not _is_header(header, known, body):
            continue
        if len(words) > 1:
            raise header.line.fault("there are several columns of words. Keep one in each file")
        counts = [column for column in counts if NUMBER in _kinds(body, column)]
        if not counts:
            unnamed = [column for column in range(len(names)) if column not in known]
            counts = _count_columns(body, unnamed, words[0])
        return _Layout(index + 1, words[0], counts[0] if counts else None)
    return None


def _is_header(row: _Row, known: set[int], body: Sequence[_Row]) -> bool:
    """`guess`, `count` and `score` are also words, which a row of a plain list may hold."""
    cells = [cell for cell in row.cells if cell]
    below = [cell for other in body for cell in other.cells if cell]
    if len(row.cells) > MAX_COLUMNS:
        return False
    if any(len(other.cells) > len(row.cells) and other.cells[-1] for other in body[:1]):
        return False
    if len(known) == len(cells) and {"word", "words"} & {cell.lower() for cell in cells}:
        return True
    is_unlike = len({*map(len, cells + below)}) > 1 and 2 * len(known) >= len(cells)
    return bool(below) and (is_unlike or any(_kind(cell) != WORD for cell in below))


def _kinds(rows: Sequence[_Row], column: int) -> set[str]:
    return {_kind(row.cell(column)) for row in rows} - {EMPTY}


def _inferred_layout(rows: Sequence[_Row]) -> _Layout | None:
    """Without a known header, a table shows by numbers or dates in the same place in most rows."""
    shapes = [
        tuple((c, kind) for c, kind in enumerate(map(_kind, row.cells)) if kind != EMPTY)
        for row in rows
    ]
    mixed = [
        shape for shape in shapes if len(shape) > 1 and {NUMBER, DATE} & {*dict(shape).values()}
    ]
    if not mixed:
        return None
    shape, times = Counter(reversed(mixed)).most_common(1)[0]
    start = shapes.index(shape)
    body = [row for row, other in zip(rows, shapes, strict=True) if other == shape]
    if 2 * times < len(rows) - start or len(rows[start].cells) > MAX_COLUMNS:
        return None
    words = _word_column(body, dict(shape))
    if words is None or (times == 1 and start + 1 < len(rows) and rows[start].cells[0].istitle()):
        return None
    counts = [] if DATE in dict(shape).values() else _count_columns(body, [*dict(shape)], words)
    if len(counts) > 1:
        raise body[0].line.fault(f"it is not clear which number is the count. {_ADVICE}")
    while start and _is_data(rows[start - 1], words, body[0].cell(words)):
        start -= 1
    if start > MAX_HEADING_LINES:
        raise body[0].line.fault(f"a table starts here, below lines of another form. {_ADVICE}")
    return _Layout(start, words, counts[0] if counts else None)


def _is_data(row: _Row, column: int, model: str) -> bool:
    """A row of another shape above the table is a heading, unless it has a word or a count."""
    word = row.cell(column)
    others = {cell.lower() for place, cell in enumerate(row.cells) if place != column}
    if len(others) == 1 and _kind(*others) == NUMBER and not word.istitle():
        return True
    is_alike = _kind(word) == WORD and word.istitle() == model.istitle()
    is_count = all(cell in _MISSING or re.search(r"\d|^#|^inf", cell) for cell in others)
    return is_alike and is_count and word.lower() not in WORD_NAMES


def _word_column(rows: Sequence[_Row], kinds: dict[int, str]) -> int | None:
    cells = [cell for row in rows for cell in row.cells if cell]
    columns = [column for column, kind in kinds.items() if kind == WORD]
    has_digits = any(re.search(r"\d", row.cell(column)) for row in rows for column in columns)
    if (has_digits or not columns) and len({*map(len, cells)}) == 1:
        return None  # a plain list whose alphabet has digits
    if not columns:
        lengths = {len(row.cell(0)) for row in rows}
        return 0 if len(kinds) == 2 and len(lengths) == 1 and len(rows) > 1 else None
    variety = {column: len({row.cell(column) for row in rows}) for column in columns}
    varied = [column for column in columns if 2 * variety[column] > max(variety.values())]
    if len(varied) > 1:
        raise rows[0].line.fault(f"it is not clear which column holds the words. {_ADVICE}")
    return varied[0]


def _count_columns(rows: Sequence[_Row], columns: Sequence[int], words: int) -> list[int]:
    """Columns of numbers, but for one before the words that only numbers the rows."""

    def numbers_rows(column: int) -> bool:
        cells = [row.cell(column) for row in rows]
        if column > words or len(cells) < 2 or not all(re.fullmatch(r"\d{1,9}", c) for c in cells):
            return False
        return all(int(b) - int(a) == 1 for a, b in itertools.pairwise(cells))

    return [
        c for c in columns if _kinds(rows, c) == {NUMBER} and c != words and not numbers_rows(c)
    ]


def _refuse_spare_cells(rows: Sequence[_Row], width: int) -> None:
    """Where spaces separate, a longer row has no sure reading."""
    for row in rows:
        if len(row.cells) > max(width, 2):
            raise row.line.fault(f"{quoted(row.line.text)} has more columns than the other rows")


def _counts(cells: Sequence[tuple[Line, str]]) -> Iterator[float | None]:
    point = _decimal_mark(cells)
    for line, cell in cells:
        if cell.lower() in _MISSING:
            yield None
            continue
        digits = re.sub(f"[ '%{',' if point == '.' else '.'}]", "", cell).replace(",", ".")
        try:
            count = float(digits)
        except ValueError:
            count = math.nan
        if not 0 <= count < math.inf:
            raise line.fault(f"{quoted(cell)} is not a count: it must be a number, 0 or more")
        yield count


def _decimal_mark(cells: Sequence[tuple[Line, str]]) -> str:
    """Point or comma: the whole column decides, as `1.234` alone cannot."""
    marked = [(line, cell) for line, cell in cells if "." in cell or "," in cell]
    for _, cell in marked:
        marks = [mark for mark in cell if mark in ".,"]
        if marks.count(marks[-1]) > 1:
            return "," if marks[-1] == "." else "."
        if len(marks) > 1 or not _GROUPED.fullmatch(cell):
            return marks[-1]
    if marked and "." in marked[0][1] and any(cell.isdecimal() for _, cell in cells):
        line, cell = marked[0]
        raise line.fault(
            f"{quoted(cell)} could be a fraction or thousands. Leave out thousands separators, "
            "or give every count a decimal point"
        )
    return "."


def _ends_in_total(entries: Sequence[tuple[Line, str, float | None]]) -> bool:
    if len(entries) < 3 or not re.fullmatch(r"(grand )?total|sum", entries[-1][1].lower()):
        return False
    return math.isclose(sum(count or 0 for *_, count in entries[:-1]), entries[-1][2] or -1)
