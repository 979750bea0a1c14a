"""Printing: coloured text for people, JSON Lines for programs.

Rich is imported on first use, so that `--help` stays quick. Its markup is off everywhere: words,
file names and URLs are printed as they are, and style comes only from `Text` objects.
"""

import json
import re
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Marks, Word

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

TILE_STYLES = {
    CORRECT: "bold white on #3f8f4a",
    PRESENT: "bold black on #d9b93c",
    ABSENT: "bold white on #55585c",
}
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def emit(fields: Mapping[str, object]) -> None:
    """Print one JSON line, at once."""
    sys.stdout.write(json.dumps(fields) + "\n")
    sys.stdout.flush()


def printable(text: object) -> str:
    """With escapes in place of what a terminal would take for commands."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(text))


def warn(message: str, label: str = "note") -> None:
    from rich.text import Text

    style = "bold red" if label == "error" else "yellow"
    console(stderr=True).print(Text.assemble((f"{label}: ", style), printable(message)))


def tiles(word: Word | None, marks: Marks) -> "Text":
    """A row in colour. Where there is no colour, the marks follow it in letters."""
    from rich.text import Text

    letters = word or "?" * len(marks)
    pairs = zip(letters, marks, strict=True)
    row = Text.assemble(*((f" {letter} ", TILE_STYLES[mark]) for letter, mark in pairs))
    screen = console()
    return row if screen.color_system and not screen.no_color else row.append(f" {marks}")
