"""Word lists that are tables: which column holds the words, and which their counts."""

import csv
import math
import re
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from statistics import mode

from autosolver.errors import InputError
from autosolver.game.words.lists.lines import (
    MAX_HEADING_LINES,
    SAMPLE_LINES,
    WORD_NAMES,
    ListedWord,
    NumberedLine,
    as_count,
    below_headings,
    case_of,
    content_lines,
    note_headings,
    undecorated,
)
from autosolver.game.words.text import fault, quoted

Cells = list[str]

MAX_COLUMNS = 50
"""The most cells in a table's row. A longer row is a line of words."""

_COUNT_NAME = re.compile(
    r"\b(counts?|fr[eé][qc]\w*|weights?|occurrences|prob\w*|score|n|anzahl|häufigkeit|частота)\b"
)
_OTHER_NAME = re.compile(
    r"rank|id|index|no|number|day|date|year|length|level|notes?|remarks?|comments?|pos|type"
    r"|definition|meaning|hint|clue|theme"
)
_FIGURES = {"number", "date"}
_NO_FIGURE = r"(?i)(?!(?:na|nan|null|none|inf)$)[^\W\d]+"
_KINDS = re.compile(
    r"|#?n/a"
    r"|(?P<date>\(?\d{1,4}(?P<mark>[-/.])\d\d?(?P=mark)\d{1,4}(?:[T ]\d\d?:.+)?\)?:?)"
    r"|(?P<number>[-+]?(?=[.,]?\d)[\d.,]*+(?:[ ']\d{3}[\d.,]*+)*+(?:e[-+]?\d+)? ?%?)"
    r"|(?P<word>[^\s,;]+)",
    re.IGNORECASE,
)


def table_entries(text: str, name: str = "") -> list[ListedWord] | None:
    """One column of a table, with its counts. `name` picks it, by its heading or its number."""
    content = content_lines(text)
    lines = list(islice(content, SAMPLE_LINES))
    separator, picked = _separator(lines), _name(name)
    rows = [cells for _, cells in _rows(lines, separator)]
    # The body starts below a known header, or else below the rows that differ from it.
    top = enumerate(rows[:MAX_HEADING_LINES], 1)
    start = next((at for at, row in top if _is_header(row, separator)), 0)
    body = rows[start:] if start else below_headings(rows)
    kinds = _column_kinds(body)
    if not (start or picked or _is_table(rows, kinds, separator)):
        return None
    data = (at for at, row in enumerate(rows) if not _is_heading(row, body, kinds, picked))
    start = start or next(data, 0)
    names = dict(enumerate(map(_name, rows[start - 1]))) if start else {}
    note_headings(lines[: start - any(name in WORD_NAMES for name in names.values())])
    if not body or (words := _word_column(rows[start:], kinds, names, picked)) is None:
        return []
    if len(counts := _count_columns(rows[start:], kinds, names, words)) > 1:
        raise fault(lines[start][0], "it is not clear which number is the count: add a header")
    return _entries(_rows([*lines, *content], separator)[start:], separator, words, counts)


def _name(cell: str) -> str:
    return cell.lower().replace("_", " ")


def _is_other(name: str) -> bool:
    """Whether a heading names counts, ranks, notes or the like, and so no words."""
    return bool(_COUNT_NAME.search(name) or _OTHER_NAME.fullmatch(name))


def _is_header(row: Cells, separator: str) -> bool:
    """Whether a row has known headings. `guess` and `count` may also be words of a list."""
    names = [_name(cell) for cell in row if cell]
    known = [name for name in names if name in WORD_NAMES or _is_other(name)]
    is_known = 2 * len(known) >= max(len(names), 3) or (separator != " " and names[:1] == ["word"])
    is_plain_list = len(names) > 2 and len({*map(len, names)}) == 1
    return is_known and 1 < len(names) <= MAX_COLUMNS and not is_plain_list


