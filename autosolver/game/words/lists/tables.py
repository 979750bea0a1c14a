"""Word lists that are tables: which column holds the words, and which their counts."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from autosolver.game.words.lists.lines import (
    MAX_HEADING_LINES,
    NO_COUNT,
    SAMPLE_LINES,
    WORD_NAMES,
    Line,
    ListedWord,
    as_count,
    bare,
    case_of,
    content_lines,
)
from autosolver.game.words.text import fault, quoted

TableRow = tuple[int, list[str]]
"""A line's number and its cells."""

MAX_COLUMNS = 50
"""A longer row is a line of words."""

_COUNT_NAME = (
    r"\b(counts?|fr[eé][qc]\w*|weights?|occurrences|prob\w*|score|n|anzahl|häufigkeit|частота)\b"
)
_OTHER_NAME = (
    r"rank|id|index|no|number|day|date|year|length|notes?|remarks?|comments?|pos|definition|meaning"
)
_KINDS = re.compile(
    r"|#?n/a"
    r"|(?P<date>\d{1,4}[-/]\d\d?[-/]\d{1,4}(?:[T ]\d\d?:\S+)?|\d\d?\.\d\d?\.\d{4})"
    r"|(?P<number>[-+]?(?=[.,]?\d)[\d.,]*+(?:[ ']\d{3}[\d.,]*+)*+(?:e[-+]?\d+)? ?%?)"
    r"|(?P<word>[^\s,;]+)",
    re.IGNORECASE,
)
_ADVICE = "Name the columns in a header, as in word,count"


def named_table(text: str) -> list[ListedWord] | None:
    """The entries of a table whose header names the column of words, and one other."""
    separator, rows = _sample(text)
    for start, (line, header) in enumerate(rows[:MAX_HEADING_LINES], 1):
        names = {at: cell.lower().replace("_", " ") for at, cell in enumerate(header)}
        words = [at for at in names if names[at] in WORD_NAMES]
        counts = [at for at in names if re.search(_COUNT_NAME, names[at])]
        known = {*words, *counts, *(at for at in names if re.fullmatch(_OTHER_NAME, names[at]))}
        if words and len(known) > 1 and _is_header(header, len(known), body := rows[start:]):
            if len(words) > 1:
                raise fault(line, "there are several columns of words. Keep one in each file")
            counts = [at for at in counts if "number" in map(_kind, _column(body, at))]
            counts = counts or _count_columns(body, sorted(names.keys() - known), words[0])
            return _entries(text, separator, start, words[0], counts)
    return None


def _is_header(header: list[str], known: int, body: Sequence[TableRow]) -> bool:
    """`guess`, `count` and `score` are also words, which a line of a plain list may hold."""
    names = [cell.lower() for cell in header if cell]
    below = [cell for _, cells in body for cell in cells if cell]
    if len(header) > MAX_COLUMNS or any(c[len(header) :] and c[-1] for _, c in body[:1]):
        return False
    if known == len(names) and {"word", "words"}.intersection(names):
        return True
    is_unlike = len({*map(len, names + below)}) > 1 and 2 * known >= len(names)
    return bool(below) and (is_unlike or {*map(_kind, below)} != {"word"})


def unnamed_table(text: str) -> list[ListedWord] | None:
    """The entries of a table that shows by numbers or dates in the same place in most rows."""
    separator, rows = _sample(text)
    shapes = [tuple((at, k) for at, k in enumerate(map(_kind, c)) if k) for _, c in rows]
    mixed = Counter(s for s in shapes[::-1] if s[1:] and {"number", "date"} & {*dict(s).values()})
    if not mixed:
        return None
    shape = max(mixed, key=mixed.__getitem__)
    start, kinds = shapes.index(shape), dict(shape)
    body = [row for row, other in zip(rows, shapes, strict=True) if other == shape]
    (line, first), others = body[0], len(rows) - start - len(body)
    is_title = len(body) == others == 1 and first[0].istitle()
    if others > len(body) or len(first) > MAX_COLUMNS:
        return None
    if (words := _word_column(body, kinds)) is None or is_title:
        return None
    counts = [] if "date" in kinds.values() else _count_columns(body, kinds, words)
    if len(counts) > 1:
        raise fault(line, f"it is not clear which number is the count. {_ADVICE}")
    while start and _is_data(rows[start - 1][1], first, words):
        start -= 1
    if start > MAX_HEADING_LINES:
        raise fault(line, f"a table starts here, below lines of another form. {_ADVICE}")
    return _entries(text, separator, start, words, counts)


def _is_data(cells: list[str], model: list[str], words: int) -> bool:
    """Whether a row of another shape above the table has a word like the model's, or a count."""
    word = "".join(cells[words : words + 1])
    pairs = enumerate(zip(cells, model, strict=False))
    numbers = [a.lower() for at, (a, b) in pairs if at != words and _kind(b) in ("number", "date")]
    if [*map(_kind, numbers)] == ["number"] and not word.istitle():
        return True
    is_alike = _kind(word) == "word" and case_of(word) == case_of(model[words])
    is_count = all(cell in NO_COUNT or re.search(r"\d|^#|^inf", cell) for cell in numbers)
    return is_alike and is_count and word.lower() not in WORD_NAMES


