"""Word lists that are read line by line: plain ones and Hunspell dictionaries."""

import contextlib
import math
import re
from collections.abc import Iterator, Sequence

from autosolver.game.words.text import fault, note, quoted

NumberedLine = tuple[int, str]
"""A line's number and its text."""
ListedWord = tuple[int, str, float | None]
"""A line's number, or 0 where it is not known; a word as it is written; and its count."""

MAX_HEADING_LINES = 10
SAMPLE_LINES = 200
"""The lines that are looked at to find a list's form."""
WORD_NAMES = frozenset(
    """word words wordlist answer answers solution solutions guess guesses allowed term lemma entry
    token spelling mot mots wort wörter palabra palabras palavra palavras parola parole paraula
    слово слова""".split()  # noqa: SIM905
)
"""What the heading of a column of words is called."""
_NO_COUNT = ("", "-", "n/a", "#n/a", "na", "nan", "null", "none", "true")

_COMMENT = re.compile(r'(?:^"?|(?<=\s))(?:#|//).*|^"?sep=.*|(?<=\w) \([^\W\d][^()]*+\)')
_LABEL = re.compile(r"(?i)\A\s*[\w ]{0,40}(?:words|answers|guesses|allowed|list): (?=\D)")
_BULLET = re.compile(r"^(?:(?:(?:[-*+•·–>]|\d+[.)])\s+)+(?=[^\d\s])|\d+[.)](?=[^\W\d]))")
_DECORATION = " \t,;|:-=*_~+•·–—.\"'`[](){}"
_MARKED_UP = re.compile(r"[*_~(]*+([^\W\d_]++)[*_~).:!?]*")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?"
_DATE = rf"(?:{_MONTH} +{_DAY}|{_DAY}[ -]{_MONTH})(?:,?[ -]\d{{4}})?"
_CELLS = {
    re.compile(rf"(?i)\b{_WEEKDAY}{_DATE}(?!\w)"): "2000-01-01",
    re.compile(r"(?i)(?:\b(?:day|wordle|puzzle|game|no)\.? ?#?|#)\d++(?:,\d{3})?:?"): "",
    re.compile(r"(?<=\w) [-–—] "): "\t",
}
"""A date, a game's number and a dash between columns, each with what a table has in its place."""


def content_lines(text: str) -> Iterator[NumberedLine]:
    """The lines that hold more than comments, rules and labels, with any dates as plain cells."""
    sample = [line[:200] for line in text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES] if line.strip()]
    for part, cell in _CELLS.items():
        if 2 * sum(bool(part.search(line)) for line in sample) > max(len(sample), 2):
            text = part.sub(cell, text)
    for number, line in enumerate(_LABEL.sub("", text).split("\n"), 1):
        line = line if line.isalpha() else _BULLET.sub("", _COMMENT.sub("", line).strip(" "))
        if line.strip(_DECORATION) and not line.rstrip(' \t,;*"').endswith(":"):
            yield number, line


def undecorated(cell: str) -> str:
    """A word without the quotes, emphasis or full stop around it."""
    cell = cell.strip().strip("\"'`«»[]{}").strip()
    if marked := _MARKED_UP.fullmatch(cell):
        return marked[1]
    return cell if cell.strip(_DECORATION) else ""


def case_of(word: str) -> tuple[bool, bool]:
    """A word's case, as a key: lower case, capitals and capitalised words each have their own."""
    return word[0].isupper(), word.isupper()


def as_count(number: str, line: int, written: str) -> float | None:
    """A count, or None if it is left out. The line and the text as written are for messages."""
    if number.lower() in _NO_COUNT:
        return None
    with contextlib.suppress(ValueError):
        if 0 <= float(number) < math.inf:
            return float(number)
    raise fault(line, f"{quoted(written)} is not a count: it must be a number, 0 or more")


