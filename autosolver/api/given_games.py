"""Games as `suggest` and `review` are given them: typed, pictured or recorded."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from autosolver.api.pictured import read_screenshot
from autosolver.errors import InputError
from autosolver.game.marks import Board
from autosolver.game.rules import Mode, Rule, strictest
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.sources import WordSource
from autosolver.lab.review import ReviewedTurn, review_game
from autosolver.storage import IMAGE_SUFFIXES, VIDEO_SUFFIXES

FEWEST_ROWS = 5
"""A board that shows fewer is taken to grow, or to be cropped."""
_PATH = re.compile(r"[^:= ]*/[^:= ]*[ac-fh-wz][^:= ]*", re.IGNORECASE)
"""A slash may also come before marks, or divide numbers."""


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
        """Judges each turn. The arguments add to what the game itself says."""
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
    from autosolver.trace.recording import load_recordings  # it imports the whole bot

    recordings = load_recordings(path)
    played = [each for each in recordings if each.result.boards and all(each.result.boards)]
    if not played:
        raise InputError(f"no game in {path} has a scored row")
    if len(played) < len(recordings):
        note(f"{len(recordings) - len(played)} of the games have no scored row, and are left out")
    for each in played:
        words = each.source if source == WordSource() else source
        yield GivenGame(str(each.folder), each.result.boards, words, Rule.AUTO, each.head.mode)
