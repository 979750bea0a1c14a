"""Games as `suggest` and `review` are given them: typed, pictured or recorded."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from autosolver.errors import AutosolverError, InputError
from autosolver.game.marks import Board, Row
from autosolver.game.rules import Mode, Rule, strictest
from autosolver.game.words.builtin.arithmetic import DIGITS, EQUATIONS
from autosolver.game.words.builtin.languages import LANGUAGES
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.scripts import written
from autosolver.game.words.sources import WordSource
from autosolver.lab.review import ReviewedTurn, review_game
from autosolver.storage import IMAGE_SUFFIXES, VIDEO_SUFFIXES

FEWEST_ROWS = 5
"""The fewest rows of a whole board. A picture with fewer is taken to be cropped, or to grow."""
_PATH = re.compile(r"[^:= ]*/[^:= ]*[ac-fh-wz][^:= ]*", re.IGNORECASE)
"""What looks like a path. A slash before marks or between numbers does not make one."""


class GivenGame(NamedTuple):
    """A game to review, with the words and rules that it was played by."""

    name: str | None
    boards: Sequence[Board]
    source: WordSource
    rule: Rule
    mode: Mode = Mode.NORMAL
    rows: int | None = None

    def review(
        self, mode: Mode, rows: int | None, lexicon: Lexicon | None = None
    ) -> list[ReviewedTurn]:
        """Judge each turn. The arguments add to what the game itself says."""
        is_listed = bool(lexicon or self.source.allowed)
        lexicon = lexicon or self.source.lexicon(len(self.boards[0][0].guess))
        lexicon.require_length(self.boards[0][0].guess, "guess")
        mode = strictest(mode, self.mode)
        return review_game(self.boards, lexicon, self.rule, mode, rows or self.rows, is_listed)


def names_a_file(game: object) -> bool:
    """Whether a game is given by a path. A bare word is a guess, unless it names a recording."""
    if not isinstance(game, str):
        return isinstance(game, os.PathLike)
    if game.isalpha() and len(game) < 100:
        return any(any(Path(game).glob(f"{folder}events.jsonl")) for folder in ("", "*/"))
    is_like_one = bool(_PATH.fullmatch(game))
    is_like_one |= game.lower().endswith((*IMAGE_SUFFIXES, *VIDEO_SUFFIXES))
    return is_like_one or os.path.exists(game)  # noqa: PTH110 (rows may be too long for a Path)


def read_screenshot(
    path: Path, source: WordSource, profile: str | None, command: str
) -> tuple[tuple[Board, ...], int, int]:
    """The boards in a screenshot, and how many columns and rows each has.

    If any of it is doubtful, raises AutosolverError with the rows to give to `command` instead.
    """
    from autosolver.api.read import Reader  # typed rows need no vision

    reading = Reader(source, profile).read(path)[1]
    words = [word for board in reading.boards for word in board.words]
    lang = _language_of(set("".join(filter(None, words))), source)
    if reading.status != "ok":
        doubt = "; ".join(reading.problems) or reading.status
    elif unread := [b.words.index(None) + 1 for b in reading.boards if None in b.words]:
        doubt = f"the word in row {unread[0]} cannot be read for sure"
    elif lang != source.lang:
        doubt = "its words are in another alphabet"
    else:
        boards = (tuple(Row(word or "", marks) for word, marks in b.scored) for b in reading.boards)
        return tuple(boards), reading.boards[0].columns, reading.boards[0].rows
    if len(reading.boards) != 1 or not words:
        raise AutosolverError(f"{path}: {doubt}. Type the rows instead, as in crane:BYGBB")
    rows = (f"{written(word or 'WORD')}:{marks}" for word, marks in reading.boards[0].scored)
    line = " ".join([command, *["--lang", lang] * (lang != "en"), *rows])
    raise AutosolverError(f"{path}: {doubt}. Check these rows and type them: autosolver {line}")


def _language_of(letters: set[str], source: WordSource) -> str:
    """The source's language if it has half of some letters, or else the first that has them all."""
    if 2 * len(letters - set(source.alphabet)) <= len(letters):
        return source.lang
    codes = (each.code for each in (*LANGUAGES, DIGITS, EQUATIONS) if letters <= set(each.alphabet))
    return next(codes, "CODE")


def games_in(
    path: Path, source: WordSource, rule: Rule, profile: str | None, note: Callable[[str], object]
) -> Iterator[GivenGame]:
    """The game in a screenshot, or those in a folder of recordings.

    A recording brings the lists that it was played with, unless others are given.
    """
    if not path.is_dir():
        boards, _, rows = read_screenshot(path, source, profile, "review")
        if not all(boards):
            raise InputError(f"the game in {path} has no scored rows")
        yield GivenGame(str(path), boards, source, rule, rows=rows if rows >= FEWEST_ROWS else None)
        return
    from autosolver.trace.recording import load_recording, recorded_games  # typed rows need no bot

    recordings = [load_recording(folder) for folder in recorded_games(path)]
    played = [each for each in recordings if each.end.boards and all(each.end.result.boards)]
    if not played:
        raise InputError(f"{path} holds no recording of a game with a scored row")
    if len(played) < len(recordings):
        note(f"{len(recordings) - len(played)} of the games have no scored row, and are left out")
    for each in played:
        words = each.source if source == WordSource() else source
        yield GivenGame(str(each.folder), each.end.result.boards, words, Rule.AUTO, each.head.mode)
