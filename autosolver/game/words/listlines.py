"""The lines of a word list: comments and decoration taken off, and headings told from words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.text import as_word, quoted

MAX_WORD_LENGTH = 100
MAX_HEADING_LINES = 10
SAMPLE_LINES = 200

WORD_NAMES = frozenset(
    """word words wordlist answer answers solution solutions guess guesses allowed term lemma entry
    token spelling mot mots wort wörter palabra palabras palavra palavras parola parole paraula
    слово слова""".split()  # noqa: SIM905
)
"""What the heading of a column of words is called."""

_COMMENT = re.compile(r'(?:^"?|(?<=\s))(?:#|//).*|^"?sep=.*|(?<=\w) \([^\W\d][^()]*+\)')
_BULLET = re.compile(r"(?:(?:[-*+•·–>]|\d+[.)])\s+)+(?=[^\d\s])|\d+[.)](?=[^\W\d])")
_DECORATION = " \t,;|:-=*_~+•·–—.\"'`[](){}"
_SEPARATORS = re.compile(r"[\s,;|]+")
_WRAPPING = "\"'`«»[]{}"
_MARKED_UP = re.compile(r"[*_~(]*+([^\W\d_]++)[*_~).:!?]*")


class Line(NamedTuple):
    number: int
    text: str

    def fault(self, cause: str) -> InputError:
        return InputError(f"line {self.number}: {cause}")


def content_lines(text: str) -> list[Line]:
    """The lines that hold more than comments, rules, and headings that end in a colon."""
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.isalpha():
            line = _COMMENT.sub("", line).strip(" ")
            line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
            if not line.strip(_DECORATION) or line.rstrip(' \t,;*"').endswith(":"):
                continue
        lines.append(Line(number, line))
    return lines


def bare(cell: str) -> str:
    """A word without the quotes, emphasis or full stop around it."""
    cell = cell.strip().strip(_WRAPPING).strip()
    if cell.isalnum():
        return cell
    if marked := _MARKED_UP.fullmatch(cell):
        return marked[1].strip(_WRAPPING)
    return cell if cell.strip(_DECORATION) else ""


def tokens(line: Line) -> list[str]:
    """The words of a line, in their own letter case."""
    if line.text.isalpha():
        return [line.text]
    return [token for token in map(bare, _SEPARATORS.split(line.text)) if token]


def checked_word(text: str, is_turkic: bool) -> Word:
    word = as_word(text, is_turkic)
    if len(word) > MAX_WORD_LENGTH:
        raise InputError(f"{quoted(word)} is over the limit of {MAX_WORD_LENGTH} letters")
    if not word.isalpha() and (" " in word or "\ufffd" in word or not word.isprintable()):
        raise InputError(f"{quoted(word)} is not one word, or has lost a letter")
    return word


def without_headings(lines: Sequence[Line]) -> Sequence[Line]:
    """A plain list without the title and the header above it."""
    start = 0
    while start < MAX_HEADING_LINES and _is_heading(lines[start : start + SAMPLE_LINES]):
        start += 1
        if lines[start - 1].text.lower() in WORD_NAMES:  # the words follow their header
            break
    first, *rest = lines[start:]
    label, colon, words = first.text.partition(": ")
    if colon and WORD_NAMES.intersection(label.lower().split()):
        first = first._replace(text=words)
    return [first, *rest]


class _Body(NamedTuple):
    """The lines some way below a possible heading, which show what the list is like."""

    lines: list[list[str]]
    words: list[str]
    lengths: set[int]

    def fits(self, words: list[str]) -> bool:
        return all(len(word) in self.lengths for word in words)

    def differs_in_case(self, word: str) -> bool:
        def style(text: str) -> tuple[bool, bool]:
            return text[0].isupper(), text.isupper()

        return all(style(other) != style(word) for other in self.words)


def _is_heading(lines: Sequence[Line]) -> bool:
    """Whether the first of these lines is one."""
    line, below = lines[0], [tokens(other) for other in lines[1:]]
    body_lines = below[min(len(below) // 2, MAX_HEADING_LINES) :]
    body_words = [word for words in body_lines for word in words]
    words = tokens(line)
    if not body_words or not words:
        return bool(body_words)
    body = _Body(body_lines, body_words, set(map(len, body_words)))
    if len(words) == 1:
        return _is_header(words[0], [word.lower() for row in below for word in row], body)
    return _is_title(line, body, is_set_apart=lines[1].number > line.number + 1)


def _is_header(word: str, following: list[str], body: _Body) -> bool:
    name = word.lower()
    if word.isdecimal():  # the number of words
        return all(other.isalpha() for other in body.words)
    if name not in WORD_NAMES:
        return len(body.lengths) == 1 and not body.fits([word]) and body.differs_in_case(word)
    if body.differs_in_case(word) or not body.fits([word]):
        return True
    is_sorted = following == sorted(following)
    if is_sorted and name <= following[0]:
        return False
    return name in ("word", "words") or (is_sorted and len(following) >= MAX_HEADING_LINES)


def _is_title(line: Line, body: _Body, is_set_apart: bool) -> bool:
    words = tokens(line)
    is_column = all(len(row) == 1 for row in body.lines)
    is_phrase = not re.search(r"[,;|\t]", line.text.strip(_DECORATION))
    is_capitalised = is_phrase and body.differs_in_case(words[0])
    is_named = bool(WORD_NAMES.intersection(word.lower() for word in words))
    if is_capitalised and (is_named or is_set_apart):
        return True
    if (body.fits(words) and len(body.lengths) == 1) or not (is_column or len(body.lengths) == 1):
        return False
    if is_capitalised or (is_phrase and (is_named or (is_column and is_set_apart))):
        return True
    if is_phrase and is_column and len(body.lengths) == 1 and len(body.lines) > 1:
        raise line.fault(
            f"{quoted(line.text)} could be a title or words. "
            "Put # before a title, or give each word its own line"
        )
    return False