def below_headings(rows: list[list[str]]) -> list[list[str]]:
    """The rows that are too far down to be a title or a header."""
    return rows[min(len(rows) // 2, MAX_HEADING_LINES) :]


def note_headings(lines: Sequence[NumberedLine]) -> None:
    for number, line in lines:
        note("line %d, %s, is taken for a heading", number, quoted(line))


def hunspell_stems(text: str) -> list[ListedWord] | None:
    """The stems of a dictionary: its size, and then lines such as `crane/SM`."""
    if not (re.match(r"\s*\d+[ \t]*(#.*)?\n", text) and re.search(r"(?m)^[^\W\d_]+/\S", text)):
        return None
    stems = [re.split(r"/|\t|#| +\w\w:", line)[0].rstrip() for line in text.lstrip().split("\n")]
    kept = [stem for stem in stems if re.fullmatch(r"[^\d\s!-/:-@]+", stem)]
    if left_out := sum(map(bool, stems[1:])) - len(kept):
        note("stems with digits, spaces or punctuation are left out: %d", left_out)
    return [(0, stem, None) for stem in kept]


def plain_words(text: str) -> list[ListedWord]:
    """The words between spaces and other separators, below any title and header."""
    lines, start = list(content_lines(text)), 0
    while lines and start < MAX_HEADING_LINES and _is_heading(lines[start : start + SAMPLE_LINES]):
        start += 1
        if lines[start - 1][1].lower() in WORD_NAMES:  # the words follow their header
            break
    note_headings(lines[:start])
    entries: list[ListedWord] = [(n, w, None) for n, line in lines[start:] for w in _words(line)]
    numbers = [(number, word) for number, word, _ in entries if re.fullmatch(r"[\d()./-]+", word)]
    if numbers and 2 * sum(word.isalpha() for _, word, _ in entries) >= len(entries):
        advice = "For counts, write word,count on each line"
        raise fault(numbers[0][0], f"{quoted(numbers[0][1])} is a number among words. {advice}")
    return entries


def _words(line: str) -> list[str]:
    if line.isalpha():
        return [line]
    return [*filter(None, map(undecorated, re.split(r"[\s,;|]+", line)))]


def _is_heading(lines: Sequence[NumberedLine]) -> bool:
    """Whether the first line is a title or a header, by how it differs from those well below."""
    (number, text), (words, *below) = lines[0], (_words(line) for _, line in lines)
    rows = below_headings(below)
    body = [word for row in rows for word in row]
    if not body or not words:
        return bool(body)
    lengths, cases = set(map(len, body)), set(map(case_of, body))
    is_even, is_column = len(lengths) == 1, all(len(row) == 1 for row in rows)
    odd_length = not lengths.issuperset(map(len, words))
    odd_case = case_of(words[0]) not in cases
    is_named = not WORD_NAMES.isdisjoint(map(str.lower, words))
    is_apart = lines[1][0] > number + 1
    if len(words) == 1:
        if words[0].isdecimal():  # the number of words
            return all(map(str.isalpha, body))
        if words[0].isalpha() and len(body) > 1 and all(map(str.isdecimal, body)):
            return True
        if is_named:  # `guess` and `words` are words too, but not above their place in the order
            is_sorted = words[0].startswith("word") or (body[9:] and body == sorted(body))
            return odd_case or odd_length or is_apart or bool(is_sorted and words[0] > body[0])
        return is_even and odd_length and odd_case
    if not any(" " in cell.strip() for cell in re.split(r"[,;|\t]", text)):  # a title has spaces
        return False
    is_misfit = odd_length if is_even else is_column
    is_title = odd_case or is_named or (is_column and is_apart)
    if is_misfit and not is_title and is_column and is_even and len(rows) > 1:
        advice = "Put # before a title, or give each word its own line"
        raise fault(number, f"{quoted(text)} could be a title or words. {advice}")
    return is_title if is_misfit else odd_case and (is_named or is_apart)
