"""Word lists that are read line by line: plain ones, Hunspell dictionaries and dated answers."""

import math
import re
from collections.abc import Iterator, Sequence

from autosolver.game.words.text import fault, quoted

Line = tuple[int, str]
"""A line's number and its text."""
ListedWord = tuple[int, str, float | None]
"""A line's number, or 0 where it is not known; a word as it is written; and its count."""

MAX_HEADING_LINES = 10
SAMPLE_LINES = 200
"""Enough to show a list's form."""
WORD_NAMES = frozenset(
    """word words wordlist answer answers solution solutions guess guesses allowed term lemma entry
    token spelling mot mots wort wörter palabra palabras palavra palavras parola parole paraula
    слово слова""".split()  # noqa: SIM905
)
"""What the heading of a column of words is called."""
NO_COUNT = ("", "-", "n/a", "#n/a", "na", "nan", "null", "none", "true")

_COMMENT = re.compile(r'(?:^"?|(?<=\s))(?:#|//).*|^"?sep=.*|(?<=\w) \([^\W\d][^()]*+\)')
_BULLET = re.compile(r"^(?:(?:(?:[-*+•·–>]|\d+[.)])\s+)+(?=[^\d\s])|\d+[.)](?=[^\W\d]))")
_DECORATION = " \t,;|:-=*_~+•·–—.\"'`[](){}"
_MARKED_UP = re.compile(r"[*_~(]*+([^\W\d_]++)[*_~).:!?]*")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?"
_DATES = (
    rf"(?:{_MONTH} +{_DAY}|{_DAY}[ -]{_MONTH}),?[ -]\d{{4}}",
    r"\d{1,4}(?P<mark>[-/.])\d\d?(?P=mark)\d{1,4}",
    rf"{_MONTH} +{_DAY}|{_DAY} {_MONTH}",
)
_NUMBERING = r"(?i)\b(?:day|wordle|puzzle|game|no)\.? ?#?\d[\d,]*+"
_LETTERS = r"[^\W\d_]+"


def content_lines(text: str) -> Iterator[Line]:
    """The lines that hold more than comments, rules, and headings that end in a colon."""
    for number, line in enumerate(text.split("\n"), 1):
        line = line if line.isalpha() else _BULLET.sub("", _COMMENT.sub("", line).strip(" "))
        if line.strip(_DECORATION) and not line.rstrip(' \t,;*"').endswith(":"):
            yield number, line


def bare(cell: str) -> str:
    """A word without the quotes, emphasis or full stop around it."""
    cell = cell.strip().strip("\"'`«»[]{}").strip()
    if marked := _MARKED_UP.fullmatch(cell):
        return marked[1]
    return cell if cell.strip(_DECORATION) else ""


def case_of(word: str) -> tuple[bool, bool]:
    """Equal for words that are both in lower case, in capitals, or capitalised."""
    return word[0].isupper(), word.isupper()


def as_count(text: str) -> float | None:
    """None for a count that is left out. Raises ValueError if the text is no count."""
    if text.lower() in NO_COUNT:
        return None
    if not 0 <= float(text) < math.inf:
        raise ValueError
    return float(text)


def hunspell_stems(text: str) -> list[ListedWord] | None:
    """The stems of a dictionary: its size, and then lines such as `crane/SM`."""
    if not (re.match(r"\s*\d+[ \t]*(#.*)?\n", text) and re.search(rf"(?m)^{_LETTERS}+/\S", text)):
        return None
    stems = (re.split(r"/|\t| +\w\w:", line)[0].rstrip() for line in text.split("\n"))
    return [(n, s, None) for n, s in enumerate(stems, 1) if re.fullmatch(r"[^\d\s!-/:-@]+", s)]


