"""The terminal: coloured text for people, JSON Lines for programs, and what people type.

Rich is imported on first use, so that `--help` stays quick.
"""

import io
import json
import re
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from autosolver.errors import InputError
from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Marks, Word

if TYPE_CHECKING:
    from rich.console import Console

Styled = tuple[str, str]
"""A piece of text, and its Rich style."""

TILE_STYLES = {
    CORRECT: "bold white on #3f8f4a",
    PRESENT: "bold black on #d9b93c",
    ABSENT: "bold white on #55585c",
}
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def console(stderr: bool = False) -> "Console":
    """A Rich console with no markup, so that words, file names and URLs are printed as they are."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def has_colour() -> bool:
    screen = console()
    return bool(screen.color_system) and not screen.no_color


def say(*parts: str | Styled, stderr: bool = False) -> None:
    """Print a line for people. Whatever a terminal would take for a command is escaped."""
    from rich.text import Text

    line = Text()
    for text, style in ((part, "") if isinstance(part, str) else part for part in parts):
        line.append(_CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text), style)
    console(stderr).print(line)


def warn(message: str, label: str = "note") -> None:
    """Print a note, an error or advice on standard error."""
    say((f"{label}: ", "bold red" if label == "error" else "yellow"), message, stderr=True)


def emit(fields: Mapping[str, object]) -> None:
    """Print one JSON line, at once."""
    sys.stdout.write(json.dumps(fields) + "\n")
    sys.stdout.flush()


def tiles(word: Word | None, marks: Marks) -> list[Styled]:
    """A row in colour, for `say`. Where there is no colour, the marks follow it in letters."""
    pairs = zip(word or "?" * len(marks), marks, strict=True)
    row = [(f" {letter} ", TILE_STYLES[mark]) for letter, mark in pairs]
    return row if has_colour() else [*row, (f" {marks}", "")]


def prepare_input() -> None:
    """Get ready to read typed lines. Bytes in another encoding then make a bad word, no crash."""
    if not sys.stdin:
        raise InputError("this command reads standard input, which is closed")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