def _column_kinds(rows: Sequence[Cells]) -> dict[int, str]:
    """The usual kind of cell in each column that is not empty. The lowest row breaks a tie."""
    width = mode(map(len, rows[::-1])) if rows else 0
    columns = ([*filter(None, map(_kind, _column(rows[::-1], at)))] for at in range(width))
    return {at: mode(kinds) for at, kinds in enumerate(columns) if kinds}


def _is_table(rows: Sequence[Cells], kinds: dict[int, str], separator: str) -> bool:
    """Whether rows have columns that differ, and are not just a list in short lines."""
    grid = [row for row in rows if sum(map(bool, row)) > 1]
    cells = [cell for row in grid for cell in row if cell]
    if not (grid and 1 < len(kinds) <= MAX_COLUMNS):
        return False
    is_uneven = len(grid) > 1 and len({*map(len, cells)}) > 1
    if _FIGURES & {*kinds.values()}:  # `1234` may be a word, as it is beside `ab12`
        return is_uneven or {c.isalpha() for c in cells if _kind(c) == "word"} == {True}
    # With words alone, rows must be alike in width, and a column must repeat or cells differ.
    repeats = len(grid) > 2 and any(2 * len({*_column(grid, at)}) <= len(grid) for at in kinds)
    widths = {*map(len, rows[rows.index(grid[0]) :])}
    is_full = len(grid) > 1 and len(widths) == 1 and any(row[-1] for row in grid)
    return is_full and (repeats or (separator != " " and (is_uneven or "words" in grid[0])))


def _is_heading(row: Cells, body: Sequence[Cells], kinds: dict[int, str], picked: str) -> bool:
    """Whether a row at the top is a title or a header, by how it differs from the body."""
    figures = _column([row], *(at for at in kinds if kinds[at] in _FIGURES))
    words = [cell for cells in body for cell in cells if _kind(cell) == "word"]
    first = next((cell for cell in row if _kind(cell) in ("word", "phrase")), "")
    odd_case = bool(first) and case_of(first) not in map(case_of, words)
    if figures and _FIGURES.issuperset(map(_kind, figures)):  # it has figures where the body does
        return odd_case and len(first) not in map(len, words)
    is_named = any(name in WORD_NAMES or name == picked for name in map(_name, filter(None, row)))
    return odd_case or is_named or any(re.fullmatch(_NO_FIGURE, cell) for cell in figures)


def _word_column(
    rows: Sequence[Cells], kinds: dict[int, str], names: dict[int, str], picked: str
) -> int | None:
    """The column that is picked, or named for words, or the only one of varied words by numbers."""
    free = [at for at in kinds if not _is_other(names.get(at, ""))]
    texts = {at: len({*_column(rows, at)}) for at in free if kinds[at] == "word"}
    among = [at for at in names if names[at] in WORD_NAMES]
    if picked:
        among = [at for at in kinds if picked in (names.get(at), str(at + 1))]
    elif not among and not texts:  # words of digits, or none
        return 0 if 0 in free and min(map(len, _column(rows, 0))) > 2 else None
    elif not among:
        varied = [at for at in texts if 2 * texts[at] > max(texts.values())]
        among = varied if _FIGURES & {*kinds.values()} else free
    if len(among) != 1:
        heads = ", ".join(quoted(head) for head in names.values() or rows[0] if head)
        advice = "Pick that of the words, as FILE#HEADING, or as FILE#1 if there is no header"
        raise InputError(f"it is a table whose columns begin {heads}. {advice}")
    return among[0]


def _count_columns(
    rows: Sequence[Cells], kinds: dict[int, str], names: dict[int, str], words: int
) -> list[int]:
    """The first column that is named for counts, or else those of numbers that are no ranks."""
    numbers = {at: names.get(at, "") for at in kinds if kinds[at] == "number" and at != words}
    named = [at for at in numbers if _COUNT_NAME.search(numbers[at])]
    if named or "date" in kinds.values():
        return named[:1]
    unnamed = [at for at in numbers if not _is_other(numbers[at])]
    return [at for at in unnamed if at > words or not _is_numbering(_column(rows, at))]