def _word_column(rows: Sequence[TableRow], kinds: dict[int, str]) -> int | None:
    """The column with the most different words. None for a plain list with digits for letters."""
    columns = {at: set(_column(rows, at)) for at in kinds if kinds[at] == "word"}
    is_even = len({len(cell) for _, cells in rows for cell in cells if cell}) == 1
    if not columns:
        is_pairs = len(kinds) == 2 and len({*map(len, _column(rows, 0))}) == 1 < len(rows)
        return 0 if is_pairs and not is_even else None
    if is_even and re.search(r"\d", "".join(map("".join, columns.values()))):
        return None
    varied = [at for at in columns if 2 * len(columns[at]) > max(map(len, columns.values()))]
    if len(varied) > 1:
        raise fault(rows[0][0], f"it is not clear which column holds the words. {_ADVICE}")
    return varied[0]


def _count_columns(rows: Sequence[TableRow], among: Iterable[int], words: int) -> list[int]:
    """The columns of numbers, but for one before the words that only numbers the rows."""

    def is_count(at: int, cells: list[str]) -> bool:
        is_whole = at < words and all(re.fullmatch(r"\d{1,9}", cell) for cell in cells)
        is_rank = is_whole and {b - a for a, b in pairwise(map(int, cells))} == {1}
        return {*map(_kind, cells)} - {""} == {"number"} and not is_rank

    return [at for at in among if at != words and is_count(at, _column(rows, at))]


def _entries(
    text: str, separator: str, start: int, words: int, counts: list[int]
) -> list[ListedWord]:
    """From row `start` on, with the first column of `counts`, and without a row of totals."""
    rows = _rows(list(content_lines(text)), separator)[start:]
    for line, cells in rows if separator == " " else ():
        if len(cells) > max(len(rows[0][1]), 2):
            raise fault(line, f"{quoted(' '.join(cells))} has more columns than the other rows")
    rows = [row for row, word in zip(rows, _column(rows, words), strict=True) if word]
    lines = [line for line, _ in rows]
    numbers = _counts(lines, _column(rows, counts[0])) if counts else [None] * len(rows)
    entries = list(zip(lines, _column(rows, words), numbers, strict=True))
    is_total = entries[2:] and re.fullmatch(r"(?i)(grand )?total|sum", entries[-1][1])
    adds_up = is_total and math.isclose(sum(filter(None, numbers[:-1])), numbers[-1] or -1)
    return entries[:-1] if adds_up else entries


def _counts(lines: list[int], cells: list[str]) -> list[float | None]:
    """The whole column decides between a decimal point and a comma, as `1.234` alone cannot."""
    marked = [cell for cell in cells if "." in cell or "," in cell]
    sure = (c for c in marked if not re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", c))
    marks = re.findall("[.,]", next(sure, ""))
    if not marks and marked and "." in marked[0] and any(map(str.isdecimal, cells)):
        advice = "Leave out thousands separators, or give every count a decimal point"
        line = lines[cells.index(marked[0])]
        raise fault(line, f"{quoted(marked[0])} could be a fraction or thousands. {advice}")
    has_comma = marks[-2:] in ([","], [".", ","], [".", "."])
    plain = str.maketrans(",", ".", " '%.") if has_comma else str.maketrans("", "", " '%,")
    counts = []
    for line, cell in zip(lines, cells, strict=True):
        try:
            counts.append(as_count(cell.translate(plain)))
        except ValueError:
            cause = f"{quoted(cell)} is not a count: it must be a number, 0 or more"
            raise fault(line, cause) from None
    return counts


def _sample(text: str) -> tuple[str, list[TableRow]]:
    """The separator that most lines have, and the first rows."""
    lines = list(islice(content_lines(text), SAMPLE_LINES))
    # A comma between digits is no separator in a line that has spaces.
    texts = [re.sub(r"(?<=\d),(?=\d)", "", t) if " " in t else t for _, t in lines]
    tally = {mark: sum(mark in line.strip() for line in texts) for mark in "\t;|,:"}
    best = max(tally, key=tally.__getitem__)
    separator = best if 2 * tally[best] >= max(sum(" " in line for line in texts), 1) else " "
    return separator, _rows(lines, separator)


def _rows(lines: Sequence[Line], separator: str) -> list[TableRow]:
    """A quoted cell may run over several lines, unless some quote is left open."""
    if separator == " ":
        return [(n, [*map(bare, text.split(maxsplit=MAX_COLUMNS))]) for n, text in lines]
    texts = [text[: csv.field_size_limit() - 1] + "\n" for _, text in lines]
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num - 1, cells) for cells in reader]
    except csv.Error:
        rows = [*enumerate(next(csv.reader([t], reader.dialect, strict=False)) for t in texts)]
    return [(lines[at][0], [*map(bare, cells[: MAX_COLUMNS + 1])]) for at, cells in rows]


def _column(rows: Iterable[TableRow], at: int) -> list[str]:
    return [cells[at] if at < len(cells) else "" for _, cells in rows]


def _kind(cell: str) -> str:
    """`date`, `number`, `word` or `phrase`, or nothing for an empty cell."""
    return (found.lastgroup or "") if (found := _KINDS.fullmatch(cell)) else "phrase"
