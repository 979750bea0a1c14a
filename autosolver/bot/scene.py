"""One frame with its boards, and which of their rows is the new one.

Rows are told apart by their letters and not by their places, since boards grow, move and scroll.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np

from autosolver.vision.boards.tiles import Tile, Tiles, read_tiles
from autosolver.vision.geometry import Box, Frame, Grid
from autosolver.vision.text.glyphs import likeness

TileRow = tuple[Tile, ...]

SAME_ROW = 0.85
"""The likeness from which a row may be one that was seen before."""
_PART_HIDDEN = 0.1
"""What a row loses for a hidden tile, since that may be the one letter in which it differs."""


@dataclass(frozen=True, eq=False)
class Scene:
    """`known` has, for each board, the rows that are accounted for: scored ones, and decoys."""

    frame: Frame
    boards: tuple[Grid, ...] = ()
    known: tuple[tuple[TileRow, ...], ...] = ()

    @cached_property
    def looks(self) -> tuple[Tiles, ...]:
        return tuple(read_tiles(self.frame, board) for board in self.boards)

    def find(self, board: int, wanted: TileRow) -> TileRow | None:
        """How a row that was seen before looks now, if any of it shows."""
        return _likest(self.looks[board] if board < len(self.boards) else (), wanted)

    def draft(self, board: int) -> TileRow:
        """The unknown row with the most letters: the guess, while it is typed and once scored."""
        return self._drafts[board] if board < len(self.boards) else ()

    def unknown_rows(self, board: int) -> list[TileRow]:
        return self._unknown[board] if board < len(self.boards) else []

    def next_row(self, board: int) -> TileRow:
        """The topmost unknown row, which is where most sites put the next guess."""
        return next(iter(self.unknown_rows(board)), ())

    def cursor_tile(self) -> Box | None:
        """Where a person would click to go on typing: the last letter, or else the first tile."""
        if not (self.boards and (row := self.next_row(0))):
            return None
        index = next(index for index, other in enumerate(self.looks[0]) if other is row)
        return self.boards[0].rows[index][max(letter_count(row) - 1, 0)]

    @cached_property
    def _drafts(self) -> tuple[TileRow, ...]:
        return tuple(max(rows, key=letter_count, default=()) for rows in self._unknown)

    @cached_property
    def _unknown(self) -> tuple[list[TileRow], ...]:
        """Each known row accounts for one row only, so a guess much like it is still new."""
        unknown = []
        for board, rows in enumerate(self.looks):
            left = list(rows)
            for known in self._known(board):
                found = _likest(left, known)
                left = [row for row in left if row is not found]
            unknown.append(left)
        return tuple(unknown)

    def _known(self, board: int) -> tuple[TileRow, ...]:
        return self.known[board] if board < len(self.known) else ()

    @property
    def typed_count(self) -> int:
        """How many letters the draft starts with, on the board that shows the most."""
        return max((len(list(takewhile(has_letter, row))) for row in self._drafts), default=0)

    @property
    def letter_count(self) -> int:
        return sum(letter_count(row) for rows in self.looks for row in rows)

    @property
    def free_rows(self) -> int:
        """Rows that are not yet full, on the board that has the fewest: one still in play."""
        return min((sum(not is_full(row) for row in rows) for rows in self.looks), default=0)

    @property
    def is_cluttered(self) -> bool:
        """Whether some tile is covered or in motion."""
        return not all(is_whole(row) for rows in self.looks for row in rows)

    @property
    def shows_known(self) -> bool:
        """Whether the latest known row of any board is in sight. False if there is none."""
        return any(self.find(board, rows[-1]) for board, rows in enumerate(self.known) if rows)

    @property
    def known_count(self) -> int:
        """How many known rows are in sight."""
        return sum(
            len(rows) - len(new) for rows, new in zip(self.looks, self._unknown, strict=True)
        )

    def full_rows(self) -> tuple[tuple[TileRow, ...], ...]:
        return tuple(tuple(filter(is_full, rows)) for rows in self.looks)


def _likest(rows: Sequence[TileRow], wanted: TileRow) -> TileRow | None:
    scored = [(row, score) for row in rows if (score := row_likeness(row, wanted)) >= SAME_ROW]
    ranks = [score if is_whole(row) else score - _PART_HIDDEN for row, score in scored]
    return scored[ranks.index(max(ranks))][0] if scored else None


def has_letter(look: Tile) -> bool:
    return look.lettered and look.whole


def letter_count(row: Iterable[Tile]) -> int:
    return sum(map(has_letter, row))


def is_whole(row: Iterable[Tile]) -> bool:
    return all(look.whole for look in row)


def is_full(row: Sequence[Tile]) -> bool:
    return bool(row) and all(map(has_letter, row))


def row_likeness(row: TileRow, other: TileRow) -> float:
    """That of the least alike letters, among the tiles that can be seen. 1 for the same word."""
    pairs = [(a, b) for a, b in zip(row, other, strict=False) if a.whole and b.whole]
    if len(pairs) < 2 or not all(a.lettered and b.lettered for a, b in pairs):
        return 0.0
    unlike = [(a.glyph, b.glyph) for a, b in pairs if a.glyph is not b.glyph]
    if not unlike:
        return 1.0
    these, those = map(np.array, zip(*unlike, strict=True))
    return float(likeness(these, those).diagonal().min())