def _is_numbering(cells: Cells) -> bool:
    return {a.isdecimal() and b == str(int(a[:9]) + 1) for a, b in pairwise(cells)} == {True}


def _entries(
    rows: Sequence[tuple[int, Cells]], separator: str, words: int, counts: list[int]
) -> list[ListedWord]:
    """The words of a table's body, with the first column of `counts`, and without any totals."""
    for line, cells in rows:
        is_wide = separator == " " and len(cells) > max(len(rows[0][1]), 2)
        if is_wide or (len(cells) <= words and "word" in map(_kind, cells)):
            raise fault(line, f"{quoted(' '.join(cells))} has other columns than the first row")
    rows = [(line, cells) for line, cells in rows if any(cells[words : words + 1])]
    lines, body = [line for line, _ in rows], [cells for _, cells in rows]
    numbers = _counts(lines, _column(body, counts[0])) if counts else [None] * len(rows)
    entries = list(zip(lines, _column(body, words), numbers, strict=True))
    is_total = entries[2:] and re.fullmatch(r"(?i)(grand )?total|sum", entries[-1][1])
    adds_up = is_total and math.isclose(sum(filter(None, numbers[:-1])), numbers[-1] or -1)
    return entries[:-1] if adds_up else entries


def _counts(lines: list[int], cells: Cells) -> list[float | None]:
    """A column as numbers. All of it decides between a decimal point and a decimal comma."""
    marked = [cell for cell in cells if "." in cell or "," in cell]
    sure = (c for c in marked if not re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", c))
    marks = re.findall("[.,]", next(sure, ""))
    if not marks and marked and "." in marked[0] and any(map(str.isdecimal, cells)):
        advice = "Leave out thousands separators, or give every count a decimal point"
        line = lines[cells.index(marked[0])]
        raise fault(line, f"{quoted(marked[0])} could be a fraction or thousands. {advice}")
    has_comma = marks[-2:] in ([","], [".", ","], [".", "."])
    plain = str.maketrans(",", ".", " '%.") if has_comma else str.maketrans("", "", " '%,")
    return [as_count(cell.translate(plain), n, cell) for n, cell in zip(lines, cells, strict=True)]


def _separator(lines: Sequence[NumberedLine]) -> str:
    """The separator that most lines have."""
    # A comma between digits is no separator in a line that has spaces.
    texts = [re.sub(r"(?<=\d),(?=\d)", "", t) if " " in t else t for _, t in lines]
    tally = {mark: sum(mark in line.strip() for line in texts) for mark in "\t;|,:"}
    best = max(tally, key=tally.__getitem__)
    return best if 2 * tally[best] >= max(sum(" " in line for line in texts), 1) else " "


def _rows(lines: Sequence[NumberedLine], separator: str) -> list[tuple[int, Cells]]:
    """Each row's line number and cells. A quoted cell may span lines, if no quote is left open."""
    if separator == " ":
        return [(n, [*map(undecorated, text.split(maxsplit=MAX_COLUMNS))]) for n, text in lines]
    texts = [text[: csv.field_size_limit() - 1] + "\n" for _, text in lines]
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num - 1, cells) for cells in reader]
    except csv.Error:
        rows = [*enumerate(next(csv.reader([t], reader.dialect, strict=False)) for t in texts)]
    return [(lines[at][0], [*map(undecorated, cells[: MAX_COLUMNS + 1])]) for at, cells in rows]


def _column(rows: Iterable[Cells], *places: int) -> Cells:
    return [cells[at] if at < len(cells) else "" for cells in rows for at in places]


def _kind(cell: str) -> str:
    """A cell's kind: `date`, `number`, `word` or `phrase`, or nothing if it is empty."""
    return (found.lastgroup or "") if (found := _KINDS.fullmatch(cell)) else "phrase"
