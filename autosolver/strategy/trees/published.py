"""The games in other solvers' decision trees: in columns, or as nested JSON."""

import json
import re
from collections.abc import Iterator

from autosolver.errors import InputError
from autosolver.game.marks import CORRECT, Board, Marks, Row, is_win
from autosolver.game.words.notation import parse_marks
from autosolver.game.words.text import as_word, fault

Branch = tuple[int, Board]
"""The line on which a game ends, and its rows as the tree states them."""

_COLUMN_MARKS = re.compile(r"([GYB]{2,})(\d{1,3})", re.IGNORECASE)
_WORD_KEYS = ("guess", "word")
"""The keys that are taken to hold the guess, where an object has several texts."""
_JSON_START = re.compile(r"\s*(export\s+default\s*)?(?=\{)")


def stated_branches(text: str) -> Iterator[Branch] | None:
    """The games of a tree in columns or JSON, or None for a text in neither form."""
    if start := _JSON_START.match(text):
        return _nested(text, start.end())
    first = text.split(maxsplit=2)[1:2]
    return _columns(text) if first and _COLUMN_MARKS.fullmatch(first[0]) else None


def _columns(text: str) -> Iterator[Branch]:
    """The games of `salet BBBBB1 courd BBBBY2 ...`. A later line starts where it branches."""
    rows: Board = ()
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        guess = ""
        for token in line.split():
            if not (found := _COLUMN_MARKS.fullmatch(token)):
                if guess:
                    raise fault(number, f"expected marks such as BBYBG2, not {token[:40]!r}")
                guess = as_word(token)
                continue
            depth = int(found[2])
            if not 0 < depth <= len(rows) + bool(guess):
                raise fault(number, f"no guess {depth} comes before {token}")
            rows = (*rows[: depth - 1], Row(guess or rows[depth - 1].guess, found[1].upper()))
            guess = ""
        if guess or not is_win(rows[-1].marks):
            raise fault(number, "it does not end in a win")
        yield number, rows


def _nested(text: str, start: int) -> Iterator[Branch]:
    """The games of `{"guess": "salet", "map": {"10002": "prism", ...}}`, whatever its keys.

    An object's word is its text, and its branches are its object. One with no branch is an answer.
    """
    try:
        root, _ = json.JSONDecoder(object_pairs_hook=tuple).raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise fault(error.lineno, f"it is not valid JSON: {error.msg}") from error
    except RecursionError as error:
        raise fault(1, "it is nested too deeply") from error
    place, line = 0, 1

    def walk(node: object, rows: Board) -> Iterator[Branch]:
        nonlocal place, line
        fields = list(node) if isinstance(node, tuple) else []  # a JSON object is a tuple here
        fields.sort(key=lambda field: field[0] not in _WORD_KEYS)
        guess = next((value for _, value in [*fields, ("", node)] if isinstance(value, str)), "")
        branches = next((value for _, value in fields if isinstance(value, tuple)), ())
        if rows and is_win(rows[-1].marks) and as_word(guess) in ("", rows[-1].guess):
            yield line, rows
        elif not guess or (not branches and any(isinstance(v, list) and v for _, v in fields)):
            raise fault(line, 'expected a word, or an object with a "word" and its "next" ones')
        elif not branches:
            yield line, (*rows, Row(as_word(guess), CORRECT * len(as_word(guess))))
        for marks, child in branches:
            # The parser gives no line numbers, so each key is looked for in the text.
            found = max(text.find(f'"{marks}"', place + 1), place)
            place, line = found, line + text.count("\n", place, found)
            yield from walk(child, (*rows, Row(as_word(guess), _marks(marks, line))))

    return walk(root, ())


def _marks(text: str, line: int) -> Marks:
    try:
        return parse_marks(text)
    except InputError as error:
        raise fault(line, str(error)) from error
