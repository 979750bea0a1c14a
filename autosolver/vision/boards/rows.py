"""A board's tiles sorted into played rows, a row being typed, and empty rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Self

from autosolver.vision.boards.cells import NEAR_SIZE
from autosolver.vision.boards.tiles import (
    SAME_STYLE,
    GridTiles,
    Style,
    Tile,
    read_tiles,
    typical_style,
)
from autosolver.vision.colours.distance import SAME_COLOUR, distance
from autosolver.vision.geometry import Frame, Grid, Mask
from autosolver.vision.pen import mended
from autosolver.vision.text.glyphs import LIKE_GLYPH, likeness

HIDDEN = "is covered or half-flipped"
_CUT_SHARE = 0.8
"""Of the other rows' height. An outer row that is lower has lost a part."""


@dataclass(frozen=True)
class ShownBoard:
    """A board's tiles. The first `full` rows have a letter in every tile, or may have."""

    grid: Grid
    tiles: GridTiles
    full: int
    is_card: bool = False
    """Whether its tiles are bare marks, so that every full row is scored."""

    @classmethod
    def of(cls, frame: Frame, grid: Grid, strokes: Mask | None = None) -> Self:
        """Read a grid's tiles. `strokes` are where a pen has been painted out of the frame."""
        tiles = read_tiles(frame, grid)
        if strokes is not None:
            tiles = mended(tiles, grid, strokes)
        filled = [index for index, row in enumerate(tiles) if _is_full(row)]
        return cls(grid, tiles, filled[-1] + 1 if filled else 0)

    def mirrored(self) -> Self:
        """The board with each row's tiles from the right. Its grid stays as on the screen."""
        return replace(self, tiles=tuple(row[::-1] for row in self.tiles))

    @property
    def typed(self) -> tuple[Tile, ...]:
        """The letters of a row that is not full yet."""
        row = self.tiles[self.full] if self.full < len(self.tiles) else ()
        return tuple(takewhile(lambda tile: tile.lettered and tile.whole, row))

    @property
    def goes_on(self) -> bool:
        """Whether the full rows must all be scored, as they are when letters follow them."""
        return self.is_card or any(
            tile.lettered for row in self.tiles[self.full :][:1] for tile in row
        )

    @property
    def may_go_on(self) -> bool:
        """Whether no row of full height is seen to be unplayed, so that more could lie below."""
        rest = self.grid.rows[self.full :]
        least = _CUT_SHARE * self.grid.rows[0][0].height
        return len(rest) < 2 and all(row[0].height < least for row in rest)

    @property
    def empty_row(self) -> tuple[Tile, ...] | None:
        """The first row with empty tiles that can be seen."""
        rest = self.tiles[self.full :]
        bare = (row for row in rest if all(tile.whole and not tile.lettered for tile in row))
        return next(bare, None)

    @property
    def blank(self) -> Style | None:
        """The style of an empty tile, if one can be seen."""
        tiles = self.empty_row or [tile for row in self.tiles[self.full :] for tile in row]
        styles = [tile.style for tile in tiles if tile.whole and not tile.lettered]
        return typical_style(styles) if styles else None

    def faults(self) -> Iterator[tuple[int, int, str]]:
        """The row, the column and what is wrong, for each tile that keeps marks from being read."""
        for row, tiles in enumerate(self.tiles[: self.full]):
            hidden = [i for i, tile in enumerate(tiles) if not (tile.whole and tile.lettered)]
            yield from ((row, column, HIDDEN) for column in hidden)
        yield from self._cut_rows()
        if self.full < len(self.tiles):
            yield from self._faults_of_next_row()
        rest = list(enumerate(self.tiles))[self.full :]
        unseen = [(row, i) for row, tiles in rest for i, tile in enumerate(tiles) if not tile.whole]
        if len(unseen) > self.grid.columns:  # more than a message hides
            yield *unseen[0], HIDDEN
        for column in list(zip(*self.tiles[self.full :], strict=True))[1:]:
            is_sign = (likeness(tile.glyph, column[0].glyph) > LIKE_GLYPH for tile in column)
            if any(tile.lettered and tile.whole for tile in column[1:]) and not all(is_sign):
                yield self.full, len(self.typed), "shows no letter, although a later row does"
        for row, tiles in rest:
            colours = [tile.style.shape for tile in tiles if tile.whole and not tile.lettered]
            if sum(distance(*pair) > 2 * SAME_STYLE for pair in pairwise(colours)) > 2:
                yield row, 0, "is in a row that has colours but no letters"

    def _cut_rows(self) -> Iterator[tuple[int, int, str]]:
        """The outer rows that are lower than their like, beyond which more may be missing."""
        heights = [row[0].height for row in self.grid.rows]
        are_alike = self.full > 2 or (self.full == 0 and len(set(heights)) == 2)
        if are_alike and heights[0] < _CUT_SHARE * min(heights[1:3]):
            yield 0, 0, "is cut short"
        if self.full == len(heights) > 1 and heights[-1] < NEAR_SIZE * min(heights[:-1]):
            yield self.full - 1, 0, "is cut short"

    def _faults_of_next_row(self) -> Iterator[tuple[int, int, str]]:
        """A fault unless the next row is plainly unscored, with an empty tile and like letters.

        A game may give letters away in it, so these need not start at the left.
        """
        row = self.tiles[self.full]
        letters = [tile.style for tile in row[1:] if tile.lettered and tile.whole]
        gaps = [tile.style for tile in row if tile.whole and not tile.lettered]
        blank = self.blank
        painted = [s for s in letters if blank and distance(s.shape, blank.shape) > 2 * SAME_STYLE]
        mixed = any(distance(style.shape, letters[0].shape) > 2 * SAME_STYLE for style in letters)
        strange = any(blank and distance(style.shape, blank.shape) > SAME_STYLE for style in gaps)
        stray = len(letters) >= max(len(self.typed), 1)
        unseen = not all(tile.whole for tile in row)
        if (
            not gaps
            or (unseen and (letters or self.typed or len(gaps) < 2))
            or (painted and (mixed or stray or strange))
        ):
            yield self.full, len(self.typed), HIDDEN

    def styles(self, blank: Style) -> list[list[Style]]:
        """The styles of the full rows. Tiles that show a gradient through get the blank's fill."""
        below = [tile.style.fill for tile in self.empty_row or ()]
        rows = [[tile.style for tile in row] for row in self.tiles[: self.full]]
        for column, ground in enumerate(below):
            for row in reversed(rows):
                if distance(row[column].fill, ground) < SAME_COLOUR:
                    ground, row[column] = row[column].fill, _refilled(row[column], blank)
        return rows


def _is_full(row: tuple[Tile, ...]) -> bool:
    letters = sum(tile.lettered and tile.whole for tile in row)
    unseen = sum(not tile.whole for tile in row)
    return letters + unseen == len(row) and letters >= max(unseen, 2) - 1 and letters > 0


def _refilled(style: Style, blank: Style) -> Style:
    return Style(*(blank.fill if distance(c, style.fill) < 2 else c for c in style))
