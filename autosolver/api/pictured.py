"""A game given as a screenshot, to the commands that also take it as typed rows."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from autosolver.errors import AutosolverError
from autosolver.game.marks import Board, Row
from autosolver.game.words.scripts import written

if TYPE_CHECKING:
    from autosolver.game.words.sources import WordSource
    from autosolver.vision.reading import Reading


class Pictured(NamedTuple):
    boards: tuple[Board, ...]
    columns: int
    rows: int
    """How many rows a board has, empty ones included."""


def read_screenshot(
    path: Path, source: "WordSource", profile: str | None, command: str
) -> Pictured:
    """The game in a screenshot. If any of it is doubtful, raises with rows to give to `command`."""
    from autosolver.vision.colours.profile import load_profile
    from autosolver.vision.files.clips import read_stills, stills_of

    _, reading = read_stills(stills_of(path), source, load_profile(profile) if profile else None)
    lang = _other_language(reading, source)
    if doubt := _doubt(reading) or (lang and "its words are in another alphabet"):
        option = lang or f" --lang {source.lang}" * (source.lang != "en")
        raise AutosolverError(f"{path}: {doubt}. {_advice(reading, command + option)}")
    boards = tuple(
        tuple(Row(word or "", marks) for word, marks in b.scored) for b in reading.boards
    )
    grid = reading.boards[0].grid
    return Pictured(boards, grid.columns, len(grid.rows))


def _other_language(reading: "Reading", source: "WordSource") -> str:
    """The option for the first language that has the letters, if the source's alphabet has few."""
    from autosolver.game.words.builtin.arithmetic import DIGITS, EQUATIONS
    from autosolver.game.words.builtin.languages import LANGUAGES

    letters = {letter for board in reading.boards for word in board.words for letter in word or ""}
    if 2 * len(letters - set(source.alphabet)) <= len(letters):
        return ""
    codes = (each.code for each in (*LANGUAGES, DIGITS, EQUATIONS) if letters <= set(each.alphabet))
    return f" --lang {next(codes, 'CODE')}"


def _doubt(reading: "Reading") -> str | None:
    from autosolver.vision.reading import Status

    if reading.status != Status.OK:
        return "; ".join(reading.problems) or reading.status.value
    for board in reading.boards:
        if None in board.words:
            return f"the word in row {board.words.index(None) + 1} cannot be read for sure"
    return None


def _advice(reading: "Reading", command: str) -> str:
    if len(reading.boards) != 1 or not reading.boards[0].marks:
        return "Type the rows instead, as in crane:BYGBB"
    rows = " ".join(
        f"{written(word or 'WORD')}:{marks}" for word, marks in reading.boards[0].scored
    )
    return f"Check these rows and type them: autosolver {command} {rows}"