def dated_words(text: str) -> list[ListedWord] | None:
    """The one word beside each date, where most lines have a date."""
    sample = [line for line in text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES] if line.strip()]
    dates = (re.compile(rf"(?i)\b{_WEEKDAY}(?:{date})\b") for date in _DATES)
    usual = (d for d in dates if 2 * sum(bool(d.search(s[:200])) for s in sample) > len(sample))
    if not (date := next(usual, None)):
        return None
    entries: list[ListedWord] = []
    for number, line in enumerate(text.split("\n"), 1):
        rest, is_dated = date.subn(" ", re.sub(r"^\s*(#\D|//).*", "", line), count=1)
        words = re.findall(_LETTERS, re.sub(_NUMBERING, " ", rest))
        if is_dated and len(words) != 1:
            return None
        if is_dated or (entries and rest.strip().isalpha()):
            entries.append((number, words[0], None))
    # The date of an export may stand apart above the list, beside a word of another length.
    is_apart = len(entries) > 2 and entries[1][0] > entries[0][0] + 1
    lengths = {len(word) for _, word, _ in entries[1:]}
    has_title = is_apart and len(lengths) == 1 and len(entries[0][1]) not in lengths
    return entries[has_title:] or None


def plain_words(text: str) -> list[ListedWord]:
    """The words between spaces and other separators, below any title and header."""
    lines, start = list(content_lines(text)), 0
    while lines and start < MAX_HEADING_LINES and _is_heading(lines[start : start + SAMPLE_LINES]):
        start += 1
        if lines[start - 1][1].lower() in WORD_NAMES:  # the words follow their header
            break
    for number, first in lines[start : start + 1]:  # as in "Words: crane, slate"
        label, colon, rest = first.partition(": ")
        if colon and WORD_NAMES.intersection(label.lower().split()):
            lines[start] = number, rest
    entries: list[ListedWord] = [
        (n, word, None) for n, line in lines[start:] for word in _words(line)
    ]
    numbers = [(number, word) for number, word, _ in entries if word.strip("().").isdecimal()]
    if numbers and 2 * sum(word.isalpha() for _, word, _ in entries) >= len(entries):
        advice = "For counts, write word,count on each line"
        raise fault(numbers[0][0], f"{quoted(numbers[0][1])} is a number among words. {advice}")
    return entries


def _words(line: str) -> list[str]:
    return [line] if line.isalpha() else [*filter(None, map(bare, re.split(r"[\s,;|]+", line)))]


def _is_heading(lines: Sequence[Line]) -> bool:
    """Whether the first line is a title or a header, by how it differs from those well below."""
    (number, text), (words, *below) = lines[0], (_words(line) for _, line in lines)
    rows = below[min(len(below) // 2, MAX_HEADING_LINES) :]
    body = [word for row in rows for word in row]
    if not body or not words:
        return bool(body)
    lengths, cases = set(map(len, body)), set(map(case_of, body))
    is_even, is_column = len(lengths) == 1, all(len(row) == 1 for row in rows)
    odd_length = not lengths.issuperset(map(len, words))
    odd_case = case_of(words[0]) not in cases
    is_named = not WORD_NAMES.isdisjoint(map(str.lower, words))
    if len(words) == 1:
        if words[0].isdecimal():  # the number of words
            return all(map(str.isalpha, body))
        if is_named:
            return odd_case or odd_length or _is_out_of_place(words[0].lower(), below)
        return is_even and odd_length and odd_case
    if re.search(r"[,;|\t]", text.strip(_DECORATION)):
        return False
    is_apart, is_misfit = lines[1][0] > number + 1, odd_length if is_even else is_column
    is_title = odd_case or is_named or (is_column and is_apart)
    if is_misfit and not is_title and is_column and is_even and len(rows) > 1:
        advice = "Put # before a title, or give each word its own line"
        raise fault(number, f"{quoted(text)} could be a title or words. {advice}")
    return is_title if is_misfit else odd_case and (is_named or is_apart)


def _is_out_of_place(name: str, below: list[list[str]]) -> bool:
    """Whether a name such as `guess`, which looks like the words below it, is their header."""
    words = [word.lower() for row in below for word in row]
    if words != sorted(words):
        return name in ("word", "words")
    return name > words[0] and (name in ("word", "words") or len(words) >= MAX_HEADING_LINES)
